#include "io/safetensors.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/json.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// In the order of `ElementType`.
constexpr std::array<std::string_view, 5> type_names{"U8", "I32", "I64", "F32", "F64"};
constexpr std::size_t length_bytes = sizeof(std::uint64_t);
constexpr const char* metadata_key = "__metadata__";

Error damaged(std::string_view cause) {
  return {ErrorCode::bad_file, concat("The model is not a whole safetensors file: ", cause, ".")};
}

/// `unclaimed` counts down the bytes that tensors have taken, so that overlapping ones can't multiply the file's size.
Tensor read_tensor(const std::string& name, const Json& entry, std::span<const std::byte> data,
                   std::size_t& unclaimed) {
  const auto type = std::ranges::find(type_names, entry.at("dtype").get<std::string>());
  if (type == type_names.end()) {
    throw damaged(
        concat(in_quotes(name), " has the type ", dump_json(entry.at("dtype")), ", which Sulcus doesn't read"));
  }
  const auto begin = entry.at("data_offsets").at(0).get<double>();
  const auto end = entry.at("data_offsets").at(1).get<double>();
  if (begin < 0 || begin > end || end > static_cast<double>(data.size()) ||
      end - begin > static_cast<double>(unclaimed)) {
    throw damaged(concat(in_quotes(name), " lies beyond its end"));
  }
  Tensor::Shape shape;
  for (const Json& extent : entry.at("shape")) {
    shape.push_back(
        static_cast<std::ptrdiff_t>(std::clamp<double>(extent.get<double>(), -1, std::numeric_limits<int>::max())));
  }
  const auto stored = data.subspan(static_cast<std::size_t>(begin), static_cast<std::size_t>(end - begin));
  unclaimed -= stored.size();
  const auto copy = std::make_shared<const std::vector<std::byte>>(stored.begin(), stored.end());
  return {static_cast<ElementType>(type - type_names.begin()), std::move(shape), *copy, copy};
}

}  // namespace

Tensor write_safetensors(const Safetensors& contents) {
  Json header = {{metadata_key, contents.metadata}};
  std::size_t data_bytes = 0;
  for (const auto& [name, tensor] : contents.tensors) {
    header[name] = {{"dtype", type_names.at(static_cast<std::size_t>(tensor.type()))},
                    {"shape", tensor.shape()},
                    {"data_offsets", {data_bytes, data_bytes + tensor.bytes().size()}}};
    data_bytes += tensor.bytes().size();
  }
  std::string text = dump_json(header);
  text.append((length_bytes - (text.size() % length_bytes)) % length_bytes, ' ');
  const std::uint64_t length = text.size();

  std::vector<std::byte> file;
  file.reserve(length_bytes + text.size() + data_bytes);
  const auto append = [&](std::span<const std::byte> bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); };
  append(std::as_bytes(std::span(&length, 1)));
  append(std::as_bytes(std::span(text)));
  for (const auto& [name, tensor] : contents.tensors) {
    append(tensor.bytes());
  }
  return Tensor::of(std::move(file));
}

Safetensors read_safetensors(const Tensor& file) {
  const std::span<const std::byte> bytes = file.bytes();
  if (bytes.size() < length_bytes) {
    throw damaged("it has no header");
  }
  std::uint64_t length = 0;
  std::memcpy(&length, bytes.data(), length_bytes);
  if (length > bytes.size() - length_bytes) {
    throw damaged("its header is cut short");
  }
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()) + length_bytes, length);
  const Json header = parse_json(text, "The model's header");
  const std::span<const std::byte> data = bytes.subspan(length_bytes + length);
  std::size_t unclaimed = data.size();

  Safetensors contents;
  try {
    for (const auto& [name, entry] : header.get_ref<const Json::object_t&>()) {
      if (name == metadata_key) {
        entry.get_to(contents.metadata);
      } else {
        contents.tensors[name] = read_tensor(name, entry, data, unclaimed);
      }
    }
  } catch (const Json::exception&) {
    throw damaged("its header does not describe tensors");
  }
  return contents;
}

}  // namespace sulcus
