#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/blocks.hpp"
#include "io/bytes.hpp"
#include "io/catalog.hpp"
#include "io/plain_host.hpp"
#include "io/safetensors.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// An input is several files, each a path on a line and then its bytes, so that companions are reached too.
/// The path "model" is a safetensors file, and "reading" holds the settings.
std::vector<File> files_in(std::string_view input) {
  constexpr std::string_view divider = "\n==>";
  std::vector<File> files;
  while (!input.empty()) {
    const std::string_view path = take_until(input, '\n');
    const std::string_view content = input.substr(0, input.find(divider));
    input.remove_prefix(std::min(content.size() + divider.size(), input.size()));
    files.push_back({std::string(path), memory_source(Tensor::of(std::string(content)))});
  }
  return files;
}

/// A refusal is a right answer. Any other exception, and anything that a sanitizer sees, is a finding.
void read_or_refuse(const std::function<void()>& read) {
  try {
    read();
  } catch (const Error& error) {
    if (error.problem().code == ErrorCode::internal) {
      throw;
    }
  }
}

void read_all(std::string_view input) {
  static const Context context;
  static const PlainHost host;
  const std::vector<File> files = files_in(input);
  std::string settings = R"({"rate": 100, "unit": "uV", "pattern": "x{subject}*_{run}"})";
  for (const File& file : files) {
    const std::string content = read_start(file, input.size());
    if (file.path == "model") {
      read_or_refuse([&] { read_safetensors(Tensor::of(std::string(content))); });
    } else if (file.path == "reading") {
      settings = content;
    }
  }
  Catalog catalog;
  read_or_refuse([&] { catalog = make_catalog(files, Settings::parse(settings, reading_parameters()), host); });
  for (const Source& source : catalog.sources) {
    read_or_refuse([&] { summarise(*source.open(context), context); });
    if (source.format == "edf") {
      read_or_refuse([&] {
        const auto glance = source.begin(context);
        glance->read_on(1, context);
        source.finish(*glance, context);
      });
    }
  }
  for (const PublishedFeatures& features : catalog.published) {
    read_or_refuse([&] { features.load(); });
  }
}

}  // namespace
}  // namespace sulcus

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  sulcus::read_all({reinterpret_cast<const char*>(data), size});
  return 0;
}
