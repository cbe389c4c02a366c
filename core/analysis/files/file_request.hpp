#pragma once

#include <string_view>
#include <vector>

#include "base/parameter.hpp"
#include "io/catalog.hpp"

namespace sulcus {

Parameter reading_parameter();
/// `more`, after the "path" of one recording and the "reading" to open it with.
std::vector<Parameter> recording_parameters(std::vector<Parameter> more);

/// The recording that a file leads or belongs to. Throws the file's own problem if it has one.
const Source& source_at(const Catalog& catalog, std::string_view path);

}  // namespace sulcus
