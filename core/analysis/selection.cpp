#include "analysis/selection.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "io/identity.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

std::vector<std::string> values_in(const Selection& selection, std::string Identity::* field) {
  std::vector<std::string> values;
  const auto add_from = [&](const auto& items) {
    for (const auto* item : items) {
      const std::string& value = item->identity.*field;
      if (!value.empty() && std::ranges::find(values, value) == values.end()) {
        values.push_back(value);
      }
    }
  };
  add_from(selection.sources);
  add_from(selection.published);
  return values;
}

void keep_named(Selection& selection, const Settings& data, const std::string& noun, std::string Identity::* field) {
  const std::string setting = noun + "s";
  const std::vector<std::string> wanted = data.texts(setting);
  if (wanted.empty()) {
    return;
  }
  const std::vector<std::string> found = values_in(selection, field);
  std::vector<std::string> missing = wanted;
  std::erase_if(missing, [&](const std::string& name) { return is_among(name, found); });
  const std::string absence = concat("The recipe names ", missing.size() == 1 ? noun : setting, " ", listed(missing, 8),
                                     ", which the files don't have.");
  if (missing.size() == wanted.size()) {
    if (data.flag("strict")) {
      throw data.error(setting, concat(absence, " They have ", listed(found, 8), "."));
    }
    selection.notes.push_back(concat(absence, " All ", setting, " found are used instead."));
    return;
  }
  if (!missing.empty()) {
    selection.notes.push_back(absence);
  }
  const auto is_other = [&](const auto* item) { return !is_among(item->identity.*field, wanted); };
  std::erase_if(selection.sources, is_other);
  std::erase_if(selection.published, is_other);
}

void keep_files(Selection& selection, const Settings& data) {
  const std::vector<std::string> wanted = data.texts("files");
  std::set<std::string> paths;
  for (const Source* source : selection.sources) {
    paths.insert(source->files.front().path);
  }
  // A file's whole path names that file alone, though others may end with it.
  const auto is_file = [&](const Source* source, const std::string& name) {
    const std::string& path = source->files.front().path;
    return paths.contains(name) ? path == name : ends_with_path(path, name);
  };
  for (const std::string& name : wanted) {
    if (std::ranges::none_of(selection.sources, [&](const Source* source) { return is_file(source, name); })) {
      throw file_error(name, "is named in the recipe, but is not among the recordings. Add it.",
                       ErrorCode::missing_file, data.key("files"));
    }
  }
  if (!wanted.empty()) {
    selection.published.clear();
    std::erase_if(selection.sources, [&](const Source* source) {
      return std::ranges::none_of(wanted, [&](const std::string& name) { return is_file(source, name); });
    });
  }
}

}  // namespace

const std::vector<Parameter>& data_parameters() {
  const auto names = [](std::string name, std::string help, bool advanced) {
    return Parameter{.name = std::move(name),
                     .type = ValueType::texts,
                     .initial = "null",
                     .advanced = advanced,
                     .help = std::move(help)};
  };
  static const std::vector<Parameter> parameters{
      names("subjects", "The subjects to take. Without it, all.", false),
      names("sessions", "The sessions to take. Without it, all.", true),
      names("tasks", "The tasks to take. Without it, all.", true),
      names("runs", "The runs to take. Without it, all.", false),
      names("files", "The recordings to take, by path or the end of a path. Without it, all.", true),
      {.name = "strict",
       .type = ValueType::flag,
       .initial = "false",
       .advanced = true,
       .help = "Refuse to run if none of the named subjects or runs is there, instead of taking all and saying so."},
      {.name = "publicFiles",
       .type = ValueType::groups,
       .initial = "[]",
       .fields = {{.name = "url", .type = ValueType::text, .help = "Its address."},
                  {.name = "sha256", .type = ValueType::text, .help = "Its hash, which a download must match."}},
       .advanced = true,
       .help = "Where the files can be had. The page fetches them only after the reader agrees."},
      {.name = "reading",
       .type = ValueType::group,
       .initial = "{}",
       .fields = reading_parameters(),
       .advanced = true,
       .help = "What the files and their names leave open."}};
  return parameters;
}

Selection select_data(const Catalog& catalog, const Settings& data) {
  if (catalog.sources.empty() && catalog.published.empty()) {
    throw catalog.problems.empty() ? Error(ErrorCode::missing_file, "There is no recording among the files.")
                                   : Error(catalog.problems.front());
  }
  Selection selection;
  for (const Source& source : catalog.sources) {
    selection.sources.push_back(&source);
  }
  for (const PublishedFeatures& features : catalog.published) {
    selection.published.push_back(&features);
  }
  keep_files(selection, data);
  keep_named(selection, data, "subject", &Identity::subject);
  keep_named(selection, data, "session", &Identity::session);
  keep_named(selection, data, "task", &Identity::task);
  keep_named(selection, data, "run", &Identity::run);
  return selection;
}

bool is_among(std::string_view own, const std::vector<std::string>& names) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return equal_ignoring_case(without_leading_zeros(own), without_leading_zeros(name));
  });
}

}  // namespace sulcus
