#include "kernels/margin_passes.hpp"

#include <algorithm>
#include <limits>

namespace sulcus {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Pair pair_at(const Vector& values, Index row) { return Pair::load_unaligned(values.data() + row); }

Pair pair_at(const float* values, Index row) { return widened(values + row); }

/// Follows where in a list its largest number stands, and of equals the last.
class Largest {
 public:
  void take(const Pair& values) {
    place_ = xsimd::select(values >= value_, next_, place_);
    value_ = xsimd::max(value_, values);
    next_ += 2.0;
  }

  [[nodiscard]] double value() const { return std::max(value_.get(0), value_.get(1)); }
  [[nodiscard]] Index place() const {
    const Pair places = xsimd::select(value_ == value(), place_, Pair(0.0));
    return static_cast<Index>(std::max(places.get(0), places.get(1)));
  }

 private:
  Pair value_{-infinity};
  Pair place_{0.0};
  Pair next_{0.0, 1.0};
};

}  // namespace

Index best_faller(const MarginRows& rows, const MarginExtremes& extremes, const float* riser_kernel) {
  const Pair own(rows.diagonal[extremes.riser]);
  const Pair top(extremes.riser_residual);
  Largest gain;
  for (Index row = 0; row < rows.residuals.size(); row += Pair::size) {
    const Pair curvature = curvature_of(pair_at(rows.diagonal, row), pair_at(riser_kernel, row), own);
    const Pair slope = xsimd::max(top - (pair_at(rows.residuals, row) + pair_at(rows.cannot_fall, row)), Pair(0.0));
    gain.take(slope * slope / curvature);
  }
  return gain.place();
}

MarginExtremes shift_residuals(MarginRows& rows, double shift, const float* riser_kernel, const float* faller_kernel) {
  double* const residuals = rows.residuals.data();
  const double* const cannot_rise = rows.cannot_rise.data();
  const double* const cannot_fall = rows.cannot_fall.data();
  Largest highest;
  Pair lowest(infinity);
  for (Index row = 0, end = rows.residuals.size(); row < end; row += Pair::size) {
    const Pair residual =
        Pair::load_unaligned(residuals + row) - (shift * (pair_at(riser_kernel, row) - pair_at(faller_kernel, row)));
    residual.store_unaligned(residuals + row);
    highest.take(residual - Pair::load_unaligned(cannot_rise + row));
    lowest = xsimd::min(lowest, residual + Pair::load_unaligned(cannot_fall + row));
  }
  return {.riser = highest.place(),
          .riser_residual = highest.value(),
          .faller_residual = std::min(lowest.get(0), lowest.get(1))};
}

}  // namespace sulcus
