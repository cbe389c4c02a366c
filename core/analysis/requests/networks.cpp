#include <nlohmann/json.hpp>

#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "nn/predictor.hpp"
#include "nn/stream.hpp"
#include "nn/trainer.hpp"

// Networks on a caller's own arrays, without a recipe.
namespace sulcus {
namespace {

nn::Architecture architecture_of(const Settings& arguments) {
  return nn::design_network(arguments.child("network"), {arguments.integer("channels"), arguments.integer("samples")},
                            arguments.integer("outputs"));
}

nn::TrainingOptions options_of(const Settings& arguments) {
  nn::TrainingOptions options{
      .batch = arguments.integer("batch"),
      .loss = arguments.text("loss") == "cross-entropy" ? nn::Loss::cross_entropy : nn::Loss::binary_cross_entropy,
      .learning_rate = arguments.number("learningRate"),
      .l2 = arguments.number("l2"),
      .warm_up = arguments.integer("warmUp"),
      .decay_steps = arguments.integer("decaySteps")};
  if (arguments.has("memoryBudget")) {
    options.memory_budget = arguments.number("memoryBudget");
  }
  return options;
}

template <class Object, class... Arguments>
Reply hold_new(Session& session, Arguments&&... arguments) {
  return {.json = std::to_string(session.hold(std::make_shared<Object>(std::forward<Arguments>(arguments)...)))};
}

std::span<const float> floats(const Tensors& arrays, const std::string& name) {
  return tensor_named(arrays, name).values<float>();
}

Reply size(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  const nn::Architecture architecture = architecture_of(arguments);
  return {.json = dump_json({{"parameters", architecture.parameter_count()},
                             {"outputSteps", architecture.output().length},
                             {"flops", architecture.flops()},
                             {"trainingBytes", nn::training_memory(architecture, options_of(arguments))}})};
}

Reply initialise(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  return {.arrays = nn::Network(architecture_of(arguments), Random(arguments.integer("seed"))).save()};
}

Reply open_trainer(Session& session, const Settings& arguments, const Tensors& weights) {
  const auto trainer = std::make_shared<nn::Trainer>(nn::Network(architecture_of(arguments), weights),
                                                     options_of(arguments), Random(arguments.integer("seed")));
  if (weights.contains("optimizer.step")) {
    trainer->load(weights);
  }
  return {.json = std::to_string(session.hold(trainer))};
}

Reply step(Session& session, const Settings& arguments, const Tensors& arrays) {
  auto& trainer = session.held<nn::Trainer>(arguments.integer("handle"));
  return {.json = dump_json(trainer.step(floats(arrays, "windows"), floats(arrays, "targets"), session.context()))};
}

Reply save(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  return {.arrays = session.held<nn::Trainer>(arguments.integer("handle")).save()};
}

Reply open_predictor(Session& session, const Settings& arguments, const Tensors& weights) {
  return hold_new<nn::Predictor>(session, nn::Network(architecture_of(arguments), weights));
}

Reply predict(Session& session, const Settings& arguments, const Tensors& arrays) {
  auto& predictor = session.held<nn::Predictor>(arguments.integer("handle"));
  return {.arrays = {{"logits", to_tensor(predictor.logits(floats(arrays, "windows"), session.context()))}}};
}

Reply open_stream(Session& session, const Settings& arguments, const Tensors& weights) {
  return hold_new<nn::Stream>(session, nn::Network(architecture_of(arguments), weights), arguments.integer("hop"));
}

Reply push(Session& session, const Settings& arguments, const Tensors& arrays) {
  auto& stream = session.held<nn::Stream>(arguments.integer("handle"));
  return {.arrays = {{"logits",
                      to_tensor(stream.push(as_matrix<float>(tensor_named(arrays, "samples")), session.context()))}}};
}

Parameter count(std::string name, std::string initial = {}, double least = 1) {
  return {
      .name = std::move(name), .type = ValueType::integer, .initial = std::move(initial), .min = least, .max = 1 << 24};
}

Parameter seed() { return {.name = "seed", .type = ValueType::integer, .initial = "0", .min = 0}; }

Spec on_network(std::string name, std::vector<Parameter> more = {}) {
  more.insert(more.end(), {{.name = "network", .type = ValueType::component, .family = &nn::networks()},
                           count("channels"),
                           count("samples"),
                           count("outputs")});
  return {.name = std::move(name), .parameters = std::move(more)};
}

Spec on_training(std::string name) {
  return on_network(std::move(name), {count("batch", "32"),
                                      {.name = "loss",
                                       .type = ValueType::choice,
                                       .initial = R"("binary-cross-entropy")",
                                       .choices = {"binary-cross-entropy", "cross-entropy"}},
                                      {.name = "learningRate", .initial = "0.001", .min = 0},
                                      {.name = "l2", .initial = "0", .min = 0},
                                      count("warmUp", "0", 0),
                                      count("decaySteps", "0", 0),
                                      {.name = "memoryBudget", .initial = "null", .min = 0},
                                      seed()});
}

Spec on_handle(std::string name) {
  return {.name = std::move(name), .parameters = {{.name = "handle", .type = ValueType::integer}}};
}

const bool registered = requests().add(on_training("network/size"), size) &&
                        requests().add(on_network("network/initialise", {seed()}), initialise) &&
                        requests().add(on_training("network/trainer"), open_trainer) &&
                        requests().add(on_handle("network/step"), step) &&
                        requests().add(on_handle("network/save"), save) &&
                        requests().add(on_network("network/predictor"), open_predictor) &&
                        requests().add(on_handle("network/predict"), predict) &&
                        requests().add(on_network("network/stream", {count("hop", "1")}), open_stream) &&
                        requests().add(on_handle("network/push"), push);

}  // namespace
}  // namespace sulcus
