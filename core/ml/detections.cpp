#include "ml/detections.hpp"

#include <algorithm>

#include "ml/statistics.hpp"

namespace sulcus {
namespace {

template <class Measure>
double mean_over_outputs(const Detections& detections, const Measure& measure) {
  double sum = 0;
  for (Index window = 0; window < detections.size(); ++window) {
    for (Index target = 0; target < detections.targets; ++target) {
      sum += measure(detections.logit(window, target), is_on(detections.truth[window], target));
    }
  }
  return sum / static_cast<double>(detections.logits.size());
}

}  // namespace

void Detections::append(std::span<const float> more_logits, std::span<const Pattern> more_truth) {
  logits.insert(logits.end(), more_logits.begin(), more_logits.end());
  truth.insert(truth.end(), more_truth.begin(), more_truth.end());
}

Roc Detections::roc(Index target) const {
  std::vector<double> scores(truth.size());
  std::vector<std::uint8_t> positive(truth.size());
  for (Index window = 0; window < size(); ++window) {
    scores[window] = logit(window, target);
    positive[window] = is_on(truth[window], target) ? 1 : 0;
  }
  return roc_curve(scores, positive);
}

double Detections::mean_auc() const {
  std::vector<double> areas(targets);
  for (Index target = 0; target < targets; ++target) {
    areas[target] = auc(roc(target));
  }
  return mean_of(areas);
}

double Detections::loss() const {
  return mean_over_outputs(*this, [](double logit, bool on) {
    return std::max(on ? -logit : logit, 0.0) + std::log1p(std::exp(-std::abs(logit)));
  });
}

double Detections::accuracy() const {
  return mean_over_outputs(*this, [](double logit, bool on) { return (logit > 0) == on ? 1.0 : 0.0; });
}

double Detections::baseline() const {
  return mean_over_outputs(*this, [](double /*logit*/, bool on) { return on ? 0.0 : 1.0; });
}

}  // namespace sulcus
