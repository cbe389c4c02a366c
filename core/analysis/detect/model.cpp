#include "analysis/detect/model.hpp"

#include <nlohmann/json.hpp>

#include "analysis/recipe.hpp"
#include "base/text.hpp"
#include "ml/model_support.hpp"

namespace sulcus::detect {
namespace {

constexpr auto model_format = "1";

const std::string& entry(const Safetensors& file, const std::string& name) {
  const auto found = file.metadata.find(name);
  if (found == file.metadata.end()) {
    throw Error(ErrorCode::bad_file, "This file is not a detector that Sulcus saved.");
  }
  return found->second;
}

}  // namespace

std::unique_ptr<RowStream> Model::stream(const Use& use) const {
  const Settings settings = recipe.child("model");
  return detectors()[settings].stream(tensors, settings, layout, use);
}

std::unique_ptr<RowStream> Model::stream_for(const std::string& subject) const {
  return stream({.subject = subject, .stride = recipe.integer("stride")});
}

Safetensors to_safetensors(const Model& model) {
  const Json layout{{"channels", model.layout.channels},
                    {"rate", model.layout.rate},
                    {"targets", to_json(model.layout.targets)},
                    {"heldOut", model.held_out}};
  return {.tensors = model.tensors,
          .metadata = {{"format", model_format}, {"recipe", model.recipe.dump()}, {"detector", dump_json(layout)}}};
}

Model read_model(const Safetensors& file) {
  if (entry(file, "format") != model_format) {
    throw Error(ErrorCode::bad_file, concat("The model has format ", in_quotes(entry(file, "format")),
                                            ", and this Sulcus reads format 1. Open it with a newer Sulcus."));
  }
  const std::vector<Parameter> parameters{{.name = "channels", .type = ValueType::texts},
                                          {.name = "rate", .min = 1e-3, .max = 1e6},
                                          targets_parameter(),
                                          {.name = "heldOut", .type = ValueType::texts}};
  const Settings layout = Settings::parse(entry(file, "detector"), parameters);
  Model model{.recipe = Recipe(parse_json(entry(file, "recipe"), "The model's recipe")).settings(),
              .layout = {layout.texts("channels"), layout.number("rate"), read_targets(layout)},
              .tensors = file.tensors,
              .held_out = layout.texts("heldOut")};
  require_intact(model.recipe.text("kind") == "detect" && !model.layout.channels.empty());
  std::erase_if(model.tensors, [](const auto& named) { return named.first.starts_with("run."); });
  return model;
}

}  // namespace sulcus::detect
