#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/detect/linear_detector.hpp"
#include "analysis/detect/playback.hpp"
#include "analysis/recipe.hpp"
#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "base/text.hpp"

namespace sulcus::detect {
namespace {

Model given_model(const Tensors& arrays) { return read_model(read_safetensors(tensor_named(arrays, "model"))); }

Json alarms_json(const Answers& answers) {
  Json alarms = Json::array();
  for (const Alarm& alarm : answers.alarms) {
    alarms.push_back({{"target", alarm.target}, {"sample", alarm.sample}});
  }
  return alarms;
}

Json model_json(const Model& model) {
  const Settings settings = model.recipe.child("model");
  Json targets = Json::array();
  for (const Target& target : model.layout.targets) {
    targets.push_back(target.name);
  }
  return {{"recipe", model.recipe.json()},
          {"channels", model.layout.channels},
          {"rate", model.layout.rate},
          {"targets", std::move(targets)},
          {"window", detectors()[settings].window(settings, model.layout)},
          {"threshold", model.recipe.number("threshold")},
          {"subjects", known_subjects(model.tensors)},
          {"heldOut", model.held_out}};
}

Reply describe(Session& /*session*/, const Settings& /*arguments*/, const Tensors& arrays) {
  return {.json = dump_json(model_json(given_model(arrays)))};
}

/// A live model, and where its channels are among those that are pushed.
struct Feed {
  Live live;
  std::vector<Index> rows;
  Index channels = 0;
};

Reply open(Session& session, const Settings& arguments, const Tensors& arrays) {
  const Model model = given_model(arrays);
  require_streamable(model.recipe);
  Header source{.name = "The stream"};
  for (const std::string& name : arguments.has("channels") ? arguments.texts("channels") : model.layout.channels) {
    source.channels.push_back(
        {.name = name, .rate = arguments.has("rate") ? arguments.number("rate") : model.layout.rate});
  }
  const Use use{.subject = arguments.has("subject") ? std::optional(arguments.text("subject")) : std::nullopt,
                .stride = (arguments.has("stride") ? arguments : model.recipe).integer("stride")};
  const double threshold = (arguments.has("threshold") ? arguments : model.recipe).number("threshold");
  const int handle = session.hold(std::make_shared<Feed>(
      Feed{{model, use, threshold}, rows_for(model.layout, source), std::ssize(source.channels)}));
  return {.json = dump_json({{"handle", handle}, {"info", model_json(model)}})};
}

Reply push(Session& session, const Settings& arguments, const Tensors& arrays) {
  Feed& feed = session.held<Feed>(arguments.integer("handle"));
  const auto given = as_matrix<float>(tensor_named(arrays, "samples"));
  if (given.rows() != feed.channels) {
    throw Error(ErrorCode::mismatch, concat("The stream has ", counted(feed.channels, "channel"),
                                            ", but these samples have ", counted(given.rows(), "row"), "."));
  }
  const Signals samples = given(feed.rows, Eigen::placeholders::all);
  Answers answers = feed.live.push(samples, session.context());
  return {.json = dump_json(alarms_json(answers)),
          .arrays = {{"probabilities", to_tensor(std::move(answers.probabilities))}}};
}

Reply reset(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  session.held<Feed>(arguments.integer("handle")).live.reset();
  return {};
}

Reply play(Session& session, const Settings& arguments, const Tensors& arrays) {
  Model model = given_model(arrays);
  const Json info = model_json(model);
  const int handle = session.hold(std::make_shared<Playback>(
      std::move(model), session.select(arguments.child("data")),
      arguments.has("stride") ? std::optional<Index>(arguments.integer("stride")) : std::nullopt,
      arguments.has("threshold") ? std::optional(arguments.number("threshold")) : std::nullopt));
  return {.json = dump_json({{"handle", handle}, {"info", info}})};
}

Reply next(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  std::optional<Passage> passage = session.held<Playback>(arguments.integer("handle")).next(arguments.integer("count"));
  if (!passage) {
    return {};
  }
  return {.json = dump_json({{"file", passage->file},
                             {"firstId", passage->first_id},
                             {"fraction", passage->fraction},
                             {"alarms", alarms_json(passage->answers)}}),
          .arrays = {{"samples", to_tensor(std::move(passage->samples))},
                     {"truth", Tensor::of(std::vector<std::int32_t>(passage->truth.begin(), passage->truth.end()))},
                     {"probabilities", to_tensor(std::move(passage->answers.probabilities))}}};
}

/// From the first recording alone, and taking every network to be as slow as the first.
Reply estimate(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const std::vector<Variant> variants = Recipe(arguments.json().at("recipe")).variants();
  const Settings& recipe = variants.front().settings;
  const Settings model = recipe.child("model");
  Dataset data = session.select(recipe.child("data"));
  const std::shared_ptr<const Reader> reader = data.sources().empty() ? nullptr : data.open(*data.sources().front());
  if (detectors()[model].estimate == nullptr || !reader) {
    return {};
  }
  const Header marked = with_marks(recipe, reader->header(), session.context());
  const std::array headers{&marked};
  const std::vector<Channel> channels = chosen_channels(recipe, reader->header());
  const Layout layout{channel_names({.channels = channels}), channels.front().rate, read_targets(recipe, headers)};
  const Estimate one = detectors()[model].estimate(model, layout, session.context());
  const auto runs = std::ranges::count_if(variants, [](const Variant& variant) {
    return detectors()[variant.settings.child("model")].estimate != nullptr;
  });
  return {.json = dump_json({{"parameters", one.parameters},
                             {"bytes", one.bytes},
                             {"runs", runs},
                             {"seconds", one.seconds * static_cast<double>(runs)}})};
}

const Parameter handle{.name = "handle", .type = ValueType::integer};
const Parameter stride{.name = "stride", .type = ValueType::integer, .initial = "null", .min = 1, .max = 100'000};
const Parameter threshold{.name = "threshold", .initial = "null", .min = 0.001, .max = 0.999};

const bool registered =
    requests().add({.name = "detector/describe"}, describe) &&
    requests().add({.name = "detector/open",
                    .parameters = {{.name = "subject", .type = ValueType::text, .initial = "null"},
                                   {.name = "channels", .type = ValueType::texts, .initial = "null"},
                                   {.name = "rate", .initial = "null", .min = 0},
                                   stride,
                                   threshold}},
                   open) &&
    requests().add({.name = "detector/push", .parameters = {handle}}, push) &&
    requests().add({.name = "detector/reset", .parameters = {handle}}, reset) &&
    requests().add(
        {.name = "detector/play",
         .parameters = {{.name = "data", .type = ValueType::group, .initial = "{}", .fields = data_parameters()},
                        stride,
                        threshold}},
        play) &&
    requests().add({.name = "detector/next",
                    .parameters = {handle, {.name = "count", .type = ValueType::integer, .min = 1, .max = 1e8}}},
                   next) &&
    requests().add({.name = "detector/estimate", .parameters = {{.name = "recipe", .type = ValueType::object}}},
                   estimate);

}  // namespace
}  // namespace sulcus::detect
