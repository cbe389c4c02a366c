#include "analysis/figures/signal_figure.hpp"

#include "dsp/step.hpp"

namespace sulcus {

std::vector<Parameter> figure_parameters(std::vector<Parameter> own) {
  const auto optional = [](std::string name, ValueType type, std::string help) {
    return Parameter{
        .name = std::move(name), .type = type, .initial = "null", .advanced = true, .help = std::move(help)};
  };
  own.insert(own.begin(), {.name = "channels",
                           .type = ValueType::channels,
                           .initial = "null",
                           .help = "The channels to show. Without any, all the EEG channels that the steps leave."});
  own.insert(own.end(), {optional("id", ValueType::text, "Starts the names of its blocks and metrics."),
                         optional("title", ValueType::text, "Starts the titles of its blocks."),
                         optional("subjects", ValueType::texts,
                                  "Shows only these subjects, or the first one if none of them is there."),
                         optional("runs", ValueType::texts, "Shows only these runs, if any of them is there."),
                         {.name = "allChannels",
                          .type = ValueType::flag,
                          .initial = "false",
                          .advanced = true,
                          .help = "Takes all EEG channels, even where a step chooses a few."},
                         {.name = "steps",
                          .type = ValueType::components,
                          .initial = "null",
                          .family = &steps(),
                          .advanced = true,
                          .help = "Steps of its own, in place of the recipe's."}});
  return own;
}

}  // namespace sulcus
