#include "analysis/decode/saved.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "analysis/decode/learner.hpp"
#include "analysis/request.hpp"
#include "base/text.hpp"
#include "io/safetensors.hpp"
#include "ml/tensor_groups.hpp"

namespace sulcus {
namespace {

constexpr int model_format = 1;

std::string prefix_of(std::size_t pipeline) { return concat("pipelines.", pipeline, "."); }

Json to_json(const Design& design) {
  Json transforms = Json::array();
  for (const Settings& transform : design.transforms) {
    transforms.push_back(transform.json());
  }
  return {{"transforms", transforms}, {"model", design.model.json()}};
}

Json metadata_of(const Safetensors& contents, const std::string& name) {
  const auto found = contents.metadata.find(name);
  if (found == contents.metadata.end()) {
    throw Error(ErrorCode::bad_file, "The model was not saved by Sulcus.");
  }
  return parse_json(found->second, "The model");
}

SavedModel model_from(const Safetensors& contents) {
  const int format = metadata_of(contents, "format");
  if (format > model_format) {
    throw Error(ErrorCode::bad_file, concat("The model has format ", format, ", and this Sulcus reads up to ",
                                            model_format, ". Open it with a newer Sulcus."));
  }
  const Settings recipe = Recipe(metadata_of(contents, "recipe")).settings();
  if (recipe.text("kind") != "decode") {
    throw Error(ErrorCode::mismatch,
                concat("The model is of the kind ", in_quotes(recipe.text("kind")), ", and not a decoder."));
  }
  const Json decoder = metadata_of(contents, "decoder");
  SavedModel model{.variant = {.settings = recipe},
                   .layout = {.owner = "the model", .channels = decoder.at("channels"), .rate = decoder.at("rate")},
                   .feature_count = decoder.at("features"),
                   .classes = decoder.at("classes"),
                   .recordings = decoder.at("recordings")};
  for (const auto& [subject, design] : decoder.at("pipelines").items()) {
    const Tensors own = tensors_under(contents.tensors, prefix_of(model.pipelines.size()));
    model.pipelines.emplace(subject, Pipeline::load(own, design_from(design)));
  }
  if (model.pipelines.empty() || model.classes.empty()) {
    throw Error(ErrorCode::bad_file, "The model is damaged.");
  }
  return model;
}

Reply kind_of_model(Session& /*session*/, const Settings& /*arguments*/, const Tensors& arrays) {
  const Recipe recipe(metadata_of(read_safetensors(tensor_named(arrays, "model")), "recipe"));
  return {.json = dump_json(recipe.settings().text("kind"))};
}

const bool registered = requests().add({.name = "model/kind"}, kind_of_model);

}  // namespace

SavedModel fit_for_saving(const Specimen& specimen) {
  const auto& [variant, table, plan, data] = specimen;
  std::map<int, std::vector<Fit>> by_subject;
  for (const Fit& fit : plan.fits) {
    if (fit.tests.front().number == 0) {
      by_subject[fit.subject].push_back(fit);
    }
  }
  SavedModel model{.variant = variant,
                   .layout = table.layout,
                   .feature_count = table.features.values.cols(),
                   .classes = table.classes};
  const Learner learner(variant);
  std::set<std::string> recordings;
  for (const auto& [subject, fits] : by_subject) {
    const Fit whole{.train = rows_that_train(table, fits), .borrowed = fits.front().borrowed, .subject = subject};
    model.pipelines.emplace(subject < 0 ? "" : table.subjects[subject],
                            learner.fit(table, plan, whole, data.context()));
    for (const int row : whole.train) {
      recordings.insert(table.recordings[table.rows[row].recording].name);
    }
  }
  model.recordings = {recordings.begin(), recordings.end()};
  return model;
}

Tensor write_model(const SavedModel& model) {
  Safetensors contents;
  Json designs = Json::object();
  for (const auto& [subject, pipeline] : model.pipelines) {
    add_tensors(contents.tensors, prefix_of(designs.size()), pipeline.save());
    designs[subject] = to_json(pipeline.design);
  }
  contents.metadata = {{"format", to_text(model_format)},
                       {"recipe", model.variant.settings.dump()},
                       {"decoder", dump_json({{"classes", model.classes},
                                              {"channels", model.layout.channels},
                                              {"rate", model.layout.rate},
                                              {"features", model.feature_count},
                                              {"recordings", model.recordings},
                                              {"pipelines", designs}})}};
  return write_safetensors(contents);
}

SavedModel read_model(const Tensor& file) {
  try {
    return model_from(read_safetensors(file));
  } catch (const Json::exception&) {
    throw Error(ErrorCode::bad_file, "The model is damaged.");
  }
}

}  // namespace sulcus
