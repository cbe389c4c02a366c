#include "analysis/recipe.hpp"
#include "analysis/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Parameter prose(std::string name, std::string help) {
  return {
      .name = std::move(name), .type = ValueType::text, .initial = R"("")", .advanced = true, .help = std::move(help)};
}

Parameter overrides() {
  return {.name = "overrides",
          .type = ValueType::groups,
          .initial = "[]",
          .fields = {{.name = "when",
                      .type = ValueType::texts,
                      .initial = "[]",
                      .help = "Names that a variant must all have."},
                     {.name = "channelCount",
                      .type = ValueType::integer,
                      .initial = "null",
                      .min = 1,
                      .help = "Only for data with this many channels."},
                     {.name = "set", .type = ValueType::object, .help = "Values by dotted path."}},
          .advanced = true,
          .help = "Further changes for some of the variants, made in order."};
}

}  // namespace

const std::vector<Parameter>& common_parameters() {
  static const std::vector<Parameter> parameters{
      {.name = "format",
       .type = ValueType::integer,
       .min = 1,
       .max = recipe_format,
       .advanced = true,
       .help = "The version of the recipe format, which is 1."},
      {.name = "kind", .type = ValueType::text, .advanced = true, .help = "The kind of analysis."},
      prose("name", "A short name, such as motor-imagery/original."),
      prose("title", "The report's title."),
      prose("question", "What the analysis asks, in a sentence."),
      {.name = "about",
       .type = ValueType::groups,
       .initial = "[]",
       .fields = {prose("title", "A heading."), prose("text", "A paragraph.")},
       .advanced = true,
       .help = "Paragraphs on the study: what it proves, whom it credits, and where it differs from the source."},
      {.name = "seed",
       .type = ValueType::integer,
       .initial = "0",
       .min = 0,
       .advanced = true,
       .help = "Starts every random stream."},
      {.name = "data",
       .type = ValueType::group,
       .initial = "{}",
       .fields = data_parameters(),
       .help = "Which recordings to take."},
      {.name = "steps",
       .type = ValueType::components,
       .initial = "[]",
       .family = &steps(),
       .help = "What is done to each recording, in order."},
      {.name = "variants",
       .type = ValueType::object,
       .initial = "{}",
       .advanced = true,
       .help = "The sweep: for each axis, the changes that each named option makes, by dotted path."},
      overrides(),
      {.name = "only",
       .type = ValueType::texts,
       .initial = "[]",
       .advanced = true,
       .help = "Keeps the variants that have all these names; of names from one axis, any."}};
  return parameters;
}

}  // namespace sulcus
