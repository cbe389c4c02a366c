#include "analysis/decode/evaluation.hpp"

namespace sulcus {
namespace {

constexpr double seconds_per_read = 0.01;
constexpr double seconds_per_cost = 0.005;

}  // namespace

Evaluation::Evaluation(Dataset& data, const std::vector<Variant>& variants, std::vector<Twist> twists)
    : context_(&data.context()), gathering_(data), fitting_(variants, std::move(twists)) {
  for (const Variant& variant : variants) {
    tables_.push_back(gathering_.want(variant.settings));
  }
  reading_pace_.guess = seconds_per_read * static_cast<double>(gathering_.size());
  fitting_pace_.guess = seconds_per_cost * fitting_.cost() / context_->threads();
}

void Evaluation::advance() {
  const Stopwatch watch;
  if (has_rows()) {
    fitting_.advance(*context_);
    fitting_pace_.spent += watch.seconds();
    return;
  }
  gathering_.advance();
  reading_pace_.spent += watch.seconds();
  if (has_rows()) {
    fitting_.start([&](int variant) { return gathering_.table(tables_[variant]); });
  }
}

double Evaluation::seconds_left() const {
  return reading_pace_.seconds_left(gathering_.fraction()) + fitting_pace_.seconds_left(fitting_.fraction());
}

std::set<std::string> Evaluation::remarks() const {
  std::set<std::string> all = gathering_.remarks();
  all.insert(fitting_.remarks().begin(), fitting_.remarks().end());
  return all;
}

}  // namespace sulcus
