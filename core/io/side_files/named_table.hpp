#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/byte_source.hpp"
#include "io/host.hpp"
#include "io/tables/cells.hpp"

namespace sulcus {

/// A small table that is read by the names of its columns.
class NamedTable {
 public:
  /// The headings are the first row that has one of the comma-separated `keys`, with whichever separator shows it.
  /// Throws if there is none.
  NamedTable(const File& file, std::string_view keys, const Host& host);
  NamedTable(const NamedTable&) = delete;
  NamedTable& operator=(const NamedTable&) = delete;

  /// The column with the first of the comma-separated `names` that any has.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view names) const;
  [[nodiscard]] const std::vector<Heading>& headings() const { return headings_; }
  /// None is empty.
  [[nodiscard]] const std::vector<Cells>& rows() const { return rows_; }
  /// Unset where the column or the value is missing. Throws for anything else but a number.
  [[nodiscard]] std::optional<double> number_at(const Cells& row, std::optional<std::size_t> column) const;

 private:
  bool take_units(const Cells& row);

  std::string path_;
  std::string text_;
  std::vector<Heading> headings_;
  std::vector<Cells> rows_;
};

/// `names` are comma-separated, in lower case, and without the spaces and underscores that a heading may have.
bool is_headed(const Heading& heading, std::string_view names);

/// Empty where the column or the value is missing.
std::string_view value_at(const Cells& row, std::optional<std::size_t> column);

}  // namespace sulcus
