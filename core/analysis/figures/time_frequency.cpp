#include <algorithm>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/power_change.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

Axis change_axis() { return {.label = "Change in power", .unit = "%"}; }

/// A figure of how each class's Morlet power departs from the baseline's.
class ChangeFigure : public SignalFigure {
 public:
  explicit ChangeFigure(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] Tensors measure(const Recording& recording, const Context& context) const override {
    const PowerChange change(recording, settings_);
    std::vector<std::vector<Matrix>> by_channel(recording.samples.rows());
    context.parallel_for(std::ssize(by_channel), [&](Index row) {
      by_channel[row] = change.of_channel(recording, row);
      std::ranges::for_each(by_channel[row], [&](Matrix& values) { values = as_row(values); });
    });
    Tensors measured;
    for (std::size_t kind = 0; kind < recording.epochs->classes.size(); ++kind) {
      Matrix rows(std::ssize(by_channel), by_channel.front()[kind].size());
      for (Index row = 0; row < rows.rows(); ++row) {
        rows.row(row) = by_channel[row][kind];
      }
      measured[recording.epochs->classes[kind]] = to_tensor(in_panels() ? panel_rows(recording.header, rows) : rows);
    }
    return measured;
  }

  void add(const Recording& recording, const Tensors& measured) override {
    if (!change_) {
      change_.emplace(recording, settings_);
    }
    const Header& header = recording.header;
    const auto members = epochs_by_class(*recording.epochs);
    for (std::size_t kind = 0; kind < members.size(); ++kind) {
      const std::string& name = recording.epochs->classes[kind];
      const Index count = std::ssize(members[kind]);
      averages_.add(header.identity.subject, name, in_panels() ? panel_channels(header) : header.channels, count,
                    as_matrix(measured.at(name)) * count);
    }
  }

 protected:
  /// What the figure keeps of one channel's frequencies × times.
  [[nodiscard]] virtual Matrix as_row(const Matrix& change) const = 0;
  [[nodiscard]] virtual bool in_panels() const = 0;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const PowerChange& change() const { return *change_; }
  [[nodiscard]] const Averages& averages() const { return averages_; }
  [[nodiscard]] std::string caption() const {
    const Interval baseline = settings_.interval("baseline");
    return concat("Morlet power, relative to the baseline from ", baseline.from, " to ", baseline.to, " s, over ",
                  averages_.account("epoch"),
                  ". Below zero the rhythm weakens (desynchronisation), and above zero it grows.");
  }

 private:
  Settings settings_;
  std::optional<PowerChange> change_;
  Averages averages_;
};

class TimeFrequency : public ChangeFigure {
 public:
  using ChangeFigure::ChangeFigure;

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::vector<double> times = change().times();
    const std::vector<double> frequencies = change().frequencies();
    Heatmap heatmap{.x = time_axis(),
                    .y = {.label = "Frequency", .unit = "Hz"},
                    .colour = change_axis(),
                    .xs = {times.begin(), times.end()},
                    .ys = {frequencies.begin(), frequencies.end()},
                    .diverging = true};
    // Power can't fall by more than all of it, and a burst of muscle would otherwise wash out the scale.
    heatmap.colour.min = -100;
    heatmap.colour.max = 100;
    for (const std::string& group : averages().groups()) {
      for (const Channel& channel : averages().channels()) {
        heatmap.panels.push_back(
            {.name = concat(channel.name, ", ", group), .values = to_values(averages().mean(group, channel))});
      }
    }
    return {.blocks = {{.id = "time-frequency",
                        .title = "Power by time and frequency",
                        .caption = caption(),
                        .content = std::move(heatmap)}}};
  }

 private:
  [[nodiscard]] Matrix as_row(const Matrix& change) const override {
    return Eigen::Map<const Matrix>(change.data(), 1, change.size());
  }
  [[nodiscard]] bool in_panels() const override { return true; }
};

class ErdMaps : public ChangeFigure {
 public:
  using ChangeFigure::ChangeFigure;

  [[nodiscard]] Results results(const Context& /*context*/) const override {
    const std::vector<double> times = change().times();
    const Interval window = settings().interval("window");
    const Index first = nearest_time(times, window.from);
    const Index last = nearest_time(times, window.to);
    const std::vector<Channel>& channels = averages().channels();
    Results results;
    std::vector<ScalpValues> courses;
    for (const std::string& group : averages().groups()) {
      courses.push_back({.name = group, .values = averages().means(group)});
    }
    if (courses.size() == 2) {
      courses.push_back({.name = concat(courses[1].name, " minus ", courses[0].name),
                         .values = courses[1].values - courses[0].values});
    }
    std::vector<ScalpValues> means;
    means.reserve(courses.size());
    for (const ScalpValues& course : courses) {
      means.push_back(
          {.name = course.name, .values = course.values.middleCols(first, last - first + 1).rowwise().mean()});
    }
    for (std::size_t group = 0; group < averages().groups().size(); ++group) {
      for (Index row = 0; row < std::ssize(channels); ++row) {
        results.metrics.emplace_back(concat(means[group].name, ".", channels[row].name, ".change"),
                                     means[group].values(row, 0));
      }
    }
    const Interval band = settings().interval("frequencies");
    const std::string title = concat("Change in power at ", band.from, "–", band.to, " Hz");
    results.blocks = {
        {.id = "erd-maps",
         .title = concat(title, ", from ", fixed(times[first], 1), " to ", fixed(times[last], 1), " s"),
         .caption = caption(),
         .content = make_topomap(channels, means, change_axis(), true, settings().key())},
        {.id = "erd-over-time",
         .title = title + ", over time",
         .caption = caption(),
         .content = maps_over_time(channels, courses, times, (first + last) / 2, change_axis(), settings().key())}};
    return results;
  }

 private:
  [[nodiscard]] Matrix as_row(const Matrix& change) const override { return change.colwise().mean(); }
  [[nodiscard]] bool in_panels() const override { return false; }
};

std::vector<Parameter> erd_parameters() {
  std::vector<Parameter> parameters = morlet_parameters("[8, 13]");
  parameters.push_back({.name = "window",
                        .type = ValueType::interval,
                        .initial = "[0.5, 3]",
                        .unit = "s",
                        .help = "The time that the first maps average over."});
  return parameters;
}

const bool time_frequency_registered = add_figure<TimeFrequency>(
    {.name = "time-frequency",
     .title = "Time and frequency",
     .help = "How the power at each frequency falls or rises around the events, by Morlet wavelets.",
     .parameters = morlet_parameters("[6, 35]")});

const bool erd_registered = add_figure<ErdMaps>(
    {.name = "erd-maps",
     .title = "Desynchronisation maps",
     .help = "Where on the scalp a rhythm weakens or grows after the events (ERD and ERS), for each class.",
     .citation = "Pfurtscheller and Lopes da Silva (1999). Event-related EEG/MEG synchronization and "
                 "desynchronization: basic principles. Clinical Neurophysiology 110, 1842–1857.",
     .parameters = erd_parameters()});

}  // namespace
}  // namespace sulcus
