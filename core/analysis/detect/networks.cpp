#include "analysis/detect/network_learner.hpp"
#include "analysis/detect/network_plan.hpp"
#include "nn/stream.hpp"

namespace sulcus::detect {
namespace {

class NetworkStream : public RowStream {
 public:
  NetworkStream(const Tensors& tensors, NetworkPlan plan, Index stride)
      : plan_(std::move(plan)),
        timing_(plan_.timing(stride)),
        network_(nn::Network(plan_.architecture, tensors), timing_.hop / plan_.hop) {}

  [[nodiscard]] Timing timing() const override { return timing_; }
  [[nodiscard]] Index width() const override { return plan_.architecture.output().channels; }

  Matrix push(const SignalView& samples, const Context& context) override {
    const Signals frames = plan_.frames(samples, context);
    return frames.cols() == 0 ? Matrix(0, width()) : Matrix(network_.push(frames, context).cast<double>());
  }

  void reset() override {
    plan_.reset();
    network_.reset();
  }

 private:
  NetworkPlan plan_;
  Timing timing_;
  nn::Stream network_;
};

constexpr Detector network_detector{
    .window = [](const Settings& model,
                 const Layout& layout) { return NetworkPlan(model, layout).timing(1).first + 1; },
    .learn = learn_network,
    .stream = [](const Tensors& tensors, const Settings& model, const Layout& layout,
                 const Use& use) -> std::unique_ptr<RowStream> {
      return std::make_unique<NetworkStream>(tensors, NetworkPlan(model, layout), use.stride);
    },
    .estimate = estimate_training,
    .learning_share = 0.97};

Parameter count(std::string name, std::string initial, double least, bool advanced, std::string help) {
  return {.name = std::move(name),
          .type = ValueType::integer,
          .initial = std::move(initial),
          .min = least,
          .max = 1e7,
          .advanced = advanced,
          .help = std::move(help)};
}

std::vector<Parameter> with_training(std::vector<Parameter> own) {
  own.insert(own.end(),
             {{.name = "network",
               .type = ValueType::component,
               .initial = R"({"type": "resnet", "widths": [16, 32, 16]})",
               .family = &nn::networks(),
               .help = "The layers."},
              count("steps", "2000", 1, false, "How many batches it learns from."),
              count("batch", "64", 2, false, "The windows in a batch."),
              {.name = "learningRate", .initial = "0.001", .min = 0, .help = "The size of Adam's steps."},
              {.name = "balanced",
               .type = ValueType::flag,
               .initial = "false",
               .help = "Draws each pattern of labels equally often, “no event” among them."},
              {.name = "l2", .initial = "5e-6", .min = 0, .advanced = true, .help = "Pulls the weights towards zero."},
              count("warmUp", "0", 0, true, "The steps over which the learning rate rises from zero."),
              {.name = "decay",
               .type = ValueType::flag,
               .initial = "false",
               .advanced = true,
               .help = "Lets the learning rate fall to zero along half a cosine."},
              count("validateEvery", "100", 1, true, "The steps between two points of the curves."),
              count("validationWindows", "4096", 1, true, "The most windows that a validation scores."),
              {.name = "keepBy",
               .type = ValueType::choice,
               .initial = R"("loss")",
               .choices = {"loss", "auc"},
               .advanced = true,
               .help = "The weights with the best such validation score are kept; without validation, the last."},
              stride_parameter("1")});
  return own;
}

const std::string training_method =
    " It took {steps} Adam steps of {batch} windows on binary cross-entropy, at a rate of {learningRate} with L2 of "
    "{l2}[{decay} and cosine decay][{balanced}, drawing each pattern of labels equally often]. Where there was "
    "validation, the weights with its best {keepBy} were kept.";

const bool raw_registered =
    detectors().add({.name = "network",
                     .title = "Network",
                     .help = "A convolutional network on the newest samples, as they are.",
                     .method = "One network for all subjects read the last {window} samples." + training_method,
                     .parameters = with_training({count("window", "64", 1, false, "The samples that it sees.")})},
                    network_detector);

const bool bands_registered = detectors().add(
    {.name = "band-network",
     .title = "Network on running-standardised bands",
     .help = "A small network on each channel's slow wave and band amplitudes, at a low frame rate.",
     .method =
         "Causal filters gave each channel's slow wave[, and its amplitude in {bands} Hz,] about {frameRate} times "
         "a second, each standardised by its own last {memory} s. One network for all subjects read the last "
         "{window} such frames." +
         training_method,
     .adapts = true,
     .parameters = with_training({count("window", "48", 1, false, "The frames that it sees."),
                                  {.name = "frameRate",
                                   .initial = "25",
                                   .unit = "Hz",
                                   .min = 1,
                                   .help = "The least number of frames a second."},
                                  {.name = "bands",
                                   .type = ValueType::intervals,
                                   .initial = "[[8, 30]]",
                                   .unit = "Hz",
                                   .min = 0.1,
                                   .help = "The bands whose amplitude it gets."},
                                  {.name = "memory",
                                   .initial = "20",
                                   .unit = "s",
                                   .min = 0.1,
                                   .advanced = true,
                                   .help = "How far back the running mean and deviation reach."}})},
    network_detector);

}  // namespace
}  // namespace sulcus::detect
