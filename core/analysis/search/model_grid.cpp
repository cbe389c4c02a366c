#include "analysis/search/model_grid.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr double most_points_by_default = 1000;
constexpr double most_points = 100'000;

bool names_a_winner(const Json& value) { return value.contains("winnerOf") && value.at("winnerOf").is_string(); }

const Json& checked_grid(const Settings& variant) {
  const Json& grid = variant.json().at("grid");
  const auto is_filled_list = [](const Json& values) { return values.is_array() && !values.empty(); };
  if (!grid.is_object() || !std::all_of(grid.begin(), grid.end(), is_filled_list)) {
    throw variant.error("grid", R"(The grid must look like {"k": [1, 5], "p": [1, 2]}.)", ErrorCode::bad_recipe);
  }
  return grid;
}

}  // namespace

std::vector<Parameter> grid_parameters() {
  return {{.name = "grid",
           .type = ValueType::object,
           .initial = "{}",
           .help = R"(Values to try for the model's settings: {"k": [1, 5]}. The value {"winnerOf": "svm"} stands for )"
                   "the best model of the earlier variant of that name."},
          {.name = "strategy",
           .type = ValueType::choice,
           .initial = R"("auto")",
           .choices = {"auto", "exhaustive", "greedy"},
           .help = "Greedy tries one setting at a time. Auto does so only for grids of over 1,000 points."}};
}

std::vector<std::string> winners_needed(const Settings& variant) {
  std::vector<std::string> names;
  for (const Json& values : checked_grid(variant)) {
    for (const Json& value : values) {
      if (names_a_winner(value)) {
        names.push_back(value.at("winnerOf").get<std::string>());
      }
    }
  }
  return names;
}

ModelGrid::ModelGrid(Settings variant, const WinnerOf& winner_of) : variant_(std::move(variant)) {
  for (const auto& axis : checked_grid(variant_).items()) {
    if (!variant_.json().at("model").contains(axis.key())) {
      throw variant_.error("grid", concat("The model has no setting ", in_quotes(axis.key()), "."),
                           ErrorCode::bad_recipe);
    }
    names_.push_back(axis.key());
    values_.emplace_back();
    for (const Json& value : axis.value()) {
      values_.back().push_back(names_a_winner(value) ? winner_of(value.at("winnerOf").get<std::string>()).dump()
                                                     : dump_json(value));
    }
    points_ *= static_cast<double>(axis.value().size());
  }
  if (!greedy() && points_ > most_points) {
    throw variant_.error("grid", concat("The grid has more than ", most_points, " points. Search it greedily."),
                         ErrorCode::limit);
  }
}

bool ModelGrid::greedy() const {
  const std::string strategy = variant_.text("strategy");
  return strategy == "greedy" || (strategy == "auto" && points_ > most_points_by_default);
}

GridSearch ModelGrid::search() const {
  const Json& model = variant_.json().at("model");
  Indices sizes;
  GridSearch::Point start;
  for (std::size_t axis = 0; axis < names_.size(); ++axis) {
    const std::vector<std::string>& values = values_[axis];
    const auto own = std::ranges::find_if(
        values, [&](const std::string& value) { return model.at(names_[axis]) == parse_json(value, "The grid"); });
    sizes.push_back(static_cast<int>(values.size()));
    start.push_back(own == values.end() ? 0 : static_cast<int>(own - values.begin()));
  }
  return {sizes, start, greedy()};
}

Settings ModelGrid::model_at(const GridSearch::Point& point) const {
  Json model = variant_.json().at("model");
  for (std::size_t axis = 0; axis < names_.size(); ++axis) {
    model[names_[axis]] = parse_json(values_[axis][point[axis]], "The grid");
  }
  return Settings::check(model, classifiers(), "grid");
}

}  // namespace sulcus
