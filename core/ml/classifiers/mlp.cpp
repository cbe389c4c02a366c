#include <algorithm>
#include <numeric>

#include "ml/classifier.hpp"
#include "ml/model_support.hpp"
#include "nn/predictor.hpp"
#include "nn/trainer.hpp"

namespace sulcus {
namespace {

std::span<const float> values_of(const RowMajor<float>& rows, Index count) {
  return {rows.data(), static_cast<std::size_t>(count * rows.cols())};
}

/// A row is a window of one sample, with a channel for each feature.
nn::Architecture architecture_of(const Settings& settings, Index features, Index classes) {
  constexpr float keras_epsilon = 1e-3F;
  nn::Architecture architecture({.channels = features, .length = 1});
  for (const int width : settings.integers("layers")) {
    architecture.linear(width);
    if (settings.flag("batchNorm")) {
      architecture.batch_norm(keras_epsilon);
    }
    architecture.relu();
    architecture.dropout(settings.number("dropout"));
  }
  architecture.linear(classes);
  return architecture;
}

/// As Keras's "uniform" dense layers start: weights within ±0.05, and no bias.
nn::Network initial_network(const nn::Architecture& architecture, Random random) {
  Tensors tensors = nn::Network(architecture, random).save();
  for (const nn::Node& node : architecture.nodes()) {
    if (node.linear) {
      RowMajor<float> weights(node.output.channels, node.input.channels);
      std::generate_n(weights.data(), weights.size(), [&] { return static_cast<float>(random.uniform(-0.05, 0.05)); });
      tensors[node.name + ".weight"] = to_tensor(std::move(weights));
      tensors[node.name + ".bias"] = Tensor::of(std::vector<float>(node.output.channels));
    }
  }
  return {architecture, tensors};
}

class Perceptron : public Model {
 public:
  explicit Perceptron(nn::Network network) : network_(std::move(network)) {}

  [[nodiscard]] Matrix scores(const Features& rows, const Context& context) const override {
    require_scorable(rows, network_.architecture().input().channels);
    const RowMajor<float> values = rows.values.cast<float>();
    Matrix logits = nn::Predictor(network_).logits(values_of(values, values.rows()), context).cast<double>();
    softmax_rows(logits);
    return logits;
  }

  [[nodiscard]] Tensors save() const override {
    Tensors tensors = network_.save();
    tensors["features"] = integer_tensor(network_.architecture().input().channels);
    tensors["classes"] = integer_tensor(network_.architecture().output().channels);
    return tensors;
  }

 private:
  nn::Network network_;
};

std::unique_ptr<Model> fit_perceptron(const TrainingSet& training, const Settings& settings, Random random,
                                      const Context& context) {
  require_learnable(training);
  const RowMajor<float> rows = training.values().cast<float>();
  const Index batch = std::min<Index>(settings.integer("batch"), rows.rows());
  // The gradient of λ Σ w² is 2 λ w.
  const nn::TrainingOptions options{.batch = batch,
                                    .loss = nn::Loss::cross_entropy,
                                    .learning_rate = settings.number("learningRate"),
                                    .l2 = 2 * settings.number("l2"),
                                    .l2_hidden_only = true};
  const nn::Architecture architecture = architecture_of(settings, rows.cols(), training.classes());
  nn::Trainer trainer(initial_network(architecture, random.fork("weights")), options, random.fork("dropout"));

  std::vector<Index> order(rows.rows());
  std::iota(order.begin(), order.end(), 0);
  RowMajor<float> inputs(batch, rows.cols());
  RowMajor<float> targets(batch, training.classes());
  for (int epochs_left = settings.integer("epochs"); epochs_left > 0; --epochs_left) {
    random.shuffle(order);
    for (Index first = 0; first < rows.rows(); first += batch) {
      const Index count = std::min(batch, rows.rows() - first);
      targets.setZero();
      for (Index row = 0; row < count; ++row) {
        inputs.row(row) = rows.row(order[first + row]);
        targets(row, training.labels()[order[first + row]]) = 1;
      }
      trainer.step(values_of(inputs, count), values_of(targets, count), context);
    }
  }
  // Running averages lag behind the weights, which costs many points after a short training.
  nn::Network network = trainer.network();
  nn::calibrate(network, values_of(rows, rows.rows()), context);
  return std::make_unique<Perceptron>(std::move(network));
}

std::unique_ptr<Model> load_perceptron(const Tensors& tensors, const Settings& settings) {
  const int features = saved_integer(tensors, "features", 1, 1 << 24);
  const int classes = saved_integer(tensors, "classes", 1, most_classes);
  return std::make_unique<Perceptron>(nn::Network(architecture_of(settings, features, classes), tensors));
}

const bool registered = classifiers().add(
    {.name = "mlp",
     .title = "Multilayer perceptron",
     .help = "A small neural network of dense layers. It needs scaled features.",
     .method = "Rows were classified by a multilayer perceptron (hidden layers of {layers} units, dropout {dropout}, "
               "L2 {l2}), "
               "trained with Adam at a rate of {learningRate} for {epochs} epochs in batches of {batch}.",
     .parameters =
         {{.name = "layers",
           .type = ValueType::integers,
           .initial = "[106]",
           .min = 1,
           .max = 8192,
           .help = "The units of each hidden layer."},
          {.name = "epochs",
           .type = ValueType::integer,
           .initial = "100",
           .min = 1,
           .max = 100'000,
           .help = "How often training goes through all rows."},
          {.name = "learningRate", .initial = "0.001", .min = 1e-8, .max = 1, .help = "Adam's step size."},
          {.name = "batchNorm", .type = ValueType::flag, .initial = "true", .help = "Standardises each hidden unit."},
          {.name = "dropout",
           .initial = "0",
           .min = 0,
           .max = 0.95,
           .help = "The share of hidden units that each training step sets to zero."},
          {.name = "l2",
           .initial = "0",
           .min = 0,
           .max = 1000,
           .help = "Adds this times the sum of the squared hidden weights to the loss."},
          {.name = "batch",
           .type = ValueType::integer,
           .initial = "100",
           .min = 1,
           .advanced = true,
           .help = "The rows of one training step."}}},
    {.fit = fit_perceptron, .load = load_perceptron, .cost = 300});

}  // namespace
}  // namespace sulcus
