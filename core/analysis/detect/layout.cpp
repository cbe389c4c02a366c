#include "analysis/detect/layout.hpp"

#include <algorithm>
#include <array>

#include "analysis/dataset.hpp"
#include "base/text.hpp"

namespace sulcus::detect {
namespace {

/// These keep the channels and the samples, and make each sample from that moment's alone.
bool is_instant(const Settings& step) {
  return std::ranges::count(std::array{"marks", "reference", "laplacian", "repair", "remove-components"}, step.type()) >
         0;
}

}  // namespace

std::vector<Channel> chosen_channels(const Settings& recipe, const Header& header) {
  const std::vector<Settings> steps = recipe.children("steps");
  const bool picks = !steps.empty() && steps.front().type() == "channels";
  for (const Settings& step : std::span(steps).subspan(picks ? 1 : 0)) {
    if (step.type() != "standardise" && !is_instant(step)) {
      throw step.error(
          "type",
          concat("A detector decides from the past alone and does its own filtering, so it can't take the step ",
                 in_quotes(step.type()),
                 " here. After a choice of channels it takes marks, a reference, the Laplacian, repair, chosen "
                 "components and standardising."),
          ErrorCode::bad_recipe);
    }
  }
  std::vector<Channel> channels;
  for (const Index row :
       pick_channels(header, picks ? steps.front().texts("names") : std::vector<std::string>{}, "steps")) {
    channels.push_back(header.channels[row]);
  }
  return channels;
}

void require_streamable(const Settings& recipe) {
  for (const Settings& step : recipe.children("steps")) {
    if (step.type() != "channels" && step.type() != "marks") {
      throw Error(ErrorCode::mismatch,
                  concat("This model's step ", in_quotes(step.type()),
                         " works on whole recordings, so it can run on files but not on a live stream."));
    }
  }
}

Header with_marks(const Settings& recipe, Header header, const Context& context) {
  Recording recording{.header = std::move(header)};
  for (const Settings& step : recipe.children("steps")) {
    if (step.type() == "marks") {
      recording = apply_step(step, recording, context);
    }
  }
  return std::move(recording.header);
}

std::vector<Index> rows_for(const Layout& layout, const Header& header) {
  std::vector<Index> rows;
  std::vector<std::string> missing;
  for (const std::string& name : layout.channels) {
    if (const std::optional<Index> row = find_channel(header, name)) {
      rows.push_back(*row);
    } else {
      missing.push_back(name);
    }
  }
  if (!missing.empty()) {
    throw file_error(header.name,
                     concat("lacks ", missing.size(), " of the model's ", counted(layout.channels.size(), "channel"),
                            ": ", listed(missing), ". Train a model on channels that all the recordings have."),
                     ErrorCode::mismatch);
  }
  for (const Index row : rows) {
    if (std::abs(header.channels[row].rate - layout.rate) > 1e-3 * layout.rate) {
      throw file_error(header.name,
                       concat("has ", header.channels[row].name, " at ", header.channels[row].rate,
                              " Hz, but the model is for ", layout.rate, " Hz."),
                       ErrorCode::mismatch);
    }
  }
  return rows;
}

Signals samples_for(const Layout& layout, const Recording& recording) {
  const std::vector<Index> rows = rows_for(layout, recording.header);
  Signals samples(std::ssize(rows), recording.samples.cols());
  for (Index row = 0; row < samples.rows(); ++row) {
    const auto offset = static_cast<float>(recording.header.channels[rows[row]].offset);
    samples.row(row) = recording.samples.row(rows[row]).array() + offset;
  }
  return samples;
}

}  // namespace sulcus::detect
