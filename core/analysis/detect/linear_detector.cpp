#include "analysis/detect/linear_detector.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus::detect {
namespace {

/// Past this many numbers (200 MB) for one fit, the training windows are spaced more widely.
constexpr double most_values = 2.5e7;
constexpr Index samples_at_once = 4096;
constexpr auto anyone = "anyone.";
constexpr auto subjects = "subject.";

std::string prefix_of(const std::string& subject) { return concat(subjects, subject, "."); }

std::string prefix_for(const Tensors& tensors, const Use& use) {
  const std::vector<std::string> known = known_subjects(tensors);
  if (use.subject && std::ranges::find(known, *use.subject) != known.end()) {
    return prefix_of(*use.subject);
  }
  if (known.empty() || !tensors_under(tensors, anyone).empty()) {
    return anyone;
  }
  if (known.size() == 1 && use.subject.value_or("").empty()) {
    return prefix_of(known.front());
  }
  throw Error({.code = ErrorCode::mismatch,
               .message = concat("This model has weights for subjects ", listed(known, 12), ", and none for ",
                                 use.subject ? "subject " + *use.subject : "others; name the subject", "."),
               .key = "subject"});
}

class LinearStream : public RowStream {
 public:
  LinearStream(std::unique_ptr<RowStream> features, LinearReadout readout)
      : features_(std::move(features)), readout_(std::move(readout)) {}

  [[nodiscard]] Timing timing() const override { return features_->timing(); }
  [[nodiscard]] Index width() const override { return readout_.weights.rows(); }
  Matrix push(const SignalView& samples, const Context& context) override {
    return readout_.logits(features_->push(samples, context));
  }
  void reset() override { features_->reset(); }

 private:
  std::unique_ptr<RowStream> features_;
  LinearReadout readout_;
};

}  // namespace

LinearLearner::LinearLearner(const Task& task, MakeFeatures make_features, bool by_subject)
    : task_(&task), make_features_(make_features), by_subject_(by_subject), series_(task.training()) {}

void LinearLearner::advance() {
  if (next_ < group_end_) {
    gather(*series_[next_++]);
  } else if (features_) {
    fit_group();
  } else if (next_ < series_.size()) {
    start_group();
  } else {
    finish(readouts_);
    prefixes_.resize(readouts_.size(), anyone);
    done_ = true;
  }
}

void LinearLearner::start_group() {
  double samples = 0;
  for (; group_end_ < series_.size() && (!by_subject_ || series_[group_end_]->subject() == series_[next_]->subject());
       ++group_end_) {
    samples += static_cast<double>(series_[group_end_]->length());
  }
  const Settings model = task_->recipe().child("model");
  const Index width = make_features_(model, task_->layout(), 1)->width();
  const auto least_stride = static_cast<Index>(std::ceil(samples * static_cast<double>(width) / most_values));
  features_ = make_features_(model, task_->layout(), std::max<Index>(model.integer("stride"), least_stride));

  Index count = 0;
  for (std::size_t index = next_; index < group_end_; ++index) {
    for (const Stretch& stretch : series_[index]->stretches) {
      count += features_->timing().rows_within(stretch.count);
    }
  }
  rows_.resize(count, width);
}

// Nothing is chosen by validation here, so those windows train too.
void LinearLearner::gather(const Series& series) {
  const Labelled recording = task_->load(series);
  for (const Stretch& stretch : series.stretches) {
    features_->reset();
    Index sample = stretch.first + features_->timing().first;
    for (Index done = 0; done < stretch.count; done += samples_at_once) {
      const Index count = std::min(samples_at_once, stretch.count - done);
      const Matrix rows = features_->push(recording.samples.middleCols(stretch.first + done, count), task_->context());
      for (Index row = 0; row < rows.rows(); ++row, sample += features_->timing().hop) {
        if (task_->split().part(series, sample) != Part::test) {
          std::ranges::copy(row_span(rows, row), &rows_(std::ssize(truth_), 0));
          truth_.push_back(recording.labels[sample]);
        }
      }
    }
  }
}

void LinearLearner::fit_group() {
  const Series& last = *series_[next_ - 1];
  if (truth_.empty()) {
    throw file_error(last.header->name, "is too short to leave any window for training.", ErrorCode::mismatch, "split");
  }
  rows_.conservativeResize(std::ssize(truth_), Eigen::NoChange);
  fit(rows_, truth_, readouts_.emplace_back(LinearReadout::standardising(rows_)));
  prefixes_.push_back(by_subject_ ? prefix_of(last.subject()) : anyone);
  features_.reset();
  rows_ = Matrix();
  truth_.clear();
}

double LinearLearner::fraction() const { return static_cast<double>(next_) / static_cast<double>(series_.size()); }

std::string LinearLearner::stage() const {
  return "Learning from " + series_[std::min(next_, series_.size() - 1)]->header->name;
}

Tensors LinearLearner::model() const {
  Tensors tensors;
  for (std::size_t index = 0; done_ && index < readouts_.size(); ++index) {
    readouts_[index].save(tensors, prefixes_[index]);
  }
  return tensors;
}

std::unique_ptr<RowStream> linear_stream(std::unique_ptr<RowStream> features, const Tensors& tensors,
                                         const Layout& layout, const Use& use) {
  LinearReadout readout =
      LinearReadout::load(tensors, prefix_for(tensors, use), features->width(), layout.target_count());
  return std::make_unique<LinearStream>(std::move(features), std::move(readout));
}

std::vector<std::string> known_subjects(const Tensors& tensors) {
  constexpr std::string_view ending = ".weight";
  std::vector<std::string> names;
  for (const auto& [name, tensor] : tensors_under(tensors, subjects)) {
    if (name.ends_with(ending)) {
      names.push_back(name.substr(0, name.size() - ending.size()));
    }
  }
  std::ranges::sort(names, natural_less);
  return names;
}

}  // namespace sulcus::detect
