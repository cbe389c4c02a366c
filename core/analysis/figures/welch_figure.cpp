#include "analysis/figures/welch_figure.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "dsp/bad_stretches.hpp"

namespace sulcus {
namespace {

/// What spectra are compared by: the recording's group, or each class of its epochs.
std::vector<std::string> group_names(const Recording& recording, const std::string& by) {
  if (by == "class" && recording.epochs) {
    return recording.epochs->classes;
  }
  const auto& [subject, session, task, run] = recording.header.identity;
  const std::map<std::string, std::string> parts{
      {"subject", subject}, {"session", session}, {"task", task}, {"run", run}};
  if (by == "file" || (parts.contains(by) && parts.at(by).empty())) {
    return {recording.header.name};
  }
  return {parts.contains(by) ? concat(by, " ", parts.at(by)) : "all"};
}

}  // namespace

Tensors WelchFigure::measure(const Recording& recording, const Context& context) const {
  const std::vector<Stretch> parts = settings_.flag("skipBad") ? clean_stretches(recording) : stretches(recording);
  if (std::ranges::none_of(parts, [](const Stretch& part) { return part.count > 1; })) {
    throw file_error(recording.header.name, "has too few good samples for a spectrum.", ErrorCode::mismatch,
                     settings_.key());
  }
  const Welch welch(settings_.number("window"), recording.rate, parts);
  const bool by_class = recording.epochs && settings_.text("by") == "class";
  Tensors measured{{"resolution", Tensor::of(std::vector{welch.resolution()})}};
  for (const std::string& group : group_names(recording, settings_.text("by"))) {
    std::vector<Stretch> own;
    for (std::size_t index = 0; index < parts.size(); ++index) {
      if (!by_class || recording.epochs->items[index].label == group) {
        own.push_back(parts[index]);
      }
    }
    if (!own.empty()) {
      measured["of " + group] = to_tensor(reduce(welch, welch.densities(recording.samples, own, context)));
    }
  }
  return measured;
}

void WelchFigure::add(const Recording& recording, const Tensors& measured) {
  Header header = recording.header;
  for (Channel& channel : header.channels) {
    channel.bad = channel.bad && settings_.flag("skipBad");
  }
  for (const std::string& group : group_names(recording, settings_.text("by"))) {
    if (measured.contains("of " + group)) {
      add_group(group, header, as_matrix(measured.at("of " + group)),
                measured.at("resolution").values<double>().front());
    }
  }
  ++recordings_;
}

std::string WelchFigure::method() const {
  return concat("Welch's method with Hann windows of ", settings_.number("window"), " s, over ",
                counted(recordings_, "recording"), ".");
}

std::vector<Parameter> welch_parameters(Parameter own) {
  return {{.name = "by",
           .type = ValueType::choice,
           .initial = R"("class")",
           .choices = {"class", "run", "task", "session", "subject", "file", "none"},
           .help = "What to compare. Only epochs have classes."},
          std::move(own),
          {.name = "window",
           .initial = "2",
           .unit = "s",
           .min = 0.05,
           .max = 60,
           .advanced = true,
           .help = "Longer windows tell closer frequencies apart, but give a noisier spectrum."},
          {.name = "skipBad",
           .type = ValueType::flag,
           .initial = "true",
           .advanced = true,
           .help = "Leaves out the channels and stretches that are marked bad."}};
}

}  // namespace sulcus
