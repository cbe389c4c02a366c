#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/edf/edf_annotations.hpp"
#include "io/edf/edf_header.hpp"
#include "io/edf/triggers.hpp"
#include "io/format.hpp"
#include "io/labels.hpp"

namespace sulcus {
namespace {

/// Where a channel lies in each record, and how its integers become values.
struct Track {
  std::size_t offset = 0;
  Index samples_per_record = 0;
  SampleScale calibration;
  /// Set for a Status channel, whose upper bits are the device's state.
  std::optional<std::uint32_t> mask;
};

void split_at_boundaries(Header& header) {
  std::vector<double> times;
  for (const Event& event : header.events) {
    if (event.label == edf_boundary || event.label == "boundary") {
      times.push_back(event.onset);
    }
  }
  std::erase_if(header.events, [](const Event& event) { return event.label == edf_boundary; });
  split_segments(header, std::move(times));
}

class EdfReader final : public FileReader {
 public:
  explicit EdfReader(const Opening& opening)
      : file_(opening.file), edf_(read_edf_header(file_, opening.host)), timeline_(file_, edf_, draft()) {
    draft().name = file_.path;
    draft().warnings = edf_.warnings;
    draft().simulated = lower(edf_.patient_fields).find("simulated") != std::string::npos;
    for (const EdfSignal& signal : edf_.signals) {
      if (!signal.holds_annotations() && signal.samples_per_record > 0) {
        add_channel(signal, opening.answers);
      }
    }
    for (Index channel = 0; channel < std::ssize(tracks_); ++channel) {
      if (header().channels[channel].type == ChannelType::stim) {
        triggers_.emplace_back(channel);
      }
    }
  }

  double read_on(std::uint64_t bytes, const Context& context) override {
    const std::uint64_t wanted = std::max<std::uint64_t>(bytes / edf_.record_bytes, 1);
    records_read_ += static_cast<Index>(std::min<std::uint64_t>(wanted, edf_.records - records_read_));
    timeline_.read_until(records_read_);
    // A converter that writes EDF+ turns a trigger channel into annotations, and may keep the channel too.
    if (!is_bdf() &&
        std::ranges::any_of(header().events, [](const Event& event) { return event.label != edf_boundary; })) {
      triggers_.clear();
    }
    for (TriggerScan& scan : triggers_) {
      scan.read_until(records_read_ * tracks_[scan.channel()].samples_per_record, *this, context);
    }
    return records_read_ == edf_.records ? 1 : static_cast<double>(records_read_) / edf_.records;
  }

  void settle() override {
    timeline_.finish();
    if (tracks_.empty()) {
      draft().segments.clear();
    }
    split_at_boundaries(draft());
    for (const TriggerScan& scan : std::exchange(triggers_, {})) {
      scan.add_events(draft());
    }
  }

  [[nodiscard]] Index samples(Index channel) const override {
    return edf_.records * tracks_[channel].samples_per_record;
  }

  [[nodiscard]] Signals read(std::span<const Index> channels, Index first, Index count,
                             const Context& context) const override {
    check_request(channels, first, count);
    Signals signals(std::ssize(channels), count);
    if (signals.size() == 0) {
      return signals;
    }
    const auto [lowest, highest] = std::ranges::minmax(channels);
    const Index per_record = tracks_[lowest].samples_per_record;
    const std::size_t width = size_of(edf_.sample_type);
    const Index first_record = first / per_record;
    const std::size_t start = tracks_[lowest].offset;
    const Pieces pieces{.offset = edf_.header_bytes + (std::uint64_t{edf_.record_bytes} * first_record) + start,
                        .length = tracks_[highest].offset + (per_record * width) - start,
                        .stride = edf_.record_bytes,
                        .count = ((first + count - 1) / per_record) - first_record + 1};
    read_pieces(file_, pieces, [&](const PieceBatch& batch) {
      context.parallel_for(signals.rows(), [&](Index row) {
        const Track& track = tracks_[channels[row]];
        const double shift = track.calibration.shift - header().channels[channels[row]].offset;
        const SampleDecoder decode(edf_.sample_type, {track.calibration.gain, shift});
        for (Index record = 0; record < batch.count; ++record) {
          const Index record_first = (first_record + batch.first + record) * per_record;
          const Index from = std::max(first, record_first);
          const Index to = std::min(first + count, record_first + per_record);
          decode(batch.piece(record) + (track.offset - start) + ((from - record_first) * width), width,
                 row_span(signals, row).subspan(from - first, to - from));
        }
      });
    });
    for (Index row = 0; row < signals.rows(); ++row) {
      if (const auto mask = tracks_[channels[row]].mask) {
        for (float& value : row_span(signals, row)) {
          value = static_cast<float>(static_cast<std::int32_t>(value) & static_cast<std::int32_t>(*mask));
        }
      }
    }
    return signals;
  }

