#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "io/arrays/stored_array.hpp"
#include "io/file_reader.hpp"

namespace sulcus {

/// Which axis of an array is which.
struct ArrayAxes {
  std::size_t channel = 0;
  std::size_t sample = 1;
  /// Trials follow one another in the recording.
  std::optional<std::size_t> trial;
};

/// Reads channels of one rate from an array, in whichever order that is stored.
class ArrayReader final : public FileReader {
 public:
  /// Throws unless the file holds the whole array, and that has samples.
  ArrayReader(StoredArray array, ArrayAxes axes);

  /// Gives the next of the array's channels its description, and the meaning of its stored numbers.
  void add_channel(Channel channel, SampleScale calibration = {});
  /// A segment for each trial.
  void add_segments(double rate);

  [[nodiscard]] Index samples(Index) const override { return trials_ * length_; }
  [[nodiscard]] Signals read(std::span<const Index> channels, Index first, Index count,
                             const Context& context) const override;
  [[nodiscard]] std::size_t bytes_held() const override;

 private:
  struct Request {
    std::span<const Index> channels;
    std::span<const SampleDecoder> decoders;
    Index first;
    Signals& signals;
    const Context& context;
  };
  void read_rows(const Request& request, Index trial) const;
  void read_frames(const Request& request, Index first_trial, Index last_trial) const;
  /// Decodes what is wanted of a trial's samples `from` to `to`, the first of which is at `stored`.
  void decode(const Request& request, Index row, Index trial, Index from, Index to, const std::byte* stored) const;
  /// The range of samples within each trial that covers what is wanted of these.
  [[nodiscard]] std::pair<Index, Index> range_within(const Request& request, Index first_trial, Index last_trial) const;

  StoredArray array_;
  Index trials_ = 1;
  Index length_ = 0;
  /// In bytes.
  std::uint64_t channel_stride_ = 0;
  std::uint64_t sample_stride_ = 0;
  std::uint64_t trial_stride_ = 0;
  std::vector<SampleScale> calibrations_;
};

}  // namespace sulcus
