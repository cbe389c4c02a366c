#pragma once

#include <cstdint>
#include <string>

#include "base/settings.hpp"
#include "kernels/linear_algebra.hpp"

namespace sulcus {

/// An SVM's measure of how alike two rows are.
class SvmKernel {
 public:
  SvmKernel(const Settings& settings, double gamma);

  /// The gamma that the settings choose for these training rows.
  static double gamma_for(const Settings& settings, const Matrix& training);
  /// Equal for settings that give the same kernel.
  static std::string key(const Settings& settings);

  [[nodiscard]] double gamma() const { return gamma_; }
  /// Its value for each row of `a` with each row of `b`.
  [[nodiscard]] Matrix between(const MatrixView& a, const MatrixView& b) const;

 private:
  enum class Shape : std::uint8_t { linear, rbf, sigmoid, polynomial };

  Shape shape_;
  double gamma_;
  double offset_;
  int degree_;
};

}  // namespace sulcus
