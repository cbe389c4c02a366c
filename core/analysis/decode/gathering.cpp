#include "analysis/decode/gathering.hpp"

#include <algorithm>

#include "analysis/decode/joining.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"
#include "io/paths.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

/// Joining and splitting need room for copies within WebAssembly's 4 GB.
constexpr double most_bytes = 1.2e9;

}  // namespace

std::vector<Parameter> row_parameters() {
  return {{.name = "features",
           .type = ValueType::component,
           .initial = R"("band-power")",
           .family = &extractors(),
           .help = "What each epoch is reduced to."},
          {.name = "adaptation",
           .type = ValueType::component,
           .initial = "null",
           .family = &adaptations(),
           .advanced = true,
           .help = "Rescales each group of rows by its own statistics, without labels but with its test rows."},
          {.name = "adaptWithin",
           .type = ValueType::choice,
           .initial = R"("subject")",
           .choices = {"subject", "session", "task", "run"},
           .advanced = true,
           .help = "The groups that adapt, each within those before it."}};
}

std::shared_ptr<const Reader> first_readable(Dataset& data) {
  for (const Source* source : data.sources()) {
    if (auto reader = data.open(*source)) {
      return reader;
    }
  }
  return {};
}

int channel_count(Dataset& data) {
  if (const auto reader = first_readable(data)) {
    return static_cast<int>(std::ranges::count(reader->header().channels, ChannelType::eeg, &Channel::type));
  }
  const auto& published = data.published();
  return published.empty() ? 0 : static_cast<int>(published.front()->load().columns.channels.size());
}

bool has_rows(const Dataset& data, const Settings& variant) {
  return !data.sources().empty() ||
         std::ranges::any_of(data.published(), [&](const auto* published) { return serves(*published, variant); });
}

int Gathering::want(const Settings& variant) {
  const Settings features = variant.child("features");
  const std::vector<Settings> steps = variant.children("steps");
  std::string pass_key = features.type();
  for (const Settings& step : steps) {
    pass_key += step.dump();
  }
  const std::string key =
      concat(pass_key, features.dump(),
             variant.has("adaptation") ? variant.child("adaptation").dump() + variant.text("adaptWithin") : "");
  const int number = static_cast<int>(std::ranges::find(wanted_, key, &Wanted::key) - wanted_.begin());
  if (number < std::ssize(wanted_)) {
    return number;
  }
  wanted_.push_back({.key = key, .variant = variant});
  auto pass = std::ranges::find(passes_, pass_key, &Pass::key);
  if (pass == passes_.end()) {
    pass = passes_.insert(pass, {.key = pass_key, .steps = steps, .layout = layout_});
  }
  pass->features.push_back(features);
  pass->tables.push_back(number);
  return number;
}

void Gathering::advance() {
  if (next_ < reads()) {
    read(*data_->sources()[next_ / passes_.size()], passes_[next_ % passes_.size()]);
  } else {
    join(wanted_[next_ - reads()]);
  }
  ++next_;
}

std::string Gathering::stage() const {
  return next_ < reads() ? concat("Reading ", file_name(data_->sources()[next_ / passes_.size()]->files.front().path))
                         : "Joining the features";
}

std::shared_ptr<const FeatureTable> Gathering::table(int number) const {
  if (wanted_[number].failure) {
    throw Error(*wanted_[number].failure);
  }
  return wanted_[number].table;
}

void Gathering::read(const Source& source, Pass& pass) {
  std::vector<std::shared_ptr<const Reduction>> reductions;
  try {
    if (!wanted_[pass.tables.front()].failure) {
      reductions = reduce(*data_, source, pass.steps, pass.features, pass.layout);
    }
  } catch (const Error& error) {
    if (error.problem().code != ErrorCode::mismatch) {
      throw;
    }
    give_up(pass, error.problem());
  }
  for (std::size_t index = 0; index < reductions.size(); ++index) {
    keep(wanted_[pass.tables[index]], reductions[index]);
  }
  if (!pass.layout && !reductions.empty()) {
    pass.layout = reductions.front()->layout();
  }
}

void Gathering::give_up(const Pass& pass, const Problem& problem) {
  for (const int number : pass.tables) {
    wanted_[number].failure = problem;
    wanted_[number].reductions.clear();
  }
  if (std::ranges::all_of(wanted_, [](const Wanted& wanted) { return wanted.failure.has_value(); })) {
    throw Error(*wanted_.front().failure);
  }
}

void Gathering::keep(Wanted& wanted, std::shared_ptr<const Reduction> reduction) {
  bytes_ += static_cast<double>(reduction->features.values.size()) * sizeof(double);
  if (bytes_ > most_bytes) {
    throw Error(ErrorCode::limit, concat("The features would take more than ", most_bytes / 1e9,
                                         " GB. Choose fewer recordings or channels, or run the variants in parts."));
  }
  if (!reduction->epochs.items.empty()) {
    wanted.reductions.push_back(std::move(reduction));
  }
}

void Gathering::join(Wanted& wanted) {
  if (wanted.failure || !has_rows(*data_, wanted.variant)) {
    return;
  }
  for (const PublishedFeatures* published : data_->published()) {
    if (data_->sources().empty() && serves(*published, wanted.variant)) {
      keep(wanted, reduce(*published));
    }
  }
  if (wanted.reductions.empty()) {
    throw data_->problems().empty() ? wanted.variant.error("steps", "No recording gave any epochs.")
                                    : Error(data_->problems().front());
  }
  wanted.table =
      std::make_shared<FeatureTable>(join_rows(wanted.reductions, wanted.variant, data_->context(), remarks_));
  wanted.reductions.clear();
}

}  // namespace sulcus
