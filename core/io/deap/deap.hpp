#pragma once

#include <memory>
#include <string>
#include <vector>

#include "io/arrays/stored_array.hpp"
#include "io/file_reader.hpp"

namespace sulcus {

/// The EEG channels of DEAP's preprocessed files, in their order.
std::vector<std::string> deap_electrodes();

/// `data` is trials × 40 channels × samples, and `labels` trials × 4 ratings. Either may be missing, which is an error.
std::unique_ptr<FileReader> open_deap(const File& file, const StoredArray* data, const StoredArray* labels);

}  // namespace sulcus
