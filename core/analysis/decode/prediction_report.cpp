#include "analysis/decode/prediction_report.hpp"

#include <algorithm>

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

constexpr std::size_t most_guesses = 5;
constexpr std::size_t most_in_headline = 3;

/// Each recording's classes, by how many of its epochs were taken for them and then by their summed scores.
Table guesses(const SavedModel& model, const FeatureTable& table, const Matrix& scores, const Indices& predicted) {
  Table ranked{.columns = {{.name = "Recording"},
                           {.name = "Rank", .decimals = 0},
                           {.name = "Guess"},
                           {.name = "Share of its epochs", .decimals = 0, .share = true}}};
  Indices recordings(table.rows.size());
  std::ranges::transform(table.rows, recordings.begin(), &Row::recording);
  for (const Indices& rows : places_of_each(recordings)) {
    Vector votes = Vector::Zero(scores.cols());
    Vector sums = votes;
    for (const int row : rows) {
      ++votes[predicted[row]];
      sums += scores.row(row);
    }
    Indices order = indices_below(model.classes.size());
    std::ranges::stable_sort(order, std::greater{}, [&](int label) { return std::pair(votes[label], sums[label]); });
    for (std::size_t rank = 0; rank < std::min(order.size(), most_guesses); ++rank) {
      ranked.rows.push_back({table.recordings[recordings[rows.front()]].name, static_cast<double>(rank + 1),
                             model.classes[order[rank]], votes[order[rank]] / votes.sum()});
    }
  }
  return ranked;
}

/// A sentence for each of a few recordings.
std::string first_guesses(const Table& ranked, bool are_people) {
  std::string text;
  for (const std::vector<Table::Cell>& row : ranked.rows) {
    if (std::get<double>(row[1]) == 1) {
      const auto& guess = std::get<std::string>(row[2]);
      text += concat("The best guess for ", std::get<std::string>(row[0]), " is ",
                     are_people ? "subject " + guess : in_quotes(guess), ", with ",
                     percent(std::get<double>(row[3]), 0), " of its epochs. ");
    }
  }
  return text;
}

void add_cautions(std::set<std::string>& remarks, const SavedModel& model, const FeatureTable& table) {
  std::vector<std::string> seen;
  for (const Origin& origin : table.recordings) {
    if (std::ranges::count(model.recordings, origin.name) > 0) {
      seen.push_back(origin.name);
    }
  }
  if (!seen.empty()) {
    remarks.insert(concat("The model was trained on ", listed(seen), ", so being right there proves nothing."));
  }
  std::vector<std::string> strangers = table.subjects;
  std::erase_if(strangers, [&](const std::string& subject) { return model.pipelines.contains(subject); });
  if (!strangers.empty() && !model.pipelines.contains("")) {
    remarks.insert(concat("The model is each subject's own. For subject ", listed(strangers),
                          " it has none, so the others' scores were added up."));
  }
  if (model.variant.settings.has("adaptation")) {
    remarks.insert("Adaptation was used: the recordings were rescaled by their own statistics, without their labels.");
  }
}

}  // namespace

Results prediction_report(const SavedModel& model, const FeatureTable& table, const Matrix& scores,
                          std::set<std::string> remarks) {
  const Indices predicted = predictions(scores);
  Table epochs{.columns = {{.name = "Recording"},
                           {.name = "Start", .unit = "s", .decimals = 3},
                           {.name = "Label in the file"},
                           {.name = "Prediction"}}};
  int labelled = 0;
  int correct = 0;
  for (std::size_t row = 0; row < predicted.size(); ++row) {
    const std::string& label = table.classes[table.labels[row]];
    epochs.rows.push_back({table.recordings[table.rows[row].recording].name, table.rows[row].start, label,
                           model.classes[predicted[row]]});
    labelled += static_cast<int>(std::ranges::count(model.classes, label) > 0);
    correct += static_cast<int>(label == model.classes[predicted[row]]);
  }

  Results results{.metrics = {{"epochs", predicted.size()}}};
  Table ranked = table.has_one_class_per_recording() ? guesses(model, table, scores, predicted) : Table{};
  std::string text =
      concat(table.recordings.size() <= most_in_headline ? first_guesses(ranked, table.classes == table.subjects) : "",
             "The model named ", counted(predicted.size(), "epoch"), " of ",
             counted(table.recordings.size(), "recording"), ".");
  if (labelled > 0) {
    const double share = static_cast<double>(correct) / labelled;
    results.metrics.insert(results.metrics.end(), {{"correct", correct}, {"accuracy", share}});
    text += concat(" It agrees with the files' own labels on ", correct, " of ", labelled, " (", percent(share), ").");
  }
  results.blocks.push_back(note("headline", Section::headline, "", text, Note::Tone::headline));
  add_cautions(remarks, model, table);
  if (!remarks.empty()) {
    results.blocks.push_back(note("cautions", Section::headline, "",
                                  join(std::vector(remarks.begin(), remarks.end()), " "), Note::Tone::caution));
  }
  if (!ranked.rows.empty()) {
    results.blocks.push_back({.id = "guesses",
                              .title = "Ranked guesses",
                              .caption = "The model can only choose among the classes that it was trained on, however "
                                         "unlike them a recording is.",
                              .content = std::move(ranked)});
  }
  results.blocks.push_back({.id = "predictions", .title = "Each epoch", .content = std::move(epochs)});
  return results;
}

}  // namespace sulcus
