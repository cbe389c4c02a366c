#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/arrays/stored_array.hpp"
#include "io/host.hpp"

namespace sulcus {

/// A MATLAB value. What Sulcus has no use for is empty.
struct MatValue {
  /// Its name, as a variable or a field.
  std::string name;
  std::string text;
  std::optional<double> number;
  /// An array of more than one number.
  std::shared_ptr<const StoredArray> array;
  /// A struct's fields; or the elements of a struct array, which have no names.
  std::vector<MatValue> children;

  /// An empty value if there is no such field.
  const MatValue& operator[](std::string_view field) const;
  /// The elements of a struct array, of which a lone struct is the only one.
  [[nodiscard]] std::span<const MatValue> elements() const;
};

bool starts_like_mat(std::string_view start);

/// The variables of a MAT file of version 5, 7 or 7.3, as a struct. At any depth, it keeps only the variables and
/// fields in `names`, which are separated by spaces.
MatValue read_mat(const File& file, std::string_view names, const Host& host);

}  // namespace sulcus
