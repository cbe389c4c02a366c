#pragma once

#include <span>
#include <string>
#include <vector>

#include "analysis/figures/averages.hpp"
#include "analysis/figures/topomap.hpp"
#include "analysis/report.hpp"
#include "base/parameter.hpp"

namespace sulcus {

/// A figure has a panel for each of up to eight channels, and for more a single one for the mean of the good ones.
std::vector<Channel> panel_channels(const Header& header);
/// From a row for each channel to a row for each panel.
Matrix panel_rows(const Header& header, const Matrix& by_channel);
/// Of too many channels for a panel each: Fz, Cz and Pz, or else three that lie far apart in the list.
std::vector<std::string> landmark_channels(const Header& header);

std::vector<double> to_values(const Vector& vector);
Axis time_axis();
Axis voltage_axis(const Channel& channel);
Axis power_axis(const Channel& channel);

/// The setting "smoothing", for `epoch_power`.
Parameter smoothing_parameter();
/// The setting "time", for `maps_over_time`.
Parameter time_parameter();

/// A panel for each channel, and in it each group's mean with its interval.
Curves curves_over_time(const Averages& averages, const std::vector<double>& times, Axis y);

/// The index of the time nearest to `seconds`.
Index nearest_time(std::span<const double> times, double seconds);

/// Signed maps with a slider that starts at column `shown`. `maps` have a column for each of `times`, of which about a
/// hundred are kept.
Topomap maps_over_time(std::span<const Channel> channels, std::vector<ScalpValues> maps, std::span<const double> times,
                       Index shown, Axis colour, const std::string& key);

/// Throws beside the figure unless there are two classes or more.
void require_two_classes(std::span<const std::string> classes, const std::string& key);

}  // namespace sulcus
