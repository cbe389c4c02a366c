#include "io/reading.hpp"

#include "io/catalog.hpp"
#include "io/identity.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

Parameter optional_text(std::string name, std::string help) {
  return {.name = std::move(name), .type = ValueType::text, .initial = "null", .help = std::move(help)};
}

std::vector<Parameter> with_answers(std::vector<Parameter> parameters) {
  parameters.push_back({.name = "rate",
                        .initial = "null",
                        .unit = "Hz",
                        .min = 0.001,
                        .max = 1e6,
                        .help = "The sampling rate of a table that doesn't state it."});
  parameters.push_back({.name = "unit",
                        .type = ValueType::choice,
                        .initial = "null",
                        .choices = {"nV", "uV", "mV", "V"},
                        .help = "The unit of EEG values where the file states none."});
  parameters.push_back(optional_text("events", "A table or an EDF+ file to take the events from."));
  parameters.push_back(optional_text("positions", "A .locs, .sfp or .tsv file with the electrodes' positions."));
  return parameters;
}

std::vector<Settings> entries_for(std::string_view path, const Settings& reading) {
  std::vector<Settings> entries = reading.children("files");
  std::erase_if(entries, [&](const Settings& entry) { return !ends_with_path(path, entry.text("path")); });
  return entries;
}

void take_text(std::string& text, const Settings& settings, std::string_view name) {
  if (settings.has(name)) {
    text = settings.text(name);
  }
}

void take_answers(FileAnswers& answers, const Settings& settings) {
  if (settings.has("rate")) {
    answers.rate = settings.number("rate");
  }
  take_text(answers.unit, settings, "unit");
  take_text(answers.events, settings, "events");
  take_text(answers.positions, settings, "positions");
}

}  // namespace

const std::vector<Parameter>& reading_parameters() {
  static const std::vector<Parameter> parameters = with_answers({
      optional_text("pattern",
                    "How names give {subject}, {session}, {task} and {run}, such as p{subject}_r{run}. A * stands for "
                    "anything, and a / for a folder."),
      {.name = "files",
       .type = ValueType::groups,
       .initial = "[]",
       .fields = with_answers({{.name = "path", .type = ValueType::text, .help = "The file's path, or the end of it."},
                               optional_text("subject", "Whose recording it is."),
                               optional_text("session", "Its session."),
                               optional_text("task", "Its task."),
                               optional_text("run", "Its run.")}),
       .advanced = true,
       .help = "Corrections and answers for single files."},
      {.name = "triggerMask",
       .type = ValueType::integer,
       .initial = "null",
       .min = 1,
       .max = 0xFFFFFF,
       .advanced = true,
       .help = "The bits of a BDF file's Status channel that hold triggers. Without it, the low 16."},
  });
  return parameters;
}

FileAnswers answers_for(std::string_view path, const Settings& reading) {
  FileAnswers answers;
  if (reading.has("triggerMask")) {
    answers.trigger_mask = reading.integer("triggerMask");
  }
  take_answers(answers, reading);
  for (const Settings& entry : entries_for(path, reading)) {
    take_answers(answers, entry);
  }
  return answers;
}

void correct_identity(Identity& identity, std::string_view path, const Settings& reading) {
  for (const Settings& entry : entries_for(path, reading)) {
    for (const auto& [name, member] : identity_parts) {
      if (entry.has(name)) {
        identity.*member = without_leading_zeros(entry.text(name));
      }
    }
  }
}

}  // namespace sulcus
