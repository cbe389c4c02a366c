#include "analysis/method.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "analysis/decode/figure.hpp"
#include "analysis/job.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

std::string in_words(const Json& value, ValueType type) {
  if (value.is_array() && type == ValueType::interval) {
    return concat(value[0].get<double>(), " to ", value[1].get<double>());
  }
  if (value.is_array()) {
    std::vector<std::string> items;
    for (const Json& item : value) {
      items.push_back(in_words(item, type == ValueType::intervals ? ValueType::interval : type));
    }
    return listed(items, 32);
  }
  if (value.is_object()) {
    return value.value("name", value.value("type", ""));
  }
  if (value.is_boolean()) {
    return "";
  }
  return value.is_number_float() ? to_text(value.get<double>())
         : value.is_string()     ? value.get<std::string>()
                                 : dump_json(value);
}

/// Nothing, if one of the parameters that `text` mentions is unset, empty or false.
std::optional<std::string> filled_in(std::string_view text, const Spec& spec, const Json& settings) {
  std::string result(text);
  for (const Parameter& parameter : spec.parameters) {
    const std::string mark = concat("{", parameter.name, "}");
    const Json& value = settings.at(parameter.name);
    for (std::size_t place = result.find(mark); place != std::string::npos; place = result.find(mark, place)) {
      if (value.empty() || value == false) {
        return {};
      }
      const std::string words = in_words(value, parameter.type);
      result.replace(place, mark.size(), words);
      place += words.size();
    }
  }
  return result;
}

std::string sentence_for(const Spec& spec, const Json& settings) {
  std::string sentence;
  for (const std::string& piece : split(spec.method, ']')) {
    const std::size_t bracket = std::min(piece.find('['), piece.size());
    const std::optional<std::string> required = filled_in(piece.substr(0, bracket), spec, settings);
    if (!required) {
      return {};
    }
    sentence += *required + filled_in(piece.substr(std::min(bracket + 1, piece.size())), spec, settings).value_or("");
  }
  return std::string(trim(sentence));
}

void add_once(std::vector<std::string>& list, const std::string& item) {
  if (!item.empty() && std::ranges::find(list, item) == list.end()) {
    list.push_back(item);
  }
}

/// Writes a paragraph for the leading variant, and one for each other that brings a new type of component.
class MethodWriter {
 public:
  void add(const Variant& variant) {
    const std::size_t known = described_.size();
    sentences_.clear();
    describe_within(common_parameters(), variant.settings);
    describe(kinds().spec(variant.settings.text("kind")), variant.settings);
    if (paragraphs.empty()) {
      leading_ = sentences_;
      paragraphs.push_back(join(sentences_, " "));
    } else if (described_.size() > known) {
      std::erase_if(sentences_,
                    [&](const std::string& sentence) { return std::ranges::count(leading_, sentence) > 0; });
      if (!sentences_.empty()) {
        paragraphs.push_back(concat("Where ", join(variant.names, "."), " differs: ", join(sentences_, " ")));
      }
    }
  }

  std::vector<std::string> paragraphs;
  std::vector<std::string> citations;
  std::vector<std::string> adaptations;

 private:
  void describe(const Spec& spec, const Settings& settings) {
    described_.insert(concat(settings.key(), " ", spec.name));
    add_once(sentences_, sentence_for(spec, settings.json()));
    add_once(citations, spec.citation);
    add_once(adaptations, spec.adapts ? lower(spec.title) : "");
    describe_within(spec.parameters, settings);
  }

  void describe_within(const std::vector<Parameter>& parameters, const Settings& settings) {
    for (const Parameter& parameter : parameters) {
      if ((parameter.family == nullptr && parameter.fields.empty()) || !settings.has(parameter.name)) {
        continue;
      }
      const bool is_list = parameter.type == ValueType::components || parameter.type == ValueType::groups;
      for (const Settings& part :
           is_list ? settings.children(parameter.name) : std::vector{settings.child(parameter.name)}) {
        if (parameter.family == nullptr) {
          describe_within(parameter.fields, part);
        } else {
          describe(parameter.family->spec(part.type()), part);
        }
      }
    }
  }

  std::vector<std::string> sentences_;
  std::vector<std::string> leading_;
  std::set<std::string> described_;
};

/// The featured variant first, and then those most like it. A detection features its last.
std::vector<Variant> in_telling_order(const Recipe& recipe) {
  std::vector<Variant> variants = recipe.variants();
  const Settings& settings = recipe.settings();
  const std::vector<std::string> featured = settings.json().contains("featured") ? settings.texts("featured")
                                            : settings.text("kind") == "detect"  ? variants.back().names
                                                                                 : variants.front().names;
  std::ranges::stable_sort(variants, std::greater{},
                           [&](const Variant& variant) { return names_in_common(variant.names, featured); });
  return variants;
}

std::string sweep_sentence(const Recipe& recipe, const Variant& leading) {
  std::vector<std::string> axes;
  for (const SweepAxis& axis : recipe.axes()) {
    axes.push_back(concat(axis.name, " (", join(axis.options, ", "), ")"));
  }
  return recipe.sweep_size() < 2
             ? ""
             : concat("The recipe compares ", recipe.sweep_size(), " variants, by ", listed(axes, axes.size()),
                      ". What follows is the method of ", join(leading.names, "."), ".\n");
}

}  // namespace

std::vector<Block> method_blocks(const Recipe& recipe) {
  MethodWriter writer;
  const std::vector<Variant> variants = in_telling_order(recipe);
  for (const Variant& variant : variants) {
    writer.add(variant);
  }
  const std::string method = sweep_sentence(recipe, variants.front()) + join(writer.paragraphs, "\n");

  std::vector<Block> blocks{
      {.id = "method", .section = Section::method, .title = "Method", .content = Note{.text = method}}};
  // Only a score can be flattered by it.
  if (!writer.adaptations.empty() && recipe.settings().text("kind") != "explore") {
    const std::string text =
        concat("Adaptation was used (", listed(writer.adaptations),
               "): test recordings were rescaled by their own statistics. Their labels were not used.");
    blocks.push_back({.id = "method-adaptation",
                      .section = Section::method,
                      .title = "Adaptation",
                      .content = Note{.tone = Note::Tone::caution, .text = text}});
  }
  if (!writer.citations.empty()) {
    Table table{.columns = {{.name = "Reference"}}};
    for (const std::string& citation : writer.citations) {
      table.rows.push_back({citation});
    }
    blocks.push_back(
        {.id = "citations", .section = Section::method, .title = "References", .content = std::move(table)});
  }
  return blocks;
}

}  // namespace sulcus
