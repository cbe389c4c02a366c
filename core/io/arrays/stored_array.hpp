#pragma once

#include <cstdint>
#include <vector>

#include "io/byte_source.hpp"
#include "io/samples.hpp"

namespace sulcus {

/// An array of numbers that still lies in its file.
struct StoredArray {
  File file;
  std::uint64_t offset = 0;
  SampleType type = SampleType::f64;
  std::vector<std::uint64_t> shape;
  /// The first index changes fastest, as in MATLAB and Fortran.
  bool column_major = false;
  /// The file is a copy in memory, which a reader has to own up to.
  bool in_memory = false;

  /// As a double, since a damaged shape's product may fit no integer.
  [[nodiscard]] double count() const;
  /// How many numbers apart two neighbours along an axis lie.
  [[nodiscard]] std::uint64_t stride(std::size_t axis) const;
  /// All of a small array, in the order that it is stored in.
  [[nodiscard]] std::vector<double> load() const;
};

}  // namespace sulcus
