#include "io/deap/numpy_objects.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"

namespace sulcus {
namespace {

using Kind = PickleValue::Kind;

constexpr std::array known_globals = std::to_array<std::string_view>({
    "numpy.core.multiarray._reconstruct",
    "numpy._core.multiarray._reconstruct",
    "numpy.core.multiarray.scalar",
    "numpy._core.multiarray.scalar",
    "numpy.core.numeric._frombuffer",
    "numpy._core.numeric._frombuffer",
    "numpy.ndarray",
    "numpy.dtype",
    "_codecs.encode",
});

constexpr std::array type_codes = std::to_array<std::pair<std::string_view, SampleType>>({
    {"f8", SampleType::f64},
    {"f4", SampleType::f32},
    {"i1", SampleType::i8},
    {"u1", SampleType::u8},
    {"i2", SampleType::i16},
    {"u2", SampleType::u16},
    {"i4", SampleType::i32},
    {"u4", SampleType::u32},
    {"i8", SampleType::i64},
    {"u8", SampleType::u64},
});

Error damaged(const File& file) {
  return file_error(file.path, "is a damaged pickle: a NumPy value in it is malformed.");
}

/// Python 2's strings are bytes, and serve as text too.
const PickleValue& item(const File& file, const PickleValue& tuple, std::size_t index, Kind kind) {
  if (tuple.kind != Kind::sequence || index >= tuple.items.size()) {
    throw damaged(file);
  }
  const PickleValue& value = *tuple.items[index];
  if (value.kind != kind && (kind != Kind::text || value.kind != Kind::bytes)) {
    throw damaged(file);
  }
  return value;
}

PickleValue make_dtype(const File& file, const std::string& code) {
  const auto found = std::ranges::find(type_codes, code, [](const auto& entry) { return entry.first; });
  if (found == type_codes.end()) {
    throw file_error(file.path,
                     concat("holds NumPy values of type ", in_quotes(code), ", which are not plain numbers."));
  }
  return {.kind = Kind::dtype, .type = found->second};
}

std::shared_ptr<StoredArray> hold(const File& file, std::string bytes) {
  const std::uint64_t size = bytes.size();
  return std::make_shared<StoredArray>(StoredArray{
      .file = {file.path, memory_source(Tensor::of(std::move(bytes)))}, .shape = {size}, .in_memory = true});
}

/// Under protocol 2, Python 3 stores each byte as the character of that number.
PickleValue encode_latin1(const File& file, const PickleValue& text) {
  std::string bytes =
      text.stored ? read_bytes(text.stored->file, text.stored->offset, text.stored->shape[0]) : text.text;
  std::size_t size = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    const auto lead = static_cast<unsigned char>(bytes[at]);
    bytes[size++] = static_cast<char>(lead < 0x80U ? lead : (lead << 6U) | (bytes[++at] & 0x3FU));
  }
  bytes.resize(size);
  if (text.stored) {
    // Emptied, so that a pickle can't have one long string copied again and again.
    text.stored->shape[0] = 0;
    return {.kind = Kind::bytes, .stored = hold(file, std::move(bytes))};
  }
  return {.kind = Kind::bytes, .text = std::move(bytes)};
}

std::shared_ptr<StoredArray> make_array(const File& file, const PickleValue& bytes, const PickleValue& dtype,
                                        const PickleValue& shape, bool column_major) {
  constexpr std::size_t most_axes = 8;
  auto array = bytes.stored ? std::make_shared<StoredArray>(*bytes.stored) : hold(file, bytes.text);
  const std::uint64_t size = array->shape[0];
  array->type = dtype.type;
  array->column_major = column_major;
  array->shape.clear();
  for (std::size_t axis = 0; axis < shape.items.size(); ++axis) {
    const double length = item(file, shape, axis, Kind::number).number;
    if (std::isnan(length) || length < 0 || length > 0x1p53 || axis == most_axes) {
      throw damaged(file);
    }
    array->shape.push_back(static_cast<std::uint64_t>(length));
  }
  if (array->count() * size_of(array->type) != size) {
    throw damaged(file);
  }
  return array;
}

}  // namespace

PickleValue numpy_global(const File& file, std::string_view module, std::string_view name) {
  const std::string full_name = concat(module, ".", name);
  if (std::ranges::find(known_globals, full_name) == known_globals.end()) {
    throw file_error(file.path, concat("names the Python object ", in_quotes(full_name),
                                       ". Sulcus reads only NumPy data from a pickle, and runs nothing in it."));
  }
  return {.kind = Kind::global, .text = std::string(name)};
}

PickleValue numpy_call(const File& file, const PickleValue& global, const PickleValue& arguments) {
  const auto argument = [&](std::size_t index, Kind kind) -> const PickleValue& {
    return item(file, arguments, index, kind);
  };
  const std::string_view name = global.kind == Kind::global ? std::string_view(global.text) : "";
  if (name == "dtype") {
    return make_dtype(file, argument(0, Kind::text).text);
  }
  if (name == "_reconstruct") {
    return {.kind = Kind::array};
  }
  if (name == "encode" && argument(1, Kind::text).text == "latin1") {
    return encode_latin1(file, argument(0, Kind::text));
  }
  if (name == "scalar" && argument(1, Kind::bytes).text.size() == size_of(argument(0, Kind::dtype).type)) {
    return {.kind = Kind::number,
            .number = decode_number(argument(0, Kind::dtype).type, bytes_of(argument(1, Kind::bytes).text).data())};
  }
  if (name == "_frombuffer" && arguments.items.size() == 4) {
    return {.kind = Kind::array,
            .stored = make_array(file, argument(0, Kind::bytes), argument(1, Kind::dtype), argument(2, Kind::sequence),
                                 argument(3, Kind::text).text == "F")};
  }
  throw damaged(file);
}

void numpy_set_state(const File& file, PickleValue& object, const PickleValue& state) {
  if (object.kind == Kind::array) {
    object.stored = make_array(file, item(file, state, 4, Kind::bytes), item(file, state, 2, Kind::dtype),
                               item(file, state, 1, Kind::sequence), item(file, state, 3, Kind::number).number != 0);
  } else if (object.kind != Kind::dtype) {
    throw damaged(file);
  } else if (item(file, state, 1, Kind::text).text == ">") {
    throw file_error(file.path, "holds big-endian numbers, which Sulcus doesn't read.");
  }
}

}  // namespace sulcus
