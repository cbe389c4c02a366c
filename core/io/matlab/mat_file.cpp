#include "io/matlab/mat_file.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/cursor.hpp"
#include "io/limits.hpp"

namespace sulcus {
namespace {

constexpr std::size_t header_bytes = 128;
constexpr std::size_t tag_bytes = 8;

/// The data types and array classes of MathWorks' "MAT-File Format".
enum DataType : std::uint8_t { mi_int16 = 3, mi_uint16 = 4, mi_matrix = 14, mi_compressed = 15, mi_utf16 = 17 };
enum ArrayClass : std::uint8_t { mx_cell = 1, mx_struct = 2, mx_char = 4, mx_double = 6, mx_uint64 = 15 };

std::optional<SampleType> sample_type_of(std::uint32_t data_type) {
  using enum SampleType;
  constexpr std::array<std::optional<SampleType>, 14> types{
      {{}, i8, u8, i16, u16, i32, u32, f32, {}, f64, {}, {}, i64, u64}};
  return data_type < types.size() ? types.at(data_type) : std::nullopt;
}

struct Element {
  std::uint32_t type = 0;
  std::uint64_t start = 0;
  std::uint64_t size = 0;
  /// Where the next element starts.
  std::uint64_t end = 0;
};

struct MatrixHead {
  std::uint8_t array_class = 0;
  std::vector<std::uint64_t> shape;
  double count = 1;
  std::string name;
};

/// What the parsers of a file and of its compressed parts share.
struct Progress {
  std::vector<std::string> wanted;
  const Host& host;
  double values = 0;
  double inflated_bytes = 0;
};

class Parser {
 public:
  Parser(const File& file, bool in_memory, Progress& progress)
      : cursor_(file), in_memory_(in_memory), progress_(&progress) {}

  MatValue variables() {
    cursor_.skip(header_bytes);
    MatValue all;
    while (cursor_.position() + tag_bytes < file().bytes->size()) {
      const Element element = take_tag();
      MatValue variable = element.type == mi_compressed ? inflate_variable(element) : read_variable(element);
      if (is_wanted(variable.name)) {
        all.children.push_back(std::move(variable));
      }
      cursor_.seek(element.end);
    }
    return all;
  }

 private:
  [[nodiscard]] const File& file() const { return cursor_.file(); }
  [[nodiscard]] Error damaged() const { return file_error(file().path, "is a damaged MAT file."); }
  [[nodiscard]] bool is_wanted(std::string_view name) const {
    return std::ranges::find(progress_->wanted, name) != progress_->wanted.end();
  }

  Element take_tag() {
    const auto first = cursor_.take<std::uint32_t>();
    // Up to four bytes of data share the tag's eight.
    if (const std::uint32_t size = first >> 16U; size > 0) {
      return {.type = first & 0xFFFFU, .start = cursor_.position(), .size = size, .end = cursor_.position() + 4};
    }
    const std::uint64_t size = cursor_.take<std::uint32_t>();
    const std::uint64_t padded = first == mi_compressed ? size : (size + 7) / 8 * 8;
    return {.type = first, .start = cursor_.position(), .size = size, .end = cursor_.position() + padded};
  }

  std::string take_bytes() {
    const Element element = take_tag();
    check_limit(file().path, element.size, limits::line_bytes);
    std::string bytes(cursor_.take(element.size));
    cursor_.seek(element.end);
    return bytes;
  }

  static std::uint32_t integer_at(std::string_view bytes, std::size_t index) {
    const std::size_t at = index * sizeof(std::uint32_t);
    return at + 4 <= bytes.size() ? static_cast<std::uint32_t>(decode_number(SampleType::u32, &bytes_of(bytes)[at]))
                                  : 0;
  }

  MatrixHead take_head() {
    MatrixHead head{.array_class = static_cast<std::uint8_t>(integer_at(take_bytes(), 0))};
    if (head.array_class > mx_uint64) {
      return head;
    }
    const std::string dimensions = take_bytes();
    check_limit(file().path, dimensions.size() / 4.0, limits::nesting);
    for (std::size_t axis = 0; axis < dimensions.size() / 4; ++axis) {
      head.count *= head.shape.emplace_back(integer_at(dimensions, axis));
    }
    head.name = take_bytes();
    return head;
  }

  MatValue read_variable(const Element& element) {
    if (element.type != mi_matrix) {
      throw damaged();
    }
    require_range(file(), element.start, element.size);
    const MatrixHead head = element.size > 0 ? take_head() : MatrixHead{};
    MatValue value = is_wanted(head.name) ? read_body(head, 1) : MatValue{};
    value.name = head.name;
    return value;
  }

  Parser inflated(const Element& element, std::uint64_t input, std::uint64_t limit) {
    const std::string packed = read_bytes(file(), element.start, std::min(input, element.size));
    try {
      return {File{file().path, memory_source(progress_->host.inflate(bytes_of(packed), limit))}, true, *progress_};
    } catch (const Error&) {
      throw damaged();
    }
  }

  /// Its start tells its name and size, before the rest is inflated.
  MatValue inflate_variable(const Element& element) {
    require_range(file(), element.start, element.size);
    check_limit(file().path, progress_->values += 100, limits::values);
    Parser start = inflated(element, 2048, 512);
    const std::uint64_t size = start.take_tag().end;
    if (!is_wanted(start.take_head().name)) {
      return {};
    }
    check_limit(file().path, progress_->inflated_bytes += size, limits::unpacked_bytes);
    Parser whole = inflated(element, element.size, size);
    return whole.read_variable(whole.take_tag());
  }

