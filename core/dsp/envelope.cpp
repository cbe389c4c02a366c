#include "dsp/envelope.hpp"

#include <algorithm>
#include <cmath>

#include "dsp/selection.hpp"

namespace sulcus {
namespace {

/// What one column covers of one stretch, in columns of the recording that need not be whole.
struct Cover {
  Index column = 0;
  double from = 0;
  double to = 0;
};

float value_at(const float* signal, double place) {
  const auto before = static_cast<Index>(place);
  const auto share = static_cast<float>(place - before);
  return share == 0 ? signal[before] : signal[before] + (share * (signal[before + 1] - signal[before]));
}

}  // namespace

Envelope::Envelope(Interval seconds, Index channels, Index columns)
    : seconds_(seconds), lowest_(Signals::Constant(channels, columns, INFINITY)), highest_(-lowest_) {}

double Envelope::time_of(double column) const { return std::lerp(seconds_.from, seconds_.to, column / lowest_.cols()); }

Index Envelope::column_at(double seconds) const {
  const double share = (seconds - seconds_.from) / (seconds_.to - seconds_.from);
  return static_cast<Index>(std::clamp(share * lowest_.cols(), 0.0, lowest_.cols() - 1.0));
}

void Envelope::add(const Recording& recording, Interval within, const Context& context) {
  const std::vector<Stretch> parts = stretches(recording);
  const std::vector<double> starts = stretch_starts(recording);
  std::vector<Cover> covers;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const auto place_of = [&](double seconds) { return (seconds - starts[part]) * recording.rate; };
    const Index last = column_at(std::min(within.to, starts[part] + (parts[part].count / recording.rate)));
    for (Index column = column_at(std::max(within.from, starts[part])); column <= last; ++column) {
      const double from = std::max(place_of(std::max(time_of(column), within.from)), 0.0);
      const double to = std::min(place_of(std::min(time_of(column + 1), within.to)), parts[part].count - 1.0);
      if (from <= to) {
        covers.push_back({column, parts[part].first + from, parts[part].first + to});
      }
    }
  }
  context.parallel_for(lowest_.rows(), [&](Index row) {
    const float* signal = recording.samples.row(row).data();
    for (const auto& [column, from, to] : covers) {
      const auto first = static_cast<Index>(std::ceil(from));
      const Eigen::Map<const Eigen::ArrayXf> inside(signal + first, static_cast<Index>(to) + 1 - first);
      const std::array ends{value_at(signal, from), value_at(signal, to)};
      lowest_(row, column) =
          std::min({lowest_(row, column), ends[0], ends[1], inside.size() > 0 ? inside.minCoeff() : ends[0]});
      highest_(row, column) =
          std::max({highest_(row, column), ends[0], ends[1], inside.size() > 0 ? inside.maxCoeff() : ends[0]});
    }
  });
}

void Envelope::add(const Envelope& finer) {
  for (Index own = 0; own < finer.lowest_.cols(); ++own) {
    if (const double middle = finer.time_of(own + 0.5); middle >= seconds_.from && middle < seconds_.to) {
      const Index column = column_at(middle);
      lowest_.col(column) = lowest_.col(column).cwiseMin(finer.lowest_.col(own));
      highest_.col(column) = highest_.col(column).cwiseMax(finer.highest_.col(own));
    }
  }
}

Eigen::VectorXf Envelope::median_swings(std::span<const Index> rows) const {
  Eigen::VectorXf medians = Eigen::VectorXf::Constant(lowest_.cols(), NAN);
  std::vector<float> swings;
  for (Index column = 0; column < medians.size(); ++column) {
    swings.clear();
    for (const Index row : rows) {
      if (const float swing = highest_(row, column) - lowest_(row, column); swing >= 0) {
        swings.push_back(swing);
      }
    }
    if (!swings.empty()) {
      const auto middle = swings.begin() + (std::ssize(swings) / 2);
      std::ranges::nth_element(swings, middle);
      medians[column] = *middle;
    }
  }
  return medians;
}

}  // namespace sulcus
