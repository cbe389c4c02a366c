#include "analysis/resampling.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "dsp/step.hpp"

namespace sulcus {

std::vector<Settings> with_resampling(std::span<const Settings> original, double rate) {
  std::vector<Settings> result(original.begin(), original.end());
  const auto place = std::ranges::find_if(result, [](const Settings& step) { return step.type() != "channels"; });
  result.insert(place, Settings::check({{"type", "resample"}, {"rate", rate}}, steps()));
  return result;
}

}  // namespace sulcus
