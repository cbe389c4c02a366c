#include "dsp/student.hpp"

#include <cmath>
#include <numbers>

namespace sulcus {
namespace {

/// P(|T| < t), where t = √degrees · tan(angle). For whole degrees it is a finite series in the angle's cosine.
double central_probability(double angle, int degrees) {
  const bool odd = degrees % 2 == 1;
  const double cosine = std::cos(angle);
  double term = odd ? cosine : 1;
  double sum = 0;
  for (int power = odd ? 1 : 0; power <= degrees - 2; power += 2) {
    sum += term;
    term *= cosine * cosine * (power + 1) / (power + 2);
  }
  return odd ? (angle + (std::sin(angle) * sum)) * 2 / std::numbers::pi : std::sin(angle) * sum;
}

}  // namespace

double critical_t(int degrees_of_freedom) {
  double low = 0;
  double high = std::numbers::pi / 2;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (central_probability(middle, degrees_of_freedom) < 0.95 ? low : high) = middle;
  }
  return std::sqrt(degrees_of_freedom) * std::tan(low);
}

}  // namespace sulcus
