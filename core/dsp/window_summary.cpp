#include "dsp/window_summary.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "kernels/linear_algebra.hpp"

namespace sulcus {
namespace {

/// In µV². It keeps the logarithm of a flat channel finite.
constexpr double least_power = 1e-3;

/// The rows of the orthonormal cosine transform that fall in the bands.
Matrix cosine_rows(const SummaryDesign& design) {
  const auto length = static_cast<double>(design.block);
  Matrix rows(design.bands.back() - design.bands.front(), design.block);
  for (Index row = 0; row < rows.rows(); ++row) {
    const double pace = std::numbers::pi * static_cast<double>(design.bands.front() + row) / length;
    for (Index sample = 0; sample < design.block; ++sample) {
      rows(row, sample) = std::sqrt(2 / length) * std::cos(pace * (static_cast<double>(sample) + 0.5));
    }
  }
  return rows;
}

class WindowSummary : public RowStream {
 public:
  WindowSummary(SummaryDesign design, Index channels, Index hop)
      : design_(std::move(design)), cosines_(cosine_rows(design_)), hop_(hop), held_(channels, 0) {}

  [[nodiscard]] Timing timing() const override { return {.first = design_.window() - 1, .hop = hop_}; }
  [[nodiscard]] Index width() const override {
    const std::vector<Index> widths = design_.widths(held_.rows());
    return std::accumulate(widths.begin(), widths.end(), Index{0});
  }

  Matrix push(const SignalView& samples, const Context& context) override {
    Signals signal(held_.rows(), held_.cols() + samples.cols());
    signal << held_, samples;
    const Timing due{.first = design_.window() - 1 + wait_, .hop = hop_};
    Matrix rows(due.rows_within(signal.cols()), width());
    const std::vector<Matrix> powers = block_powers(signal, due, context);
    context.parallel_for(rows.rows(), [&](Index row) { summarise(signal, powers, due.sample_of(row) + 1, rows, row); });

    const Index next_start = wait_ + (rows.rows() * hop_);
    held_ = signal.rightCols(std::max<Index>(signal.cols() - next_start, 0));
    wait_ = std::max<Index>(next_start - signal.cols(), 0);
    return rows;
  }

  void reset() override {
    held_.resize(held_.rows(), 0);
    wait_ = 0;
  }

 private:
  /// By the sample before which a block ends: a row for each band. Windows that overlap share their blocks.
  [[nodiscard]] std::vector<Matrix> block_powers(const Signals& signal, Timing due, const Context& context) const {
    std::vector<Matrix> powers(signal.cols() + 1);
    std::vector<Index> ends;
    for (Index last = due.first; last < signal.cols(); last += due.hop) {
      for (Index age = 0; age < design_.power_ages.back(); ++age) {
        const Index end = last + 1 - (age * design_.block);
        if (powers[end].size() == 0) {
          powers[end].resize(std::ssize(design_.bands) - 1, signal.rows());
          ends.push_back(end);
        }
      }
    }
    context.parallel_for(std::ssize(ends), [&](Index index) {
      const Signals block = without_common_mode(signal.middleCols(ends[index] - design_.block, design_.block));
      const Matrix squares = product_abt(cosines_, block.cast<double>()).array().square();
      Matrix& power = powers[ends[index]];
      power.setZero();
      for (Index band = 0; band < power.rows(); ++band) {
        for (Index wave = design_.bands[band]; wave < design_.bands[band + 1]; ++wave) {
          power.row(band) += squares.row(wave - design_.bands.front());
        }
      }
    });
    return powers;
  }

  void summarise(const Signals& signal, const std::vector<Matrix>& powers, Index end, Matrix& rows, Index row) const {
    const std::vector<Index>& ages = design_.wave_ages;
    const Index spans = std::ssize(ages) - 1;
    double* next = &rows(row, 0);
    for (Index channel = 0; channel < signal.rows(); ++channel, next += spans) {
      const float* newest = row_span(signal, channel).data() + end;
      for (Index span = 0; span < spans; ++span) {
        next[span] = std::accumulate(newest - ages[span + 1], newest - ages[span], 0.0) /
                     static_cast<double>(ages[span + 1] - ages[span]);
      }
      const double level = std::accumulate(next, next + spans, 0.0) / static_cast<double>(spans);
      Eigen::Map<Eigen::ArrayXd>(next, spans) -= level;
      if (design_.level) {
        rows(row, rows.cols() - signal.rows() + channel) = level;
      }
    }
    for (std::size_t span = 0; span + 1 < design_.power_ages.size(); ++span) {
      Matrix sum = Matrix::Constant(powers[end].rows(), signal.rows(), least_power);
      for (Index age = design_.power_ages[span]; age < design_.power_ages[span + 1]; ++age) {
        sum += powers[end - (age * design_.block)];
      }
      next = std::transform(sum.data(), sum.data() + sum.size(), next, [](double power) { return std::log(power); });
    }
  }

  SummaryDesign design_;
  Matrix cosines_;
  Index hop_;
  /// What has arrived of the next window.
  Signals held_;
  /// The samples that come before the next window starts, where windows don't overlap.
  Index wait_ = 0;
};

}  // namespace

Index SummaryDesign::window() const { return std::max(wave_ages.back(), power_ages.back() * block); }

std::vector<Index> SummaryDesign::widths(Index channels) const {
  std::vector<Index> result{(std::ssize(wave_ages) - 1) * channels,
                            (std::ssize(power_ages) - 1) * (std::ssize(bands) - 1) * channels};
  if (level) {
    result.push_back(channels);
  }
  return result;
}

std::unique_ptr<RowStream> window_summary(SummaryDesign design, Index channels, Index hop) {
  return std::make_unique<WindowSummary>(std::move(design), channels, hop);
}

}  // namespace sulcus
