#include "base/text.hpp"
#include "dsp/file_scope.hpp"
#include "dsp/ica/blinks.hpp"
#include "dsp/mixing.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording remove_blinks(const Recording& recording, const Settings& settings, const Context& context) {
  if (!can_see_blinks(recording.header)) {
    throw file_error(recording.header.name,
                     "has no EOG channel and no electrode above the eyes (such as Fp1) to tell blinks by. Choose the "
                     "components by hand.",
                     ErrorCode::mismatch, settings.key());
  }
  Recording result = prepare_for_ica(recording, settings, context);
  const Decomposition found = decompose(result, settings, context);
  const auto evidence = find_blinks(result, found, mixed(result.samples, found.filters, found.rows, context),
                                    settings.number("blinkThreshold"));
  std::vector<Index> blinks;
  for (Index component = 0; component < std::ssize(evidence); ++component) {
    if (evidence[component].likely) {
      blinks.push_back(component);
    }
  }
  result = blinks.empty() ? recording
                          : without_components(recording, found.rows, found.filters(blinks, Eigen::placeholders::all),
                                               found.patterns(blinks, Eigen::placeholders::all), context);
  result.header.warnings.push_back(
      concat("ICA removed ", blinks.size(), " of ", evidence.size(), " components as blinks",
             found.converged ? "." : ", but it did not converge. Try Picard, or fewer components."));
  return result;
}

Matrix read_weights(const std::vector<Settings>& components, std::string_view name, Index channels) {
  Matrix weights(std::ssize(components), channels);
  for (Index row = 0; row < weights.rows(); ++row) {
    const std::vector<double> values = components[row].numbers(name);
    if (std::ssize(values) != channels) {
      throw components[row].error(
          name, concat("There are ", values.size(), " weights for ", counted(channels, "channel"), "."),
          ErrorCode::bad_recipe);
    }
    weights.row(row) = Eigen::Map<const Vector>(values.data(), channels);
  }
  return weights;
}

/// The step holds the components themselves. Their numbers would come to mean others once an earlier step changed.
Recording remove_chosen(const Recording& recording, const Settings& settings, const Context& context) {
  const std::vector<Settings> components = settings.children("components");
  if (!applies_to(settings, recording.header) || components.empty()) {
    return recording;
  }
  const std::vector<Index> rows = pick_channels(recording.header, settings.texts("channels"), settings.key("channels"));
  return without_components(recording, rows, read_weights(components, "filter", std::ssize(rows)),
                            read_weights(components, "pattern", std::ssize(rows)), context);
}

const bool ica_registered = steps().add(
    {.name = "ica",
     .title = "Remove blinks with ICA",
     .help = "Splits each recording into independent components, and takes out those that look like blinks.",
     .method = "Each recording was split into up to {components} independent components ({method}), and spiky frontal "
               "ones that correlated with the eye channels by {blinkThreshold} or more were removed.",
     .citation = "Jung, Makeig, Humphries, Lee, McKeown, Iragui and Sejnowski (2000). Removing electroencephalographic "
                 "artifacts by blind source separation. Psychophysiology 37, 163–178.",
     .adapts = true,
     .parameters = ica_parameters()},
    remove_blinks);

const bool chosen_registered = steps().add(
    {.name = "remove-components",
     .title = "Remove chosen components",
     .help = "Takes out the independent components that you picked from one recording's ICA.",
     .method = "Independent components that were chosen by eye were removed[ from {file}].",
     .adapts = true,
     .parameters = {file_parameter(),
                    {.name = "channels",
                     .type = ValueType::channels,
                     .advanced = true,
                     .help = "The channels that the weights are for."},
                    {.name = "components",
                     .type = ValueType::groups,
                     .fields = {{.name = "name", .type = ValueType::text, .help = "What the component was called."},
                                {.name = "filter",
                                 .type = ValueType::numbers,
                                 .advanced = true,
                                 .help = "The weights that take its source from the channels."},
                                {.name = "pattern",
                                 .type = ValueType::numbers,
                                 .advanced = true,
                                 .help = "How much of its source each channel gets."}},
                     .advanced = true,
                     .help = "The components to remove."}}},
    remove_chosen);

}  // namespace
}  // namespace sulcus
