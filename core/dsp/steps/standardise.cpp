#include <algorithm>
#include <cmath>

#include "dsp/selection.hpp"
#include "dsp/step.hpp"
#include "kernels/sums.hpp"

namespace sulcus {
namespace {

Recording standardise(const Recording& recording, const Settings& /*settings*/, const Context& context) {
  Recording result = without_samples(recording);
  result.samples.resizeLike(recording.samples);
  context.parallel_for(result.samples.cols() > 0 ? result.samples.rows() : 0, [&](Index row) {
    const std::span values = row_span(recording.samples, row);
    const double mean = mean_of(values);
    const double deviation = std::sqrt(mean_square_about(mean, values));
    const double scale = deviation > 0 ? 1 / deviation : 1;
    std::ranges::transform(values, row_span(result.samples, row).begin(),
                           [=](float value) { return static_cast<float>((value - mean) * scale); });
    result.header.channels[row].offset = 0;
    result.header.channels[row].unit = "SD";
  });
  return result;
}

const bool registered =
    steps().add({.name = "standardise",
                 .title = "Standardise each recording",
                 .help = "Gives each channel a mean of 0 and a standard deviation of 1 over the whole recording.",
                 .method = "Each channel was standardised by its mean and standard deviation over the recording.",
                 .adapts = true},
                standardise);

}  // namespace
}  // namespace sulcus
