#include "analysis/decode/joining.hpp"

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "ml/transform.hpp"

namespace sulcus {
namespace {

/// Overlapping epochs stay together for this many epochs' lengths, so that a split loses few at its seams.
constexpr double longest_chain = 8;

int number_in(std::vector<std::string>& names, const std::string& name) {
  const auto place = std::ranges::find(names, name) - names.begin();
  if (place == std::ssize(names)) {
    names.push_back(name);
  }
  return static_cast<int>(place);
}

std::span<const double> values_of(const Reduction& reduction) {
  return {reduction.features.values.data(), static_cast<std::size_t>(reduction.features.values.size())};
}

void check_fit(const Reduction& reduction, const Reduction& first) {
  const Features& own = reduction.features;
  if (own.values.cols() != first.features.values.cols() || own.columns.channels != first.features.columns.channels) {
    throw file_error(reduction.origin.name,
                     concat("gives ", own.values.cols(), " features from ", listed(own.columns.channels), ", but ",
                            first.origin.name, " gives ", first.features.values.cols(), " from ",
                            listed(first.features.columns.channels), "."),
                     ErrorCode::mismatch, "features");
  }
  if (!own.values.allFinite()) {
    throw file_error(reduction.origin.name, "gives features that are not finite numbers.", ErrorCode::numeric,
                     "features");
  }
}

/// A copy of a recording would put the same trials on both sides of a split.
std::vector<const Reduction*> without_copies(std::span<const std::shared_ptr<const Reduction>> reductions,
                                             std::set<std::string>& remarks) {
  std::vector<const Reduction*> kept;
  for (const auto& reduction : reductions) {
    const auto original = std::ranges::find_if(
        kept, [&](const Reduction* other) { return std::ranges::equal(values_of(*other), values_of(*reduction)); });
    if (original == kept.end()) {
      kept.push_back(reduction.get());
    } else {
      remarks.insert(concat(reduction->origin.name, " repeats ", (*original)->origin.name, ", and was left out."));
    }
  }
  return kept;
}

void remark_on_rates(std::span<const Reduction* const> reductions, std::set<std::string>& remarks) {
  const Reduction& first = *reductions.front();
  std::vector<std::string> others;
  bool resampled = false;
  for (const Reduction* reduction : reductions) {
    if (reduction->own_rate != first.own_rate) {
      others.push_back(concat(reduction->origin.name, " (", reduction->own_rate, " Hz)"));
      resampled = reduction->rate != reduction->own_rate;
    }
  }
  if (!others.empty()) {
    remarks.insert(concat(first.origin.name, " is at ", first.own_rate, " Hz, unlike ", listed(others), ". ",
                          resampled ? "All were brought to its rate." : "Each was analysed at its own rate."));
  }
}

/// Returns the next free number for a trial.
int add_rows(FeatureTable& table, const Reduction& reduction, int next_trial) {
  for (const std::string& name : reduction.epochs.classes) {
    number_in(table.classes, name);
  }
  const double duration = static_cast<double>(reduction.epochs.length) / reduction.rate;
  Row row{.recording = static_cast<int>(table.recordings.size()),
          .subject = number_in(table.subjects, reduction.origin.identity.subject)};
  std::map<int, int> trials;
  double chain_start = 0;
  for (const Epoch& epoch : reduction.epochs.items) {
    if (!trials.contains(epoch.trial)) {
      const bool chained =
          !trials.empty() && epoch.start < row.end && epoch.start < chain_start + (longest_chain * duration);
      trials[epoch.trial] = chained ? row.trial : next_trial++;
      chain_start = chained ? chain_start : epoch.start;
    }
    row.trial = trials[epoch.trial];
    row.start = epoch.start;
    // Half a sample short, so that rounding can't make neighbours that only touch overlap.
    row.end = epoch.start + duration - (0.5 / reduction.rate);
    table.rows.push_back(row);
    table.labels.push_back(number_in(table.classes, epoch.label));
  }
  table.recordings.push_back(reduction.origin);
  return next_trial;
}

void adapt(FeatureTable& table, const Settings& variant, const Context& context) {
  const Settings settings = variant.child("adaptation");
  const std::vector<Indices> groups = places_of_each(table.groups(variant.text("adaptWithin")));
  Features adapted;
  for (const Indices& rows : groups) {
    if (rows.empty()) {
      continue;
    }
    const Features group = adaptations()[settings](table.features_at(rows), settings, context);
    adapted.columns = group.columns;
    adapted.values.resize(table.features.values.rows(), group.values.cols());
    for (Index row = 0; row < group.values.rows(); ++row) {
      adapted.values.row(rows[row]) = group.values.row(row);
    }
  }
  table.features = std::move(adapted);
}

}  // namespace

FeatureTable join_rows(std::span<const std::shared_ptr<const Reduction>> reductions, const Settings& variant,
                       const Context& context, std::set<std::string>& remarks) {
  const std::vector<const Reduction*> kept = without_copies(reductions, remarks);
  const Reduction& first = *kept.front();
  remark_on_rates(kept, remarks);

  FeatureTable table{
      .features = {.columns = first.features.columns}, .channels = first.channels, .layout = first.layout()};
  int next_trial = 0;
  for (const Reduction* reduction : kept) {
    check_fit(*reduction, first);
    next_trial = add_rows(table, *reduction, next_trial);
  }
  table.features.values.resize(std::ssize(table.rows), first.features.values.cols());
  double* end = table.features.values.data();
  for (const Reduction* reduction : kept) {
    end = std::ranges::copy(values_of(*reduction), end).out;
  }
  if (variant.has("adaptation")) {
    adapt(table, variant, context);
  }
  return table;
}

}  // namespace sulcus
