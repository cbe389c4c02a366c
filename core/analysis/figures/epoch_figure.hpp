#pragma once

#include <utility>
#include <vector>

#include "analysis/figures/averages.hpp"
#include "analysis/figures/plotting.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "dsp/selection.hpp"

namespace sulcus {

/// A figure of each class's mean of something that every epoch gives.
class EpochFigure : public SignalFigure {
 public:
  enum class Rows : std::uint8_t { channels, panels };

  EpochFigure(Settings settings, Rows rows) : settings_(std::move(settings)), rows_(rows) {}

  [[nodiscard]] Tensors measure(const Recording& recording, const Context& context) const override {
    const auto rows_of = [&](Index epoch) {
      return rows_ == Rows::panels ? panel_rows(recording.header, values_of(recording, epoch))
                                   : values_of(recording, epoch);
    };
    return sum_by_class(epochs_of(recording, settings_.key()), rows_of, context);
  }

  void add(const Recording& recording, const Tensors& measured) override {
    times_ = epoch_times(*recording.epochs, recording.rate);
    averages_.add_classes(
        recording, rows_ == Rows::panels ? panel_channels(recording.header) : recording.header.channels, measured);
  }

 protected:
  /// A row for each channel.
  [[nodiscard]] virtual Matrix values_of(const Recording& recording, Index epoch) const = 0;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  [[nodiscard]] const std::vector<double>& times() const { return times_; }
  [[nodiscard]] const Averages& averages() const { return averages_; }

 private:
  Settings settings_;
  Rows rows_;
  std::vector<double> times_;
  Averages averages_;
};

}  // namespace sulcus