  MatValue read_matrix(bool wanted, int depth) {
    check_limit(file().path, progress_->values += wanted ? 1 : 0.1, limits::values);
    const Element element = take_tag();
    if (element.type != mi_matrix) {
      throw damaged();
    }
    MatValue value = wanted && element.size > 0 ? read_body(take_head(), depth) : MatValue{};
    cursor_.seek(element.end);
    return value;
  }

  MatValue read_body(const MatrixHead& head, int depth) {
    check_limit(file().path, depth, limits::nesting);
    if (head.count == 0 || head.array_class > mx_uint64) {
      return {};
    }
    if (head.array_class == mx_struct) {
      return read_struct(head, depth);
    }
    if (head.array_class == mx_cell) {
      return read_cells(head, depth);
    }
    if (head.array_class == mx_char) {
      return {.text = take_text()};
    }
    return head.array_class >= mx_double ? read_numbers(head) : MatValue{};
  }

  /// SciPy saves a list of dicts as cells, where MATLAB would have an array of structs.
  MatValue read_cells(const MatrixHead& head, int depth) {
    check_limit(file().path, progress_->values + head.count, limits::values);
    MatValue all;
    while (all.children.size() < head.count) {
      all.children.push_back(read_matrix(true, depth + 1));
    }
    return head.count == 1 ? std::move(all.children.front()) : std::move(all);
  }

  std::string take_text() {
    const Element element = take_tag();
    check_limit(file().path, element.size, limits::line_bytes);
    const std::string_view bytes = cursor_.take(element.size);
    const bool is_wide = element.type == mi_uint16 || element.type == mi_int16 || element.type == mi_utf16;
    return is_wide ? progress_->host.decode(bytes_of(bytes), "utf-16le") : std::string(bytes);
  }

  /// The stored type may be narrower than the array's class.
  MatValue read_numbers(const MatrixHead& head) {
    const Element element = take_tag();
    const auto type = sample_type_of(element.type);
    if (!type || head.count * size_of(*type) != element.size) {
      throw damaged();
    }
    if (head.count == 1) {
      return {.number = decode_number(*type, bytes_of(cursor_.take(element.size)).data())};
    }
    return {.array = std::make_shared<const StoredArray>(StoredArray{.file = file(),
                                                                     .offset = element.start,
                                                                     .type = *type,
                                                                     .shape = head.shape,
                                                                     .column_major = true,
                                                                     .in_memory = in_memory_})};
  }

  MatValue read_struct(const MatrixHead& head, int depth) {
    const std::size_t width = integer_at(take_bytes(), 0);
    const std::string packed = take_bytes();
    std::vector<std::pair<std::string, bool>> fields;
    for (std::size_t at = 0; width > 0 && at < packed.size(); at += std::min(width, packed.size())) {
      const std::string_view padded = std::string_view(packed).substr(at, width);
      const std::string_view name = padded.substr(0, padded.find('\0'));
      fields.emplace_back(name, is_wanted(name));
    }
    check_limit(file().path, progress_->values += head.count, limits::values);
    MatValue all;
    for (std::size_t index = 0; index < head.count; ++index) {
      MatValue& element = all.children.emplace_back();
      for (const auto& [name, wanted] : fields) {
        if (MatValue value = read_matrix(wanted, depth + 1); wanted) {
          value.name = name;
          element.children.push_back(std::move(value));
        }
      }
    }
    return head.count == 1 ? std::move(all.children.front()) : std::move(all);
  }

  Cursor cursor_;
  bool in_memory_;
  Progress* progress_;
};

File convert_hdf5(const File& file, std::string_view names, const Host& host) {
  const std::string bytes = read_bytes(file, 0, file.bytes->size());
  try {
    return {file.path, memory_source(host.mat5_from_hdf5(bytes_of(bytes), names))};
  } catch (const Error& error) {
    throw file_error(file.path, concat("can't be read as a MAT 7.3 file: ", error.what()));
  }
}

}  // namespace

const MatValue& MatValue::operator[](std::string_view field) const {
  static const MatValue none;
  const auto found = std::ranges::find(children, field, &MatValue::name);
  return found == children.end() ? none : *found;
}

std::span<const MatValue> MatValue::elements() const {
  return children.empty() || children.front().name.empty() ? std::span(children) : std::span(this, 1);
}

bool starts_like_mat(std::string_view start) {
  return start.size() >= header_bytes &&
         (start.substr(124, 4) == std::string_view("\0\1IM", 4) || start.starts_with("MATLAB "));
}

MatValue read_mat(const File& file, std::string_view names, const Host& host) {
  const std::string header = read_bytes(file, 0, header_bytes);
  if (!header.ends_with("IM")) {
    throw file_error(file.path, "is a big-endian or damaged MAT file. Open it in MATLAB and save it again.");
  }
  const bool is_hdf5 = header[125] == 2;
  Progress progress{.wanted = split(names, ' '), .host = host};
  return Parser(is_hdf5 ? convert_hdf5(file, names, host) : file, is_hdf5, progress).variables();
}

}  // namespace sulcus
