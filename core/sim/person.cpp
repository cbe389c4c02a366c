#include "sim/person.hpp"

#include <algorithm>
#include <cmath>

#include "data/montage.hpp"
#include "kernels/linear_algebra.hpp"
#include "sim/waveforms.hpp"

namespace sulcus {
namespace {

constexpr Index background_sources = 32;
/// How far from the centre the sources lie, where the scalp is at 1.
constexpr double source_radius = 0.62;

Position scattered(Position position, double deviation, Random& random) {
  for (double& coordinate : position) {
    coordinate += deviation * random.normal();
  }
  const double length = std::hypot(position[0], position[1], position[2]);
  return {position[0] / length, position[1] / length, position[2] / length};
}

Index sample_count(double seconds, double rate) { return std::lround(seconds * rate); }

/// Calls `body(sample, height)` along a Gaussian bell of height 1, as far as the recording goes.
template <class Body>
void along_bell(double peak_time, double width, double rate, Index samples, const Body& body) {
  const Index end = std::min(sample_count(peak_time + (4 * width), rate), samples);
  for (Index sample = std::max<Index>(sample_count(peak_time - (4 * width), rate), 0); sample < end; ++sample) {
    const double distance = ((sample / rate) - peak_time) / width;
    body(sample, static_cast<float>(std::exp(-distance * distance / 2)));
  }
}

/// How a rhythm's amplitude answers to a real movement of the opposite hand.
struct Response {
  double weakening = 0;
  double rebound = 0;
};

void follow_movements(Signals& wave, double rate, const Activity& activity, Hand controlled, Response response) {
  constexpr double delay = 0.3;
  constexpr double ramp = 0.4;
  constexpr double same_side_share = 0.35;
  for (const Movement& movement : activity.movements) {
    const double strength = movement.vigour * (movement.hand == controlled ? 1 : same_side_share);
    const double start = movement.onset + delay;
    const double end = start + movement.duration + ramp;
    for (Index sample = sample_count(start, rate); sample < std::min(sample_count(end, rate), wave.cols()); ++sample) {
      const double depth = std::clamp(std::min((sample / rate) - start, end - (sample / rate)) / ramp, 0.0, 1.0);
      wave(sample) *= static_cast<float>(1 - (response.weakening * strength * depth));
    }
    along_bell(end + 1, 0.5, rate, wave.cols(), [&](Index sample, float height) {
      wave(sample) *= static_cast<float>(1 + (response.rebound * strength * height));
    });
  }
}

/// Over all seconds of a recording, at uneven intervals.
std::vector<Potential> blinks(double duration, double mean_interval, Random random) {
  std::vector<Potential> found;
  double time = random.uniform(0, mean_interval);
  while (time < duration) {
    const double microvolts = random.uniform(50, 100);
    found.push_back({"Fp1", time, 0.07, microvolts});
    found.push_back({"Fp2", time, 0.07, microvolts});
    time += random.uniform(0.2, 1.8) * mean_interval;
  }
  return found;
}

}  // namespace

Person::Person(const Random& traits, const std::vector<std::string>& channels) : traits_(traits) {
  for (const std::string& name : channels) {
    electrodes_.push_back(standard_position(name).value());
  }
}

// The field of a radial dipole in a uniform conductor.
Vector Person::spread(const Position& source) const {
  const auto field = [](double cosine) {
    return (cosine - source_radius) / std::pow(1 + (source_radius * (source_radius - (2 * cosine))), 1.5);
  };
  Vector gains(std::ssize(electrodes_));
  for (Index channel = 0; channel < gains.size(); ++channel) {
    const Position& at = electrodes_[channel];
    gains[channel] = field((at[0] * source[0]) + (at[1] * source[1]) + (at[2] * source[2])) / field(1);
  }
  return gains;
}

Vector Person::spread_near(const std::string& site) const {
  Random anatomy = traits_.fork(site);
  return spread(scattered(standard_position(site).value(), 0.07, anatomy));
}

Signals Person::ongoing(const Activity& activity, double rate, const Random& random) const {
  constexpr Index rhythms = 6;
  const Index samples = sample_count(activity.duration, rate);
  Random own = traits_.fork("sources");
  Signals waves(background_sources + rhythms, samples);
  Matrix gains(std::ssize(electrodes_), waves.rows());

  waves.topRows(background_sources) =
      pink_noise(background_sources, samples, rate, own.uniform(1, 1.6), random.fork("background"));
  Index source = 0;
  for (; source < background_sources; ++source) {
    gains.col(source) = spread(scattered({0, 0, 0.8}, 1, own));
    gains.col(source) *= own.uniform(5, 18);
  }

  const auto add_rhythm = [&](const char* site, double hertz, double microvolts, Hand hand, Response response) {
    Signals wave = rhythm(samples, rate, hertz, hertz / 5, random.fork(source));
    follow_movements(wave, rate, activity, hand, response);
    waves.row(source) = wave;
    gains.col(source++) = microvolts * spread_near(site);
  };
  const double alpha = own.uniform(8.5, 11.5);
  const double mu = own.uniform(9, 12);
  const double aptitude = own.uniform(0.2, 0.6);
  for (const Hand hand : {Hand::left, Hand::right}) {
    const char* motor_cortex = hand == Hand::left ? "C4" : "C3";
    add_rhythm(motor_cortex, mu, own.uniform(7, 10), hand, {.weakening = aptitude});
    add_rhythm(motor_cortex, 2 * mu, own.uniform(2, 4), hand, {.weakening = aptitude, .rebound = aptitude});
    add_rhythm(hand == Hand::left ? "PO4" : "PO3", alpha, own.uniform(6, 16), hand, {});
  }

  constexpr Index block = 4096;
  Signals signals(gains.rows(), samples);
  for (Index first = 0; first < samples; first += block) {
    const Index count = std::min(block, samples - first);
    signals.middleCols(first, count) =
        product(gains, Matrix(waves.middleCols(first, count).cast<double>())).cast<float>();
  }
  return signals;
}

void Person::add_potential(Signals& signals, double rate, const Potential& potential) const {
  const Eigen::VectorXf gains = (potential.microvolts * spread_near(potential.site)).cast<float>();
  along_bell(potential.peak_time, potential.width, rate, signals.cols(),
             [&](Index sample, float height) { signals.col(sample) += height * gains; });
}

Signals Person::record(const Activity& activity, double rate, const Random& random) const {
  Signals signals = ongoing(activity, rate, random);
  Random own = traits_.fork("surface");
  for (const auto& potentials :
       {activity.potentials, blinks(activity.duration, own.uniform(4, 9), random.fork("blinks"))}) {
    for (const Potential& potential : potentials) {
      add_potential(signals, rate, potential);
    }
  }
  for (Index channel = 0; channel < signals.rows(); ++channel) {
    const auto microvolts = static_cast<float>(own.uniform(2.5, 4));
    signals.row(channel) += microvolts * white_noise(1, signals.cols(), random.fork("electrodes").fork(channel));
  }
  return signals;
}

}  // namespace sulcus
