#include "analysis/detect/reliance.hpp"

#include <algorithm>

namespace sulcus::detect {
namespace {

constexpr std::size_t most_excerpts = 3;
constexpr Index windows_in_excerpt = 48;

}  // namespace

Reliance::Reliance(const Task& task, const Model& model)
    : task_(&task), model_(&model), changes_(Matrix::Zero(task.layout().channel_count(), 1)) {
  const std::vector<const Series*> test = task.test();
  const std::size_t count = task.recipe().flag("reliance") ? std::min(most_excerpts, test.size()) : 0;
  for (std::size_t index = 0; index < count; ++index) {
    waiting_.push_back(test[index * test.size() / count]);
  }
  excerpts_ = static_cast<double>(count);
}

void Reliance::take_excerpt(const Series& series) {
  const Signals samples = task_->load(series).samples;
  const Stretch longest = std::ranges::max(series.stretches, {}, &Stretch::count);
  stream_ = model_->stream_for(series.subject());
  const Index length = std::min(longest.count, stream_->timing().sample_of(windows_in_excerpt));
  const Index first = longest.first + ((longest.count - length) * 3 / 4);
  excerpt_ = samples.middleCols(first, length);
  elsewhere_ =
      samples.middleCols(std::min((first + (samples.cols() / 2)) % samples.cols(), samples.cols() - length), length);
  unchanged_ = stream_->push(excerpt_, task_->context());
}

void Reliance::advance() {
  if (!stream_) {
    take_excerpt(*waiting_.back());
    return;
  }
  Signals changed = excerpt_;
  changed.row(channel_) = elsewhere_.row(channel_);
  stream_->reset();
  changes_(channel_, 0) += (stream_->push(changed, task_->context()) - unchanged_).cwiseAbs().mean() / excerpts_;
  if (++channel_ == changes_.rows()) {
    channel_ = 0;
    stream_.reset();
    waiting_.pop_back();
  }
}

}  // namespace sulcus::detect
