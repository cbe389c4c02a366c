#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "base/text.hpp"
#include "sim/layout.hpp"

namespace sulcus {
namespace {

SimulationSize size_from(const Settings& arguments, const SimulatedLayout& layout) {
  const SimulationSize& usual = arguments.flag("full") ? layout.full : layout.small;
  const auto chosen = [&](const char* name, int otherwise) {
    return arguments.has(name) ? arguments.integer(name) : otherwise;
  };
  const SimulationSize size{chosen("subjects", usual.subjects), chosen("runs", usual.runs),
                            chosen("trials", usual.trials)};
  if (size.runs > 1 && !layout.has_runs) {
    throw arguments.error("runs", "This layout has one file for each subject, and no runs.", ErrorCode::bad_recipe);
  }
  return size;
}

/// The files of one recording, by path, and how many recordings there are.
Reply simulate(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const std::string name = arguments.child("layout").type();
  const SimulatedLayout& layout = simulated_layouts()[name];
  const SimulationSize size = size_from(arguments, layout);
  const int subject = (arguments.integer("recording") / size.runs) + 1;
  const int run = (arguments.integer("recording") % size.runs) + 1;
  const Random own = Random(arguments.integer("seed")).fork(subject);
  const Sitting sitting{subject, run, size.trials, arguments.flag("full"), own.fork("traits"), own.fork(run)};

  Reply reply{.json = to_text(size.subjects * size.runs)};
  for (SimulatedFile& file : layout.write(sitting, session.context())) {
    reply.arrays[concat("simulated/", name, "/", file.path)] = Tensor::of(std::move(file.bytes));
  }
  return reply;
}

Parameter count_parameter(const char* name, int most) {
  return {.name = name, .type = ValueType::integer, .initial = "null", .min = 1, .max = 1.0 * most};
}

const bool registered =
    requests().add({.name = "simulate",
                    .parameters = {{.name = "layout", .type = ValueType::component, .family = &simulated_layouts()},
                                   {.name = "full", .type = ValueType::flag, .initial = "false"},
                                   count_parameter("subjects", 999),
                                   count_parameter("runs", 99),
                                   count_parameter("trials", 200),
                                   {.name = "seed", .type = ValueType::integer, .initial = "0", .min = 0},
                                   {.name = "recording", .type = ValueType::integer, .min = 0}}},
                   simulate);

}  // namespace
}  // namespace sulcus
