#include "dsp/time_course.hpp"

#include <algorithm>
#include <numeric>

#include "dsp/selection.hpp"

namespace sulcus {

Matrix epoch_voltage(const Recording& recording, Index epoch) {
  const Index length = recording.epochs->length;
  Matrix voltage = recording.samples.middleCols(epoch * length, length).cast<double>();
  for (Index row = 0; row < voltage.rows(); ++row) {
    voltage.row(row).array() += recording.header.channels[row].offset;
  }
  return voltage;
}

Matrix epoch_power(const Recording& recording, Index epoch, double seconds) {
  Matrix power = epoch_voltage(recording, epoch).cwiseAbs2();
  const Index reach = to_samples(seconds / 2, recording.rate);
  std::vector<double> sums(power.cols() + 1);
  for (Index row = 0; row < power.rows(); ++row) {
    const std::span<double> squares = row_span(power, row);
    std::partial_sum(squares.begin(), squares.end(), sums.begin() + 1);
    for (Index sample = 0; sample < power.cols(); ++sample) {
      const Index first = std::max<Index>(sample - reach, 0);
      const Index end = std::min(sample + reach + 1, power.cols());
      squares[sample] = (sums[end] - sums[first]) / (end - first);
    }
  }
  return power;
}

Matrix epoch_voltage_and_power(const Recording& recording, Index epoch, double seconds) {
  Matrix both(recording.samples.rows(), 2 * recording.epochs->length);
  both << epoch_voltage(recording, epoch), epoch_power(recording, epoch, seconds);
  return both;
}

void add_with_squares(const Matrix& values, Matrix& sums, Matrix& squares) {
  if (sums.size() == 0) {
    sums = squares = Matrix::Zero(values.rows(), values.cols());
  }
  sums += values;
  squares += values.cwiseAbs2();
}

Matrix coarsened(const Matrix& values, Index most) {
  const Index width = (values.cols() + most - 1) / most;
  Matrix means(values.rows(), values.cols() / width);
  for (Index column = 0; column < means.cols(); ++column) {
    means.col(column) = values.middleCols(column * width, width).rowwise().mean();
  }
  return means;
}

}  // namespace sulcus
