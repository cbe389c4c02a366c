#include "dsp/power.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/sums.hpp"

namespace sulcus {

Matrix mean_squares(const Recording& recording, const Context& context) {
  const std::vector<Stretch> parts = stretches(recording);
  Matrix powers(std::ssize(parts), recording.samples.rows());
  context.parallel_for(powers.cols(), [&](Index row) {
    for (Index part = 0; part < powers.rows(); ++part) {
      powers(part, row) =
          mean_square_about(-recording.header.channels[row].offset,
                            row_span(recording.samples, row).subspan(parts[part].first, parts[part].count));
    }
  });
  return powers;
}

Features power_features(Matrix powers, const Header& header, std::vector<std::string> parts, bool logarithm) {
  constexpr double least_power = 1e-12;
  if (logarithm) {
    powers = powers.unaryExpr([](double power) { return std::log(std::max(power, +least_power)); });
  }
  return {std::move(powers),
          {.channels = channel_names(header), .parts = std::move(parts), .unit = logarithm ? "ln µV²" : "µV²"}};
}

}  // namespace sulcus
