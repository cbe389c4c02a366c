#include "analysis/data_blocks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"

namespace sulcus {
namespace {

struct NaturalOrder {
  bool operator()(const std::string& a, const std::string& b) const { return natural_less(a, b); }
};
using Names = std::set<std::string, NaturalOrder>;

Block caution(std::string id, std::string title, std::string text) {
  return {.id = std::move(id),
          .section = Section::data,
          .title = std::move(title),
          .content = Note{.tone = Note::Tone::caution, .text = std::move(text)}};
}

std::string as_list(const Names& names) { return join(std::vector(names.begin(), names.end()), ", "); }

Block subjects_table(const std::vector<Identity>& identities) {
  std::map<std::string, std::pair<int, Names>, NaturalOrder> subjects;
  Names all_runs;
  for (const Identity& identity : identities) {
    auto& [files, runs] = subjects[identity.subject];
    ++files;
    if (!identity.run.empty()) {
      runs.insert(identity.run);
      all_runs.insert(identity.run);
    }
  }
  Table table{
      .columns = {{.name = "Subject"}, {.name = "Files", .decimals = 0}, {.name = "Runs"}, {.name = "Missing runs"}}};
  for (const auto& [subject, found] : subjects) {
    Names missing;
    std::ranges::set_difference(all_runs, found.second, std::inserter(missing, missing.end()), NaturalOrder{});
    table.rows.push_back({subject.empty() ? "unknown" : subject, static_cast<double>(found.first),
                          as_list(found.second), as_list(missing)});
  }
  const auto is_blank = [](const std::vector<Table::Cell>& row) { return row.back() == Table::Cell(""); };
  while (std::ranges::all_of(table.rows, is_blank)) {
    table.columns.pop_back();
    for (std::vector<Table::Cell>& row : table.rows) {
      row.pop_back();
    }
  }
  return {.id = "data-used",
          .section = Section::data,
          .title = "Data used",
          .caption = concat(counted(identities.size(), "file"), " of ", counted(subjects.size(), "subject"), "."),
          .content = std::move(table)};
}

/// Files of which the same is said share a row.
Block warnings_table(const std::vector<std::string>& warnings) {
  Table table{.columns = {{.name = "Remark"}}};
  std::map<std::string, std::vector<std::string>> files_of;
  for (const std::string& warning : warnings) {
    if (const std::size_t colon = warning.find(": "); colon != std::string::npos) {
      files_of[warning.substr(colon)].push_back(warning.substr(0, colon));
    } else {
      table.rows.push_back({warning});
    }
  }
  for (const auto& [remark, files] : files_of) {
    table.rows.push_back({listed(files, files.size()) + remark});
  }
  return {.id = "data-remarks", .section = Section::data, .title = "Remarks on the files", .content = std::move(table)};
}

}  // namespace

std::vector<Block> data_blocks(const DataSummary& summary) {
  std::vector<Block> blocks;
  if (summary.simulated) {
    blocks.push_back(caution("data-simulated", "Simulated data",
                             "These results come from simulated recordings. They say nothing about real brains."));
  }
  if (!summary.selection_notes.empty()) {
    blocks.push_back(caution("data-selection", "Other data than the recipe names", join(summary.selection_notes, " ")));
  }
  if (!summary.problems.empty()) {
    std::vector<std::string> messages(summary.problems.size());
    std::ranges::transform(summary.problems, messages.begin(), &Problem::message);
    blocks.push_back(caution("data-left-out", counted(messages.size(), "file") + " left out", join(messages, " ")));
  }
  if (!summary.identities.empty()) {
    blocks.push_back(subjects_table(summary.identities));
  }
  if (!summary.warnings.empty()) {
    blocks.push_back(warnings_table(summary.warnings));
  }
  return blocks;
}

}  // namespace sulcus
