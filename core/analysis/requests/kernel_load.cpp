#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "kernels/load.hpp"

namespace sulcus {
namespace {

/// Runs a load on each thread, and answers with the number of operations.
Reply run_load(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const auto load = arguments.text("work") == "peak" ? run_peak_load : run_product_load;
  const Context& context = session.context();
  std::vector<float> results(context.threads());
  context.parallel_for(context.threads(), [&](Index thread) { results[thread] = load(); });
  return {.json = std::to_string(load_flops * context.threads()),
          .arrays = {{"results", Tensor::of(std::move(results))}}};
}

const bool registered =
    requests().add({.name = "kernel/load",
                    .parameters = {{.name = "work", .type = ValueType::choice, .choices = {"product", "peak"}}}},
                   run_load);

}  // namespace
}  // namespace sulcus
