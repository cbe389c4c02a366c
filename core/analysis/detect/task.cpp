#include "analysis/detect/task.hpp"

#include <algorithm>
#include <map>

#include "analysis/detect/detector.hpp"
#include "base/text.hpp"
#include "dsp/events.hpp"

namespace sulcus::detect {
namespace {

double rate_of(const Settings& recipe, const Header& header) { return chosen_channels(recipe, header).front().rate; }

Index longest_stretch(const Series& series) {
  return series.stretches.empty() ? 0 : std::ranges::max(series.stretches, {}, &Stretch::count).count;
}

}  // namespace

Task::Task(Settings recipe, std::span<const Surveyed> survey, Dataset& data)
    : recipe_(std::move(recipe)), data_(&data) {
  if (survey.empty()) {
    throw Error(ErrorCode::mismatch, "There is no recording to learn from.");
  }
  if (std::ranges::count(recipe_.children("steps"), "marks", &Settings::type) > 0) {
    marked_ = std::make_shared<std::vector<Surveyed>>();
    for (const Surveyed& one : survey) {
      marked_->push_back({one.source, with_marks(recipe_, one.header, context())});
    }
    survey = *marked_;
  }
  choose_layout(survey);
  for (const Surveyed& one : survey) {
    series_.push_back({one.source, &one.header, stretches(one.header.segments, layout_.rate)});
  }
  keep_usable();
  split_ = Split(recipe_.child("split"), series_);
}

void Task::choose_layout(std::span<const Surveyed> survey) {
  std::vector<const Header*> headers;
  std::map<double, std::vector<const Header*>> by_rate;
  for (const Surveyed& one : survey) {
    headers.push_back(&one.header);
    by_rate[rate_of(recipe_, one.header)].push_back(&one.header);
  }
  const auto commonest = std::ranges::max_element(by_rate, {}, [](const auto& group) { return group.second.size(); });
  channels_ = chosen_channels(recipe_, *commonest->second.front());
  layout_ = {.channels = channel_names({.channels = channels_}),
             .rate = commonest->first,
             .targets = read_targets(recipe_, headers)};
}

template <class Unusable>
void Task::leave_out(const Unusable& unusable, const std::string& cause, const std::string& key) {
  std::vector<std::string> names;
  for (const Series& series : series_) {
    if (unusable(series)) {
      names.push_back(series.header->name);
    }
  }
  const std::string sentence = concat(listed(names, 2), names.size() == 1 ? " has " : " have ", cause);
  if (names.size() == series_.size()) {
    throw Error({.code = ErrorCode::mismatch, .message = sentence, .file = names.front(), .key = key});
  }
  if (!names.empty()) {
    remarks_.push_back(sentence);
    std::erase_if(series_, unusable);
  }
}

void Task::keep_usable() {
  leave_out([&](const Series& series) { return std::abs(rate_of(recipe_, *series.header) / layout_.rate - 1) > 1e-3; },
            concat("another sampling rate than the others' ", layout_.rate, " Hz."), "data");
  for (const Target& target : layout_.targets) {
    if (std::ranges::none_of(series_, [&](const Series& one) { return has_target(*one.header, {&target, 1}); })) {
      const Header& first = *series_.front().header;
      throw file_error(first.name,
                       concat("has no event ", join(target.events, " or "), ", nor has any other recording. ",
                              describe_events(first.events)),
                       ErrorCode::mismatch, "targets");
    }
  }
  leave_out([&](const Series& series) { return !has_target(*series.header, layout_.targets); },
            "none of the events to detect.", "targets");

  const Settings model = recipe_.child("model");
  const Index window = detectors()[model].window(model, layout_);
  leave_out([&](const Series& series) { return longest_stretch(series) < window; },
            concat("no stretch without gaps that is as long as the model's window of ", counted(window, "sample"), " (",
                   fixed(static_cast<double>(window) / layout_.rate, 2),
                   " s). Short excerpts need a shorter window, such as that of grasp/event-windows."),
            "model");
  for (const Series& series : series_) {
    rows_for(layout_, *series.header);
  }
}

std::vector<const Series*> Task::where(bool Series::* role) const {
  std::vector<const Series*> found;
  for (const Series& series : series_) {
    if (series.*role) {
      found.push_back(&series);
    }
  }
  return found;
}

Labelled Task::load(const Series& series) const {
  const std::shared_ptr<const Recording> recording = data_->load(*series.source, recipe_.children("steps"));
  if (!recording || recording->samples.cols() < series.length()) {
    throw file_error(series.header->name, "could not be read to its end.");
  }
  return {samples_for(layout_, *recording), label_samples(*series.header, layout_.rate, layout_.targets)};
}

std::vector<std::string> subjects_of(std::span<const Series* const> series) {
  std::vector<std::string> subjects;
  for (const Series* one : series) {
    if (subjects.empty() || subjects.back() != one->subject()) {
      subjects.push_back(one->subject());
    }
  }
  return subjects;
}

}  // namespace sulcus::detect
