#include "analysis/figures/plotting.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "dsp/selection.hpp"

namespace sulcus {
namespace {

constexpr std::size_t most_panels = 8;
constexpr Index most_frames = 120;

/// float32 samples hold no more, and the frames of maps make up most of a report's text.
double to_seven_digits(double value) {
  const double scale = std::pow(10, 6 - std::floor(std::log10(std::abs(value))));
  return std::isnormal(scale) ? std::round(value * scale) / scale : value;
}

/// Takes in all of the frame shown, but not the rare extremes of other frames, which would wash the colours out.
double colour_limit(const Topomap& topomap) {
  double limit = 0;
  std::vector<double> sizes{0};
  for (const Topomap::Map& map : topomap.maps) {
    for (const double value : map.frames[topomap.first_frame]) {
      limit = std::fmax(limit, std::abs(value));
    }
    for (const std::vector<double>& frame : map.frames) {
      std::ranges::transform(frame, std::back_inserter(sizes),
                             [](double value) { return std::fmax(0, std::abs(value)); });
    }
  }
  const auto high = sizes.begin() + (std::ssize(sizes) * 99 / 100);
  std::ranges::nth_element(sizes, high);
  return std::max(limit, *high);
}

}  // namespace

std::vector<Channel> panel_channels(const Header& header) {
  if (header.channels.size() <= most_panels) {
    return header.channels;
  }
  return {{.name = "Mean of channels", .unit = header.channels.front().unit}};
}

std::vector<std::string> landmark_channels(const Header& header) {
  constexpr std::size_t count = 3;
  const std::vector<Index> good = good_eeg_rows(header.channels);
  std::vector<std::string> names;
  if (pick_channels(header, {}, "channels").size() <= most_panels) {
    return names;
  }
  for (const char* name : {"Fz", "Cz", "Pz"}) {
    if (const std::optional<Index> row = find_channel(header, name); row && !header.channels[*row].bad) {
      names.emplace_back(name);
    }
  }
  if (names.empty() && good.size() >= count) {
    for (std::size_t place = 0; place < count; ++place) {
      names.push_back(header.channels[good[place * good.size() / count]].name);
    }
  }
  return names;
}

Matrix panel_rows(const Header& header, const Matrix& by_channel) {
  if (header.channels.size() <= most_panels) {
    return by_channel;
  }
  Matrix sum = Matrix::Zero(1, by_channel.cols());
  for (Index row = 0; row < by_channel.rows(); ++row) {
    if (!header.channels[row].bad) {
      sum += by_channel.row(row);
    }
  }
  return sum / std::ranges::count(header.channels, false, &Channel::bad);
}

std::vector<double> to_values(const Vector& vector) { return {vector.data(), vector.data() + vector.size()}; }

Axis time_axis() { return {.label = "Time", .unit = "s"}; }

Axis voltage_axis(const Channel& channel) {
  return {.label = channel.unit == "µV" ? "Voltage" : "Signal", .unit = channel.unit};
}

Axis power_axis(const Channel& channel) {
  return {.label = "Power", .unit = channel.unit == "µV" ? "µV²" : concat("(", channel.unit, ")²")};
}

Parameter smoothing_parameter() {
  return {.name = "smoothing",
          .initial = "0.25",
          .unit = "s",
          .min = 0,
          .max = 60,
          .advanced = true,
          .help = "Power at a moment is the mean square over this long around it."};
}

Parameter time_parameter() {
  return {.name = "time", .initial = "1", .unit = "s", .help = "The moment that the maps show first."};
}

Curves curves_over_time(const Averages& averages, const std::vector<double>& times, Axis y) {
  const Index count = std::ssize(times);
  Curves curves{.x = time_axis(), .y = std::move(y)};
  if (times.front() < 0 && times.back() > 0) {
    curves.guides.push_back({.label = "Event", .value = 0, .vertical = true});
  }
  for (const Channel& channel : averages.channels()) {
    for (const std::string& group : averages.groups()) {
      const auto [mean, margin] = averages.estimate(group, channel);
      Curves::Series series{.name = group, .panel = channel.name, .x = times, .y = to_values(mean.head(count))};
      if (margin.size() > 0) {
        series.low = to_values((mean - margin).head(count));
        series.high = to_values((mean + margin).head(count));
      }
      curves.series.push_back(std::move(series));
    }
  }
  return curves;
}

Index nearest_time(std::span<const double> times, double seconds) {
  return std::ranges::min_element(times, {}, [&](double time) { return std::abs(time - seconds); }) - times.begin();
}

Topomap maps_over_time(std::span<const Channel> channels, std::vector<ScalpValues> maps, std::span<const double> times,
                       Index shown, Axis colour, const std::string& key) {
  const Index stride = (std::ssize(times) + most_frames - 1) / most_frames;
  const auto kept = Eigen::seq(shown % stride, std::ssize(times) - 1, stride);
  for (ScalpValues& map : maps) {
    map.values = map.values(Eigen::placeholders::all, kept).unaryExpr(&to_seven_digits).eval();
  }
  Topomap topomap = make_topomap(channels, maps, std::move(colour), true, key);
  for (Index frame = 0; frame < kept.size(); ++frame) {
    topomap.times.push_back(times[kept[frame]]);
  }
  topomap.first_frame = static_cast<int>(shown / stride);
  if (const double limit = colour_limit(topomap); limit > 0) {
    topomap.colour.min = -limit;
    topomap.colour.max = limit;
  }
  return topomap;
}

void require_two_classes(std::span<const std::string> classes, const std::string& key) {
  if (classes.size() < 2) {
    throw Error({.code = ErrorCode::mismatch, .message = "A comparison needs epochs of two classes.", .key = key});
  }
}

}  // namespace sulcus
