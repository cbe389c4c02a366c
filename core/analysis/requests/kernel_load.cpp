#include <algorithm>
#include <array>

#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "kernels/load.hpp"

namespace sulcus {
namespace {

const std::vector<std::string> load_names{"product", "tiled32", "tiled64", "biquads", "fft", "peak"};
constexpr std::array loads{run_product_load, run_tiled_load<float>, run_tiled_load<double>,
                           run_biquad_load,  run_fft_load,          run_peak_load};

/// Runs a load on each thread, and answers with the number of operations.
Reply run_load(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const auto load = loads.at(std::ranges::find(load_names, arguments.text("work")) - load_names.begin());
  const Context& context = session.context();
  std::vector<float> results(context.threads());
  context.parallel_for(context.threads(), [&](Index thread) { results[thread] = load(); });
  return {.json = std::to_string(load_flops * context.threads()),
          .arrays = {{"results", Tensor::of(std::move(results))}}};
}

const bool registered = requests().add(
    {.name = "kernel/load", .parameters = {{.name = "work", .type = ValueType::choice, .choices = load_names}}},
    run_load);

}  // namespace
}  // namespace sulcus
