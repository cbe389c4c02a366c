#include "analysis/detect/playback.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sulcus::detect {

Playback::Playback(Model model, Dataset data, std::optional<Index> stride, std::optional<double> threshold)
    : model_(std::move(model)),
      data_(std::move(data)),
      stride_(stride.value_or(model_.recipe.integer("stride"))),
      threshold_(threshold.value_or(model_.recipe.number("threshold"))) {}

void Playback::open(const Source& source) {
  if (const std::shared_ptr<const Reader> reader = data_.open(source)) {
    rows_for(model_.layout, reader->header());
  }
  const std::shared_ptr<const Recording> recording = data_.load(source, model_.recipe.children("steps"));
  if (!recording) {
    throw Error(data_.problems().back());
  }
  header_ = recording->header;
  stretches_ = stretches(*recording);
  const Settings settings = model_.recipe.child("model");
  const Index window = detectors()[settings].window(settings, model_.layout);
  if (std::ranges::none_of(stretches_, [&](const Stretch& stretch) { return stretch.count >= window; })) {
    throw file_error(
        header_.name,
        concat("has no stretch without gaps that is as long as the model's window of ", counted(window, "sample"), "."),
        ErrorCode::mismatch);
  }
  samples_ = samples_for(model_.layout, *recording);
  truth_ = label_samples(header_, recording->rate, model_.layout.targets);
  live_.emplace(model_, Use{.subject = source.identity.subject, .stride = stride_}, threshold_);
  stretch_ = 0;
}

std::optional<Passage> Playback::next(Index count) {
  if (stretch_ == stretches_.size()) {
    if (opened_ == data_.sources().size()) {
      return {};
    }
    open(*data_.sources()[opened_++]);
  }
  const Stretch stretch = stretches_[stretch_];
  const Index first = stretch.first + played_;
  const Index end = std::min(first + count, stretch.first + stretch.count);
  const double within = static_cast<double>(end) / static_cast<double>(samples_.cols());
  Passage passage{.file = header_.name,
                  .first_id = header_.segments[stretch_].first_id.value_or(stretch.first) + played_,
                  .fraction = (static_cast<double>(opened_ - 1) + within) / static_cast<double>(data_.sources().size()),
                  .samples = samples_.middleCols(first, end - first),
                  .truth = {truth_.begin() + first, truth_.begin() + end}};
  passage.answers = live_->push(passage.samples, data_.context());
  played_ = end - stretch.first;
  if (played_ == stretch.count) {
    live_->reset();
    ++stretch_;
    played_ = 0;
  }
  return passage;
}

}  // namespace sulcus::detect
