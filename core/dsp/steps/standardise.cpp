#include <cmath>

#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

Recording standardise(const Recording& recording, const Settings& /*settings*/, const Context& context) {
  Recording result = without_samples(recording);
  result.samples.resizeLike(recording.samples);
  context.parallel_for(result.samples.cols() > 0 ? result.samples.rows() : 0, [&](Index row) {
    Eigen::ArrayXd values = recording.samples.row(row).cast<double>();
    values -= values.mean();
    const double deviation = std::sqrt(values.square().mean());
    result.samples.row(row) = (values * (deviation > 0 ? 1 / deviation : 1)).cast<float>();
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
