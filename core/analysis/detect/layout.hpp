#pragma once

#include <string>
#include <vector>

#include "analysis/detect/targets.hpp"
#include "base/context.hpp"
#include "data/recording.hpp"

namespace sulcus::detect {

/// What goes into a model, and what comes out.
struct Layout {
  std::vector<std::string> channels;
  double rate = 0;
  std::vector<Target> targets;

  [[nodiscard]] Index channel_count() const { return std::ssize(channels); }
  [[nodiscard]] Index target_count() const { return std::ssize(targets); }
};

/// Those that the recipe's first step picks, or else the EEG channels. Throws if a step could see the future.
std::vector<Channel> chosen_channels(const Settings& recipe, const Header& header);
/// Throws if a step changes the samples, since a live stream goes to the model as it comes.
void require_streamable(const Settings& recipe);
/// With the events that the recipe's marks add and rename.
Header with_marks(const Settings& recipe, Header header, const Context& context);

/// Where the layout's channels are in a recording. Throws if one is missing, or has another rate.
std::vector<Index> rows_for(const Layout& layout, const Header& header);
/// The layout's channels, with their offsets.
Signals samples_for(const Layout& layout, const Recording& recording);

}  // namespace sulcus::detect
