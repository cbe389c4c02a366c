#pragma once

#include <string>
#include <vector>

#include "analysis/figures/signal_figure.hpp"
#include "dsp/welch.hpp"

namespace sulcus {

/// A figure of each group's Welch spectra, in which each recording counts once.
class WelchFigure : public SignalFigure {
 public:
  explicit WelchFigure(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] bool any_rate() const override { return true; }

  [[nodiscard]] Tensors measure(const Recording& recording, const Context& context) const override;
  void add(const Recording& recording, const Tensors& measured) override;

 protected:
  /// What the figure keeps of one group's densities in one recording.
  [[nodiscard]] virtual Matrix reduce(const Welch& welch, Matrix densities) const = 0;
  virtual void add_group(const std::string& group, const Header& header, const Matrix& values, double resolution) = 0;

  [[nodiscard]] const Settings& settings() const { return settings_; }
  /// For captions.
  [[nodiscard]] std::string method() const;

 private:
  Settings settings_;
  std::size_t recordings_ = 0;
};

/// `own`, with by, window and skipBad.
std::vector<Parameter> welch_parameters(Parameter own);

}  // namespace sulcus
