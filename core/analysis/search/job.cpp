#include "analysis/job.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/decode/gathering.hpp"
#include "analysis/decode/learner.hpp"
#include "analysis/search/winners.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// The share of the time that reading is taken to need.
constexpr double reading_share = 0.05;

/// Whether `other` differs from `names` only by having `name` on one axis.
bool is_counterpart(const std::vector<std::string>& other, std::vector<std::string> names, const std::string& name) {
  const auto place = std::ranges::find(other, name);
  if (place == other.end()) {
    return false;
  }
  names[place - other.begin()] = name;
  return names == other;
}

/// Those that "only" keeps and the data can serve, and those whose winners they need.
std::vector<Variant> variants_to_search(const Recipe& recipe, Dataset& data) {
  const int channels = channel_count(data);
  Json unrestricted = recipe.settings().json();
  unrestricted.erase("only");
  const std::vector<Variant> asked = recipe.variants(channels);
  std::vector<Variant> all = Recipe(unrestricted).variants(channels);
  std::vector<Variant> kept;
  for (; !all.empty(); all.pop_back()) {
    const Variant& variant = all.back();
    const auto needs_it = [&](const Variant& later) {
      return std::ranges::any_of(winners_needed(later.settings), [&](const std::string& name) {
        return is_counterpart(variant.names, later.names, name);
      });
    };
    if (has_rows(data, variant.settings) &&
        (std::ranges::count(asked, variant.names, &Variant::names) > 0 || std::ranges::any_of(kept, needs_it))) {
      kept.push_back(variant);
    }
  }
  if (kept.empty()) {
    throw recipe.settings().error("features",
                                  "The files are published wavelet energies, and none of them has the search's level "
                                  "and duration. The study searched at 1.25 s, in folders such as lvl_3/1.25.");
  }
  std::ranges::reverse(kept);
  return kept;
}

class SearchJob final : public Job {
 public:
  SearchJob(const Recipe& recipe, Dataset& data)
      : context_(&data.context()), variants_(variants_to_search(recipe, data)), gathering_(data) {
    for (const Variant& variant : variants_) {
      tables_.push_back(gathering_.want(variant.settings));
      costs_.push_back(costs_.back() + classifiers()[variant.settings.child("model")].cost);
    }
  }

  Progress advance() override {
    if (!gathering_.done()) {
      const std::string stage = gathering_.stage();
      gathering_.advance();
      return {.stage = stage, .fraction = reading_share * gathering_.fraction()};
    }
    const std::size_t index = winners_.size();
    const Variant& variant = variants_[index];
    if (!search_) {
      ModelGrid grid(variant.settings, [&](const std::string& name) { return winner_of(name, variant); });
      search_.emplace(variant, std::move(grid), *gathering_.table(tables_[index]), *context_);
    }
    search_->advance(*context_);
    const double spent = std::lerp(costs_[index], costs_[index + 1], search_->fraction());
    if (search_->done()) {
      winners_.push_back(search_->winner());
      search_.reset();
    }
    return {.stage = concat("Searching ", join(variant.names, ".")),
            .fraction = std::lerp(reading_share, 1.0, spent / costs_.back()),
            .done = winners_.size() == variants_.size()};
  }

  [[nodiscard]] Results results() const override { return report_winners(winners_); }

 private:
  [[nodiscard]] Settings winner_of(const std::string& name, const Variant& variant) const {
    for (const SearchWinner& winner : winners_) {
      if (is_counterpart(winner.names, variant.names, name)) {
        return winner.model;
      }
    }
    throw variant.settings.error("grid", concat("No earlier variant is named ", in_quotes(name), "."),
                                 ErrorCode::bad_recipe);
  }

  const Context* context_;
  std::vector<Variant> variants_;
  Gathering gathering_;
  Indices tables_;
  /// Of the variants before each one.
  std::vector<double> costs_{0};
  std::optional<VariantSearch> search_;
  std::vector<SearchWinner> winners_;
};

std::vector<Parameter> search_parameters() {
  std::vector<Parameter> all;
  for (const auto& part : {row_parameters(), learner_parameters(), plan_parameters(), grid_parameters()}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  // That is the search nested in each fold of a decode recipe.
  std::erase_if(all, [](const Parameter& parameter) { return parameter.name == "search"; });
  return all;
}

const bool registered = kinds().add(
    {.name = "search",
     .title = "Search",
     .help = "Finds the settings under which a model does best. Its scores choose, and prove nothing.",
     .method = "Each model's settings were varied over a grid, and the point with the best mean accuracy was kept. "
               "What follows names each model as it stood before the search; the table has the winners.",
     .parameters = search_parameters()},
    [](const Recipe& recipe, Dataset& data, const Tensor* /*saved*/) -> std::unique_ptr<Job> {
      return std::make_unique<SearchJob>(recipe, data);
    });

}  // namespace
}  // namespace sulcus
