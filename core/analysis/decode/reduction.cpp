#include "analysis/decode/reduction.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/resampling.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

std::shared_ptr<const Recording> with_channels_of(const Layout& layout, std::shared_ptr<const Recording> recording,
                                                  const Context& context) {
  if (channel_names(recording->header) == layout.channels) {
    return recording;
  }
  std::vector<std::string> lacking = layout.channels;
  std::erase_if(lacking, [&](const std::string& name) { return find_channel(recording->header, name).has_value(); });
  if (!lacking.empty()) {
    throw file_error(recording->header.name,
                     concat("lacks ", listed(lacking), ", which ", layout.owner,
                            " has. Under Channels, choose those that all recordings have."),
                     ErrorCode::mismatch, "steps");
  }
  const Settings pick = Settings::check({{"type", "channels"}, {"names", layout.channels}}, steps());
  return std::make_shared<Recording>(steps()[pick](*recording, pick, context));
}

std::vector<std::shared_ptr<const Reduction>> reduce_afresh(Dataset& data, const Source& source,
                                                            std::span<const Settings> steps,
                                                            std::span<const Settings> features,
                                                            const std::optional<Layout>& layout) {
  auto recording = data.load(source, steps);
  const double own_rate = recording ? recording->rate : 0;
  if (recording && layout && own_rate != layout->rate && !extractors()[features.front()].any_rate) {
    recording = data.load(source, with_resampling(steps, layout->rate));
  }
  if (!recording) {
    return {};
  }
  if (layout) {
    recording = with_channels_of(*layout, recording, data.context());
  }
  const Epochs& epochs = epochs_of(*recording, "steps");
  std::vector<std::shared_ptr<const Reduction>> results;
  for (Features& extracted : extract_features(*recording, features, data.context())) {
    results.push_back(std::make_shared<Reduction>(
        Reduction{.origin = {.name = recording->header.name, .identity = recording->header.identity},
                  .features = std::move(extracted),
                  .epochs = epochs,
                  .channels = recording->header.channels,
                  .rate = recording->rate,
                  .own_rate = own_rate}));
  }
  return results;
}

std::size_t bytes_held(const Reduction& reduction) {
  return (reduction.features.values.size() * sizeof(double)) + (reduction.epochs.items.size() * sizeof(Epoch)) +
         (reduction.channels.size() * sizeof(Channel));
}

bool holds(const Settings& settings, const char* name, double value) {
  return settings.json().contains(name) && settings.has(name) && std::abs(settings.number(name) - value) < 1e-9;
}

}  // namespace

Layout Reduction::layout() const { return {.owner = origin.name, .channels = features.columns.channels, .rate = rate}; }

std::vector<std::shared_ptr<const Reduction>> reduce(Dataset& data, const Source& source,
                                                     std::span<const Settings> steps,
                                                     std::span<const Settings> features,
                                                     const std::optional<Layout>& layout) {
  const std::string prefix =
      concat(data.key_of(source, steps), " reduced ", layout ? concat(layout->rate, join(layout->channels, "\n")) : "");
  std::vector<std::shared_ptr<const Reduction>> results;
  for (const Settings& settings : features) {
    results.push_back(data.cache().find<Reduction>(prefix + settings.dump()));
  }
  if (std::ranges::count(results, nullptr) == 0) {
    data.mark_used(source, steps);
    return results;
  }
  results = reduce_afresh(data, source, steps, features, layout);
  for (std::size_t index = 0; index < results.size(); ++index) {
    data.cache().store(prefix + features[index].dump(), results[index], bytes_held(*results[index]));
  }
  return results;
}

std::shared_ptr<const Reduction> reduce(const PublishedFeatures& published) {
  Reduction result{.origin = {.name = published.file.path, .identity = published.identity},
                   .features = published.load(),
                   .epochs = {.length = 1, .classes = {published.identity.subject}},
                   .rate = 1,
                   .own_rate = 1};
  for (int trial = 0; trial < result.features.values.rows(); ++trial) {
    result.epochs.items.push_back({.label = published.identity.subject, .start = 1.0 * trial, .trial = trial});
  }
  return std::make_shared<Reduction>(std::move(result));
}

bool serves(const PublishedFeatures& published, const Settings& variant) {
  return holds(variant.child("features"), "level", published.level) &&
         std::ranges::any_of(variant.children("steps"),
                             [&](const Settings& step) { return holds(step, "duration", published.duration); });
}

}  // namespace sulcus
