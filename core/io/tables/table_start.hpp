#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "io/byte_source.hpp"
#include "io/host.hpp"
#include "io/tables/grid.hpp"

namespace sulcus {

/// A table's first lines, and the grid that they show.
class TableStart {
 public:
  TableStart(const File& file, const Host& host);
  TableStart(const TableStart&) = delete;
  TableStart& operator=(const TableStart&) = delete;

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool is_text() const { return text_.find('\0') == std::string::npos; }
  [[nodiscard]] const std::optional<TableGrid>& grid() const { return grid_; }

  /// The table in UTF-8, and where its rows of numbers start.
  struct Body {
    File file;
    std::uint64_t offset = 0;
    std::uint64_t first_line = 1;
  };
  [[nodiscard]] Body body(const Host& host) const;

 private:
  File file_;
  std::string text_;
  std::optional<TableGrid> grid_;
};

}  // namespace sulcus
