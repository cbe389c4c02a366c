#include "io/edf/edf_header.hpp"

#include <cmath>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/limits.hpp"
#include "io/numbers.hpp"
#include "io/text_file.hpp"

namespace sulcus {
namespace {

/// Among the signals' fields, `offset` is what each signal has before this one.
struct Field {
  std::size_t offset;
  std::size_t width;
};

constexpr Field version{0, 8};
constexpr Field header_bytes{184, 8};
constexpr Field reserved{192, 44};
constexpr Field record_count{236, 8};
constexpr Field record_duration{244, 8};
constexpr Field signal_count{252, 4};

constexpr Field label{0, 16};
constexpr Field physical_dimension{96, 8};
constexpr Field physical_minimum{104, 8};
constexpr Field physical_maximum{112, 8};
constexpr Field digital_minimum{120, 8};
constexpr Field digital_maximum{128, 8};
constexpr Field samples_per_record{216, 8};

/// Some writers pad with NUL, and leave anything after it.
std::string_view text_of(std::string_view bytes, Field field) {
  const std::string_view text = bytes.substr(field.offset, field.width);
  return trim(text.substr(0, text.find('\0')));
}

std::optional<SampleScale> calibration_of(std::optional<double> physical_min, std::optional<double> physical_max,
                                          std::optional<double> digital_min, std::optional<double> digital_max) {
  if (!physical_min || !physical_max || !digital_min || !digital_max) {
    return std::nullopt;
  }
  const double gain = (*physical_max - *physical_min) / (*digital_max - *digital_min);
  const double shift = *physical_min - (*digital_min * gain);
  return gain != 0 && std::isfinite(shift) ? std::optional(SampleScale{.gain = gain, .shift = shift}) : std::nullopt;
}

void read_signals(EdfHeader& header, const File& file, std::size_t count, const Host& host) {
  const std::string bytes = read_bytes(file, edf_block, count * edf_block);
  constexpr std::string_view separator("\0", 1);
  std::string names;
  for (std::size_t index = 0; index < count; ++index) {
    const auto text = [&](Field field) {
      return text_of(bytes, {.offset = (field.offset * count) + (index * field.width), .width = field.width});
    };
    const auto number = [&](Field field) { return parse_number(text(field)); };
    const std::int64_t samples = parse_integer(text(samples_per_record)).value_or(-1);
    if (samples < 0) {
      throw file_error(file.path,
                       concat("is damaged: its header gives no number of samples for signal ", index + 1, "."));
    }
    const std::uint64_t end = header.record_bytes + (samples * size_of(header.sample_type));
    check_limit(file.path, end, limits::record_bytes);
    header.signals.push_back({.calibration = calibration_of(number(physical_minimum), number(physical_maximum),
                                                            number(digital_minimum), number(digital_maximum)),
                              .samples_per_record = static_cast<std::ptrdiff_t>(samples),
                              .offset = header.record_bytes});
    header.record_bytes = end;
    names += concat(text(label), separator, text(physical_dimension), separator);
  }
  const std::string decoded = host.decode(bytes_of(names), "latin1");
  std::string_view rest = decoded;
  for (EdfSignal& signal : header.signals) {
    signal.label = take_until(rest, '\0');
    signal.physical_dimension = take_until(rest, '\0');
  }
}

/// The header's own count is wrong wherever a recorder was not stopped properly.
void count_records(EdfHeader& header, const File& file, std::string_view stated) {
  const std::uint64_t data_bytes = file.bytes->size() - header.header_bytes;
  if (header.record_bytes == 0 || data_bytes < header.record_bytes) {
    throw file_error(file.path, "has a header, but not one whole record of data.");
  }
  const std::uint64_t records = data_bytes / header.record_bytes;
  for (const EdfSignal& signal : header.signals) {
    check_limit(file.path, static_cast<double>(records) * signal.samples_per_record, limits::samples);
  }
  header.records = static_cast<std::ptrdiff_t>(records);
  if (parse_integer(stated) != header.records) {
    header.warnings.push_back(concat("The header counts ", in_quotes(stated), " records, but the file holds ", records,
                                     ", which were read."));
  }
  if (const std::uint64_t rest = data_bytes % header.record_bytes; rest > 0) {
    header.warnings.push_back(concat("The file ends with ", counted(rest, "byte"), " of no whole record, left out."));
  }
}

}  // namespace

bool EdfSignal::holds_annotations() const {
  return equal_ignoring_case(label, "EDF Annotations") || equal_ignoring_case(label, "BDF Annotations");
}

bool starts_like_edf(std::string_view start) {
  if (start.size() < edf_block) {
    return false;
  }
  const auto signals = parse_integer(text_of(start, signal_count));
  // A vendor's own version is taken if the sizes add up.
  return signals > 0 && (start.starts_with("0       ") ||
                         start.starts_with("\xFF"
                                           "BIOSEMI") ||
                         parse_integer(text_of(start, header_bytes)) == (*signals + 1) * 256);
}

EdfHeader read_edf_header(const File& file, const Host& host) {
  const std::string bytes = read_bytes(file, 0, edf_block);
  const std::int64_t count = parse_integer(text_of(bytes, signal_count)).value_or(0);
  check_limit(file.path, count, limits::channels);
  const std::string_view kind = text_of(bytes, reserved);
  EdfHeader header{.sample_type = text_of(bytes, version).starts_with('\xFF') ? SampleType::i24 : SampleType::i16,
                   .patient_fields = bytes.substr(edf_patient_offset, edf_patient_bytes),
                   .discontinuous = kind.starts_with("EDF+D") || kind.starts_with("BDF+D"),
                   .header_bytes = static_cast<std::uint64_t>(count + 1) * edf_block,
                   .record_duration = parse_number(text_of(bytes, record_duration)).value_or(0)};
  read_signals(header, file, count, host);
  if (parse_integer(text_of(bytes, header_bytes)) != header.header_bytes &&
      (header.record_bytes == 0 || (file.bytes->size() - header.header_bytes) % header.record_bytes != 0)) {
    throw file_error(file.path, "is damaged: the size of its header doesn't fit its number of signals.");
  }
  count_records(header, file, text_of(bytes, record_count));
  return header;
}

}  // namespace sulcus