  [[nodiscard]] std::string patient_fields() const override { return edf_.patient_fields; }

 private:
  [[nodiscard]] bool is_bdf() const { return edf_.sample_type == SampleType::i24; }

  /// The bits that hold triggers, if this is a Status channel. Some of DEAP's have no label, and only 8 such bits.
  [[nodiscard]] std::optional<std::uint32_t> trigger_bits(const EdfSignal& signal) const {
    if (!is_bdf()) {
      return std::nullopt;
    }
    if (signal.label.empty() && &signal == &edf_.signals.back()) {
      return 0xFFU;
    }
    return equal_ignoring_case(signal.label, "Status") ? std::optional(0xFFFFU) : std::nullopt;
  }

  void add_channel(const EdfSignal& signal, const FileAnswers& answers) {
    const double rate = checked_rate(file_.path, signal.samples_per_record / edf_.record_duration);
    Track track{.offset = signal.offset, .samples_per_record = signal.samples_per_record};
    if (const auto bits = trigger_bits(signal)) {
      track.mask = answers.trigger_mask.value_or(*bits);
      draft().channels.push_back({.name = "Status", .type = ChannelType::stim, .unit = "", .rate = rate});
    } else {
      track.calibration = add_measured_channel(signal, rate, answers);
    }
    tracks_.push_back(track);
  }

  SampleScale add_measured_channel(const EdfSignal& signal, double rate, const FileAnswers& answers) {
    const std::string& unit = signal.physical_dimension.empty() ? answers.unit : signal.physical_dimension;
    Channel& channel = draft().channels.emplace_back(describe_channel(signal.label, unit, rate));
    if (!signal.calibration) {
      channel.bad = true;
      draft().warnings.push_back(concat(in_quotes(channel.name), " has no range of values, and is marked as bad."));
      return {};
    }
    const double factor = microvolts_in(unit).value_or(1);
    return {.gain = signal.calibration->gain * factor, .shift = signal.calibration->shift * factor};
  }

  File file_;
  EdfHeader edf_;
  std::vector<Track> tracks_;
  EdfTimeline timeline_;
  std::vector<TriggerScan> triggers_;
  Index records_read_ = 0;
};

std::unique_ptr<FileReader> open_edf(const Opening& opening) {
  auto reader = std::make_unique<EdfReader>(opening);
  carry_offsets(*reader, opening.context);
  return reader;
}

/// A small file may be a download that broke off, which is better said before anything is run.
bool is_edf(const UnknownFile& candidate) {
  constexpr std::uint64_t small_bytes = 1U << 17U;
  if (!starts_like_edf(candidate.start)) {
    return false;
  }
  if (candidate.file.bytes->size() < small_bytes) {
    read_edf_header(candidate.file, candidate.host);
  }
  return true;
}

const bool registered = formats().add({.name = "edf", .title = "EDF or BDF", .help = "EDF, EDF+, BDF and BDF+."},
                                      {.extensions = {"edf", "bdf"},
                                       .otherwise = "is not an EDF or BDF file: it doesn't start with their header.",
                                       .recognises = is_edf,
                                       .open = open_edf});

}  // namespace
}  // namespace sulcus
