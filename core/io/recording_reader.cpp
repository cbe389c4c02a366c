#include <utility>

#include "io/file_reader.hpp"
#include "io/writer.hpp"

namespace sulcus {
namespace {

void turn_epochs_into_segments(const Epochs& epochs, double rate, Header& header) {
  header.segments.clear();
  header.events.clear();
  const double duration = epochs.length / rate;
  for (const Epoch& epoch : epochs.items) {
    const double start = header.segments.size() * duration;
    const bool holds_event = epochs.first_time <= 0 && -epochs.first_time < duration;
    header.segments.push_back({.start = start, .duration = duration});
    header.events.push_back({.onset = holds_event ? start - epochs.first_time : start, .label = epoch.label});
  }
}

class RecordingReader final : public FileReader {
 public:
  RecordingReader(std::shared_ptr<const Recording> recording, std::string patient_fields)
      : recording_(std::move(recording)), patient_fields_(std::move(patient_fields)) {
    draft() = recording_->header;
    for (Channel& channel : draft().channels) {
      channel.rate = recording_->rate;
    }
    if (recording_->epochs) {
      turn_epochs_into_segments(*recording_->epochs, recording_->rate, draft());
    } else if (draft().segments.empty()) {
      draft().segments = {{.duration = recording_->samples.cols() / recording_->rate}};
    }
  }

  [[nodiscard]] Index samples(Index) const override { return recording_->samples.cols(); }

  [[nodiscard]] Signals read(std::span<const Index> channels, Index first, Index count, const Context&) const override {
    check_request(channels, first, count);
    Signals signals(std::ssize(channels), count);
    for (Index row = 0; row < signals.rows(); ++row) {
      std::ranges::copy(row_span(recording_->samples, channels[row]).subspan(first, count),
                        row_span(signals, row).begin());
    }
    return signals;
  }

  [[nodiscard]] std::string patient_fields() const override { return patient_fields_; }

 private:
  std::shared_ptr<const Recording> recording_;
  std::string patient_fields_;
};

}  // namespace

std::shared_ptr<const Reader> reader_of(std::shared_ptr<const Recording> recording, std::string patient_fields) {
  return std::make_shared<RecordingReader>(std::move(recording), std::move(patient_fields));
}

}  // namespace sulcus
