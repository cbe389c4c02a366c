#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "io/blocks.hpp"
#include "io/edf/edf_header.hpp"
#include "io/edf/edf_plan.hpp"
#include "io/numbers.hpp"
#include "io/writer.hpp"

namespace sulcus {
namespace {

/// A signal's fields in the header.
struct SignalFields {
  std::string label;
  std::string physical_dimension;
  std::string physical_minimum;
  std::string physical_maximum;
  Index samples_per_record = 0;
};

/// The header is ASCII, padded with spaces.
std::string field(std::string_view text, std::size_t width) {
  std::string padded;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto letter = static_cast<unsigned char>(text[at]);
    const bool continues_letter = (letter & 0xC0U) == 0x80U;
    if (text.substr(at).starts_with("µ")) {
      padded += 'u';
    } else if (text.substr(at).starts_with("²")) {
      padded += '2';
    } else if (!continues_letter) {
      padded += letter >= ' ' && letter <= '~' ? text[at] : '?';
    }
  }
  padded.resize(width, ' ');
  return padded;
}

/// The nearest number of eight characters that is no further in than `value`, if there is one.
std::optional<std::string> outward(double value, double direction) {
  for (int decimals = 6; decimals >= 0; --decimals) {
    const double scale = std::pow(10.0, decimals);
    std::string text = plain_number((direction * std::ceil(direction * value * scale) / scale) + 0.0, decimals);
    if (text.size() <= 8) {
      return text;
    }
  }
  return std::nullopt;
}

template <std::size_t Width>
void store_low_bytes(std::span<const std::int32_t> values, char* __restrict to) {
  for (const std::int32_t value : values) {
    std::memcpy(to, &value, Width);
    to += Width;
  }
}

class EdfWriter final : public Writer {
 public:
  EdfWriter(std::shared_ptr<const Reader> reader, EdfOptions options)
      : reader_(std::move(reader)),
        options_(options),
        width_(options.bdf ? 3 : 2),
        digital_maximum_(options.bdf ? 8388607 : 32767),
        plan_(plan_edf(reader_->header())) {
    for (const Index samples : plan_.samples_per_record) {
      offsets_.push_back(signal_bytes_);
      signal_bytes_ += samples * width_;
    }
    const std::size_t longest = std::ranges::max_element(plan_.annotations, {}, &std::string::size)->size();
    annotation_samples_ = (longest + width_ - 1) / width_;
  }

  std::string next(const Context& context) override {
    if (!std::exchange(started_, true)) {
      return file_header(context);
    }
    while (segment_ < plan_.segments.size() && written_ == plan_.segments[segment_].records) {
      ++segment_;
      written_ = 0;
    }
    return segment_ < plan_.segments.size() ? next_records(context) : std::string();
  }

 private:
  [[nodiscard]] std::size_t record_bytes() const { return signal_bytes_ + (annotation_samples_ * width_); }

  /// Whole numbers that fit keep a step of exactly 1, so that they come back unchanged.
  SignalFields describe(const Channel& channel, const ChannelSummary& summary) {
    double low = std::isfinite(summary.min) ? summary.min : 0;
    double high = summary.max > low ? summary.max : low + 1;
    const double steps = (2 * digital_maximum_) + 1;
    const bool fits_as_it_is = low >= -digital_maximum_ - 1 && high <= digital_maximum_;
    if (summary.whole && fits_as_it_is && (channel.type == ChannelType::stim || !options_.bdf)) {
      low = -digital_maximum_ - 1;
      high = digital_maximum_;
    }
    const auto minimum = outward(low, -1);
    const auto maximum = outward(high, 1);
    if (!minimum || !maximum) {
      throw file_error(reader_->header().name, concat("has values in ", channel.name, " that are too large for EDF."),
                       ErrorCode::limit);
    }
    const double gain = steps / (*parse_number(*maximum) - *parse_number(*minimum));
    to_digital_.push_back(
        {.gain = gain, .shift = ((channel.offset - *parse_number(*minimum)) * gain) - digital_maximum_ - 1});
    return {channel.name, channel.unit, *minimum, *maximum, plan_.samples_per_record[to_digital_.size() - 1]};
  }

  [[nodiscard]] std::string patient_fields() const {
    if (std::string kept = reader_->patient_fields(); options_.keep_patient && !kept.empty()) {
      return kept;
    }
    const std::string recording = concat("Startdate X X X Sulcus", reader_->header().simulated ? " simulated" : "");
    return field("X X X X", 80) + field(recording, 80) + "01.01.8500.00.00";
  }

