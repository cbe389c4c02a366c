#include "dsp/extractor.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sulcus {

std::vector<Features> extract_features(const Recording& epochs, std::span<const Settings> wanted,
                                       const Context& context) {
  const auto is_like_first = [&](const Settings& settings) { return settings.type() == wanted.front().type(); };
  if (!wanted.empty() && std::ranges::all_of(wanted, is_like_first) &&
      extractors()[wanted.front()].extract_each != nullptr) {
    return extractors()[wanted.front()].extract_each(epochs, wanted, context);
  }
  std::vector<Features> found;
  found.reserve(wanted.size());
  for (const Settings& settings : wanted) {
    found.push_back(extractors()[settings].extract(epochs, settings, context));
  }
  return found;
}

std::string column_name(const Features& features, Index column) {
  const Columns& columns = features.columns;
  const Index parts = std::ssize(columns.parts);
  if (parts * std::ssize(columns.channels) != features.values.cols()) {
    return concat("Feature ", column + 1);
  }
  return concat(columns.channels[column / parts], " ", columns.parts[column % parts]);
}

}  // namespace sulcus
