#include "dsp/ica/blinks.hpp"

#include <algorithm>
#include <cmath>

#include "dsp/bad_stretches.hpp"

namespace sulcus {
namespace {

/// A Gaussian signal has 3.
constexpr double least_kurtosis = 4;
/// How far towards the nose an electrode lies: Fp1 at 0.90, AF3 at 0.80, AF7 at 0.77, F3 at 0.57.
constexpr double forehead = 0.7;

bool is_above_eyes(const Channel& channel) {
  return channel.type == ChannelType::eeg && !channel.bad && channel.position && (*channel.position)[1] > forehead;
}

bool is_eog(const Channel& channel) { return channel.type == ChannelType::eog && !channel.bad; }

/// The good samples, with a mean of 0 and a length of 1.
Eigen::ArrayXf shape_of(const Eigen::Ref<const Eigen::RowVectorXf>& signal, std::span<const Stretch> parts) {
  Eigen::VectorXf shape(signal.size());
  Index count = 0;
  for (const Stretch& part : parts) {
    shape.segment(count, part.count) = signal.segment(part.first, part.count);
    count += part.count;
  }
  shape.conservativeResize(count);
  shape.array() -= shape.mean();
  return shape.normalized();
}

std::vector<Eigen::ArrayXf> eye_signals(const Recording& recording, std::span<const Stretch> parts) {
  std::vector<Eigen::ArrayXf> signals;
  Eigen::RowVectorXf frontal = Eigen::RowVectorXf::Zero(recording.samples.cols());
  for (Index row = 0; row < recording.samples.rows(); ++row) {
    if (is_eog(recording.header.channels[row])) {
      signals.push_back(shape_of(recording.samples.row(row), parts));
    } else if (is_above_eyes(recording.header.channels[row])) {
      frontal += recording.samples.row(row);
    }
  }
  signals.push_back(shape_of(frontal, parts));
  return signals;
}

}  // namespace

bool can_see_blinks(const Header& header) {
  return std::ranges::any_of(header.channels, is_eog) || std::ranges::any_of(header.channels, is_above_eyes);
}

std::vector<BlinkEvidence> find_blinks(const Recording& prepared, const Decomposition& decomposition,
                                       const Signals& sources, double threshold) {
  const std::vector<Channel>& channels = prepared.header.channels;
  const std::vector<Stretch> parts = clean_stretches(prepared);
  const std::vector<Eigen::ArrayXf> eyes = eye_signals(prepared, parts);
  const bool has_forehead = std::ranges::any_of(channels, is_above_eyes);
  std::vector<BlinkEvidence> evidence(sources.rows());
  for (Index component = 0; component < sources.rows(); ++component) {
    const Eigen::ArrayXf source = shape_of(sources.row(component), parts);
    double& score = evidence[component].score;
    for (const Eigen::ArrayXf& eye : eyes) {
      score = std::max<double>(score, std::abs((source * eye).sum()));
    }
    Index peak = 0;
    decomposition.patterns.row(component).maxCoeff(&peak);
    evidence[component].likely = score >= threshold &&
                                 source.square().square().sum() * source.size() > least_kurtosis &&
                                 (!has_forehead || is_above_eyes(channels[decomposition.rows[peak]]));
  }
  return evidence;
}

}  // namespace sulcus
