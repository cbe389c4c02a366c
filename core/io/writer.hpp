#pragma once

#include <memory>
#include <string>

#include "base/context.hpp"
#include "data/recording.hpp"
#include "io/reader.hpp"

namespace sulcus {

/// Makes a file piece by piece, so that its size is not bounded by memory.
class Writer {
 public:
  virtual ~Writer() = default;
  /// The file's next bytes, or none after the last.
  virtual std::string next(const Context& context) = 0;
};

struct EdfOptions {
  /// BDF+, with 24 bits to a sample.
  bool bdf = false;
  /// Copies the patient, the recording's description and its date from an EDF or BDF file.
  bool keep_patient = false;
};

std::unique_ptr<Writer> edf_writer(std::shared_ptr<const Reader> reader, EdfOptions options = {});
std::unique_ptr<Writer> csv_writer(std::shared_ptr<const Reader> reader);

/// Offers a recording in memory to the writers. Its epochs become segments, each with its class as an event.
std::shared_ptr<const Reader> reader_of(std::shared_ptr<const Recording> recording, std::string patient_fields = {});

/// A whole EDF+ file. Its header says so if the recording is simulated.
std::string edf_bytes(Recording recording, const Context& context);

}  // namespace sulcus
