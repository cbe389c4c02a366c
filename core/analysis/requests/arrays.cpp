#include <algorithm>
#include <nlohmann/json.hpp>

#include "analysis/request.hpp"
#include "analysis/requests/signal.hpp"
#include "analysis/session.hpp"
#include "base/text.hpp"
#include "dsp/extractor.hpp"
#include "ml/classifier.hpp"
#include "ml/metrics.hpp"

// Steps, features and classifiers on a caller's own arrays, without files.
namespace sulcus {
namespace {

Reply process(Session& session, const Settings& arguments, Tensors& arrays) {
  Recording recording = signal_from(session, arguments, arrays);
  for (Index row = 0; row < recording.samples.rows(); ++row) {
    if (const double offset = recording.header.channels[row].offset; offset != 0) {
      recording.samples.row(row).array() += static_cast<float>(offset);
    }
  }
  Json json{
      {"rate", recording.rate}, {"channels", channel_names(recording.header)}, {"warnings", recording.header.warnings}};
  if (recording.epochs) {
    json["epochLength"] = recording.epochs->length;
    json["labels"] = Json::array();
    for (const Epoch& epoch : recording.epochs->items) {
      json["labels"].push_back(epoch.label);
    }
  }
  return {.json = dump_json(json), .arrays = {{"samples", to_tensor(std::move(recording.samples))}}};
}

Reply extract(Session& session, const Settings& arguments, Tensors& arrays) {
  const Recording epochs = signal_from(session, arguments, arrays);
  epochs_of(epochs, "epochLength");
  Reply reply;
  for (Features& features : extract_features(epochs, arguments.children("features"), session.context())) {
    reply.arrays.emplace(to_text(reply.arrays.size()), to_tensor(std::move(features.values)));
  }
  return reply;
}

Features rows_from(const Settings& arguments, Tensors& arrays, const std::string& name) {
  return {.values = take_matrix<double>(arrays, name),
          .columns = {.covariance_order = arguments.integer("covarianceOrder")}};
}

Reply classify(Session& session, const Settings& arguments, Tensors& arrays) {
  // Some models hold a number for each pair of classes.
  constexpr int most_labels = 10'000;
  Features rows = rows_from(arguments, arrays, "training");
  const Features test = rows_from(arguments, arrays, "test");
  const auto labels = tensor_named(arrays, "labels").values<std::int32_t>();
  if (labels.empty() || std::ssize(labels) != rows.values.rows() || test.values.cols() != rows.values.cols()) {
    throw Error(ErrorCode::mismatch, "Each training row needs one label, and the test rows need the same columns.");
  }
  const auto [lowest, highest] = std::ranges::minmax(labels);
  if (lowest < 0 || highest >= most_labels || lowest == highest) {
    throw Error(ErrorCode::mismatch,
                concat("Labels count from 0 and stay below ", most_labels, ", and there must be two or more."));
  }
  const TrainingSet training(std::move(rows), {labels.begin(), labels.end()}, highest + 1);
  const Settings settings = arguments.child("model");
  const auto model =
      classifiers()[settings].fit(training, settings, Random(arguments.integer("seed")), session.context());
  Matrix scores = model->scores(test, session.context());
  std::vector<int> predicted = predictions(scores);
  return {.arrays = {{"scores", to_tensor(std::move(scores))}, {"labels", Tensor::of(std::move(predicted))}}};
}

const bool registered =
    requests().add({.name = "arrays/process", .parameters = signal_arguments()}, process) &&
    requests().add({.name = "arrays/extract",
                    .parameters = signal_arguments(
                        {{.name = "features", .type = ValueType::components, .family = &extractors()}})},
                   extract) &&
    requests().add({.name = "arrays/classify",
                    .parameters = {{.name = "model", .type = ValueType::component, .family = &classifiers()},
                                   {.name = "seed", .type = ValueType::integer, .initial = "0", .min = 0},
                                   {.name = "covarianceOrder", .type = ValueType::integer, .initial = "0", .min = 0}}},
                   classify);

}  // namespace
}  // namespace sulcus
