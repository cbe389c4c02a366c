#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/byte_source.hpp"
#include "io/host.hpp"
#include "io/samples.hpp"

namespace sulcus {

/// The size of the header's fixed part, and of each signal's part.
inline constexpr std::size_t edf_block = 256;
/// Where the patient, recording, start date and start time fields lie.
inline constexpr std::size_t edf_patient_offset = 8;
inline constexpr std::size_t edf_patient_bytes = 176;
/// MNE's annotation for a join in a file that is otherwise continuous.
inline constexpr std::string_view edf_boundary = "EDGE boundary";

struct EdfSignal {
  std::string label;
  std::string physical_dimension;
  /// To the physical dimension. It is unset where the header's ranges are empty or unreadable.
  std::optional<SampleScale> calibration;
  std::ptrdiff_t samples_per_record = 0;
  /// In bytes from the start of a record.
  std::size_t offset = 0;

  [[nodiscard]] bool holds_annotations() const;
};

struct EdfHeader {
  SampleType sample_type = SampleType::i16;
  std::string patient_fields;
  bool discontinuous = false;
  std::uint64_t header_bytes = 0;
  std::size_t record_bytes = 0;
  /// The whole records that the file really holds.
  std::ptrdiff_t records = 0;
  double record_duration = 0;
  std::vector<EdfSignal> signals;
  std::vector<std::string> warnings;
};

bool starts_like_edf(std::string_view start);
EdfHeader read_edf_header(const File& file, const Host& host);

}  // namespace sulcus