  std::string file_header(const Context& context) {
    const std::vector<Channel>& channels = reader_->header().channels;
    const std::vector<ChannelSummary> summaries = summarise(*reader_, context);
    const std::string kind = options_.bdf ? "BDF" : "EDF";
    std::vector<SignalFields> signals;
    signals.reserve(channels.size() + 1);
    for (std::size_t channel = 0; channel < channels.size(); ++channel) {
      signals.push_back(describe(channels[channel], summaries[channel]));
    }
    signals.push_back({kind + " Annotations", "", "-1", "1", annotation_samples_});

    std::string bytes = (options_.bdf ? "\xFF"
                                        "BIOSEMI"
                                      : "0       ") +
                        patient_fields() + field(to_text((signals.size() + 1) * edf_block), 8) +
                        field(kind + (plan_.discontinuous ? "+D" : "+C"), 44) + field(to_text(plan_.records), 8) +
                        field(plain_number(plan_.record_duration, 6), 8) + field(to_text(signals.size()), 4);
    const auto add = [&](std::size_t width, const std::function<std::string(const SignalFields&)>& text) {
      for (const SignalFields& signal : signals) {
        bytes += field(text(signal), width);
      }
    };
    const auto blank = [](const SignalFields&) { return ""; };
    add(16, &SignalFields::label);
    add(80, blank);
    add(8, &SignalFields::physical_dimension);
    add(8, &SignalFields::physical_minimum);
    add(8, &SignalFields::physical_maximum);
    add(8, [&](const SignalFields&) { return fixed(-digital_maximum_ - 1, 0); });
    add(8, [&](const SignalFields&) { return fixed(digital_maximum_, 0); });
    add(80, blank);
    add(8, [](const SignalFields& signal) { return to_text(signal.samples_per_record); });
    add(32, blank);
    return bytes;
  }

  std::string next_records(const Context& context) {
    constexpr std::size_t bytes_at_once = std::size_t{4} << 20U;
    const PlannedSegment& segment = plan_.segments[segment_];
    const Index records = std::clamp<Index>(bytes_at_once / record_bytes(), 1, segment.records - written_);
    std::string bytes(records * record_bytes(), '\0');
    for (const std::vector<Index>& channels : channels_by_rate(reader_->header())) {
      const Index per_record = plan_.samples_per_record[channels.front()];
      const Stretch stretch = stretches_at(reader_->header().channels[channels.front()].rate)[segment_];
      const Index done = std::min(written_ * per_record, stretch.count);
      const Signals block =
          reader_->read(channels, stretch.first + done, std::min(records * per_record, stretch.count - done), context);
      context.parallel_for(block.cols() > 0 ? block.rows() : 0,
                           [&](Index row) { encode(channels[row], row_span(block, row), records, bytes.data()); });
    }
    for (Index record = 0; record < records; ++record) {
      std::ranges::copy(plan_.annotations[segment.first_record + written_ + record],
                        &bytes[(record * record_bytes()) + signal_bytes_]);
    }
    written_ += records;
    return bytes;
  }

  const std::vector<Stretch>& stretches_at(double rate) {
    if (!stretches_.contains(rate)) {
      stretches_[rate] = stretches(reader_->header().segments, rate);
    }
    return stretches_[rate];
  }

  /// Past the end of `values`, the last one repeats. What is not a number becomes the middle of the range.
  void encode(Index channel, std::span<const float> values, Index records, char* bytes) const {
    const Index per_record = plan_.samples_per_record[channel];
    const auto [gain, shift] = to_digital_[channel];
    const double highest = digital_maximum_;
    std::vector<std::int32_t> digital(records * per_record);
    std::ranges::transform(values, digital.begin(), [=](float sample) {
      const double value = (sample * gain) + shift;
      const double bounded = std::isnan(value) ? 0 : std::min(std::max(value, -highest - 1), highest);
      // Adding this rounds to a whole number, and leaves that in the low bits.
      return static_cast<std::int32_t>(std::bit_cast<std::int64_t>(bounded + 0x1.8p52));
    });
    std::fill(digital.begin() + std::ssize(values), digital.end(), digital[values.size() - 1]);
    for (Index record = 0; record < records; ++record) {
      (options_.bdf ? store_low_bytes<3>
                    : store_low_bytes<2>)(std::span(digital).subspan(record * per_record, per_record),
                                          bytes + (record * record_bytes()) + offsets_[channel]);
    }
  }

  std::shared_ptr<const Reader> reader_;
  EdfOptions options_;
  std::size_t width_;
  double digital_maximum_;
  EdfPlan plan_;
  std::vector<std::size_t> offsets_;
  std::size_t signal_bytes_ = 0;
  Index annotation_samples_ = 0;
  std::vector<SampleScale> to_digital_;
  std::map<double, std::vector<Stretch>> stretches_;
  bool started_ = false;
  std::size_t segment_ = 0;
  /// Records of the current segment.
  Index written_ = 0;
};

}  // namespace

std::unique_ptr<Writer> edf_writer(std::shared_ptr<const Reader> reader, EdfOptions options) {
  return std::make_unique<EdfWriter>(std::move(reader), options);
}

std::string edf_bytes(Recording recording, const Context& context) {
  EdfWriter writer(reader_of(std::make_shared<const Recording>(std::move(recording))), {});
  std::string bytes;
  for (std::string part = writer.next(context); !part.empty(); part = writer.next(context)) {
    bytes += part;
  }
  return bytes;
}

}  // namespace sulcus
