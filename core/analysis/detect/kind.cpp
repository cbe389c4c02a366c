#include "analysis/detect/detector.hpp"
#include "analysis/detect/job.hpp"
#include "analysis/detect/split.hpp"

namespace sulcus::detect {
namespace {

const bool registered = kinds().add(
    {.name = "detect",
     .title = "Detect events",
     .help = "Says at each sample, from the past alone, which events are under way.",
     .method = "Each window was labelled by its newest sample, and none crossed a gap. Test recordings were streamed "
               "through the model, which was scored about every {stride} samples from its first full window on.",
     .parameters = {targets_parameter(),
                    {.name = "model",
                     .type = ValueType::component,
                     .initial = R"("waves-and-power")",
                     .family = &detectors(),
                     .help = "What learns to detect."},
                    split_parameter(),
                    {.name = "threshold",
                     .initial = "0.3",
                     .min = 0.001,
                     .max = 0.999,
                     .help = "The probability at which an alarm is raised."},
                    {.name = "tolerance",
                     .initial = "0.15",
                     .unit = "s",
                     .min = 0,
                     .max = 60,
                     .advanced = true,
                     .help = "How long before or after an event an alarm still hits it."},
                    {.name = "stride",
                     .type = ValueType::integer,
                     .initial = "16",
                     .unit = "samples",
                     .min = 1,
                     .max = 100'000,
                     .advanced = true,
                     .help = "The distance between test windows."},
                    {.name = "auc",
                     .type = ValueType::choice,
                     .initial = R"("pooled")",
                     .choices = {"pooled", "by-subject"},
                     .advanced = true,
                     .help = "Whether the AUC is of all subjects' windows together, or the mean of each one's."},
                    {.name = "reliance",
                     .type = ValueType::flag,
                     .initial = "true",
                     .advanced = true,
                     .help = "Maps the channels that the model relies on."},
                    {.name = "search",
                     .type = ValueType::text,
                     .initial = "null",
                     .advanced = true,
                     .help = "An axis of the variants, whose best option is chosen by the validation AUC."}}},
    start_job);

}  // namespace
}  // namespace sulcus::detect
