#include "io/arrays/stored_array.hpp"

#include <functional>
#include <numeric>

#include "io/bytes.hpp"
#include "io/limits.hpp"

namespace sulcus {

double StoredArray::count() const {
  return std::accumulate(shape.begin(), shape.end(), 1.0, std::multiplies<double>());
}

std::uint64_t StoredArray::stride(std::size_t axis) const {
  const std::span faster = column_major ? std::span(shape).first(axis) : std::span(shape).subspan(axis + 1);
  return std::accumulate(faster.begin(), faster.end(), std::uint64_t{1}, std::multiplies<>());
}

std::vector<double> StoredArray::load() const {
  check_limit(file.path, count(), limits::values);
  std::vector<double> values(static_cast<std::size_t>(count()));
  const std::string bytes = read_bytes(file, offset, values.size() * size_of(type));
  for (std::size_t index = 0; index < values.size(); ++index) {
    values[index] = decode_number(type, &bytes_of(bytes)[index * size_of(type)]);
  }
  return values;
}

}  // namespace sulcus
