#include "nn/architecture.hpp"

namespace sulcus::nn {

namespace {

constexpr double widest = 8192;
constexpr double longest = 4096;

Parameter count(std::string name, std::string initial, double most, std::string help) {
  return {.name = std::move(name),
          .type = ValueType::integer,
          .initial = std::move(initial),
          .min = 1,
          .max = most,
          .help = std::move(help)};
}

Parameter dropout_rate(std::string name, std::string initial) {
  return {.name = std::move(name),
          .initial = std::move(initial),
          .min = 0,
          .max = 0.95,
          .help = "The share of values that each training step sets to zero."};
}

Parameter width() { return count("width", "", widest, "How many channels come out."); }

Parameter padding(std::string initial) {
  return {.name = "padding",
          .type = ValueType::choice,
          .initial = std::move(initial),
          .choices = {"centred", "causal", "none"},
          .help = "Where the window is extended: on both sides, before it, or nowhere."};
}

Padding padding_of(const Settings& layer) {
  const std::string name = layer.text("padding");
  if (name == "none") {
    return Padding::none;
  }
  return name == "causal" ? Padding::causal : Padding::centred;
}

std::vector<Parameter> convolution_parameters() {
  return {width(), count("kernel", "3", longest, "How many steps it reads."),
          count("stride", "1", longest, "It gives one step for this many."),
          count("dilation", "1", longest, "How far apart the steps lie that it reads."), padding(R"("centred")")};
}

Convolution convolution_of(const Settings& layer) {
  return {layer.integer("width"), layer.integer("kernel"), layer.integer("stride"), layer.integer("dilation"),
          padding_of(layer)};
}

std::vector<Parameter> pool_parameters() {
  return {count("size", "2", longest, "How many steps it reads."),
          count("stride", "null", longest, "It gives one step for this many; its size unless set."),
          padding(R"("none")")};
}

template <void (Architecture::*Add)(Index, Index, Padding)>
void add_pool(Architecture& network, const Settings& layer) {
  (network.*Add)(layer.integer("size"), layer.integer(layer.has("stride") ? "stride" : "size"), padding_of(layer));
}

template <void (Architecture::*Add)()>
void add_plain(Architecture& network, const Settings& /*layer*/) {
  (network.*Add)();
}

Registry<Design> describe_layers() {
  Registry<Design> layers("layer");
  const auto add = [&](const char* name, const char* title, const char* help, Design design,
                       std::vector<Parameter> parameters = {}) {
    layers.add({.name = name, .title = title, .help = help, .parameters = std::move(parameters)}, design);
  };
  add(
      "convolution", "Convolution", "Filters and mixes the channels, without a bias.",
      [](Architecture& network, const Settings& layer) { network.convolution(convolution_of(layer)); },
      convolution_parameters());
  add(
      "residual", "Residual block", "Two convolutions with batch norm and ReLU, added to the block's input.",
      [](Architecture& network, const Settings& layer) { network.residual(convolution_of(layer)); },
      convolution_parameters());
  add("linear", "Linear", "Mixes the channels of each step, or after flatten those of all steps.",
      [](Architecture& network, const Settings& layer) { network.linear(layer.integer("width")); }, {width()});
  add("batch-norm", "Batch norm", "Standardises each channel, and learns its scale and offset.",
      [](Architecture& network, const Settings& /*layer*/) { network.batch_norm(); });
  add("dropout", "Dropout", "Sets values to zero at random while training.",
      [](Architecture& network, const Settings& layer) { network.dropout(layer.number("rate")); },
      {dropout_rate("rate", "0.5")});
  add("average-pool", "Average pooling", "The mean of neighbouring steps.", add_pool<&Architecture::average_pool>,
      pool_parameters());
  add("max-pool", "Max pooling", "The largest of neighbouring steps.", add_pool<&Architecture::max_pool>,
      pool_parameters());
  add("relu", "ReLU", "Sets negative values to zero.", add_plain<&Architecture::relu>);
  add("square", "Square", "Squares each value.", add_plain<&Architecture::square>);
  add("log", "Logarithm", "After square and average pooling it gives log power.", add_plain<&Architecture::log>);
  add("flatten", "Flatten", "Lets the next linear layer read all steps.", add_plain<&Architecture::flatten>);
  add("last-step", "Last step", "Keeps the newest step alone.", add_plain<&Architecture::last_step>);
  return layers;
}

const Registry<Design>& layers() {
  static const Registry<Design> registry = describe_layers();
  return registry;
}

void design_sequential(Architecture& network, const Settings& settings) {
  for (const Settings& layer : settings.children("layers")) {
    layers()[layer](network, layer);
  }
}

void design_resnet(Architecture& network, const Settings& settings) {
  if (const int average = settings.integer("average"); average > 1) {
    network.average_pool(average, average);
  }
  for (const int width : settings.integers("widths")) {
    network.residual({.width = width});
  }
  network.flatten();
  network.dropout(settings.number("dropout"));
}

const bool sequential_registered = networks().add(
    {.name = "sequential",
     .title = "Layer by layer",
     .help = "Any list of layers. A linear layer to the outputs follows them.",
     .method = "The network was the sequence of layers that the recipe lists, and a linear layer.",
     .parameters =
         {{.name = "layers", .type = ValueType::components, .family = &layers(), .help = "In order, from the input."}}},
    design_sequential);

const bool resnet_registered = networks().add(
    {.name = "resnet",
     .title = "Residual network",
     .help = "Residual blocks of three-tap convolutions, and a linear layer over the whole window.",
     .method = "The network had residual blocks of {widths} channels, dropout of {dropout} and a linear layer over all "
               "steps.",
     .citation = "He, Zhang, Ren and Sun (2016). Deep residual learning for image recognition. CVPR, 770–778.",
     .parameters = {{.name = "widths",
                     .type = ValueType::integers,
                     .initial = "[16, 32, 16]",
                     .min = 1,
                     .max = widest,
                     .help = "The channels of each block."},
                    dropout_rate("dropout", "0"),
                    count("average", "1", longest,
                          "This many neighbouring samples are averaged first; 2 is half resolution.")}},
    design_resnet);

}  // namespace

Architecture design_network(const Settings& network, Shape input, Index outputs) {
  Architecture architecture(input);
  networks()[network](architecture, network);
  architecture.linear(outputs);
  return architecture;
}

}  // namespace sulcus::nn
