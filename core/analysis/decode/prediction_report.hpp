#pragma once

#include <set>
#include <string>

#include "analysis/decode/saved.hpp"

namespace sulcus {

/// `scores` has a row for each of the table's, and a column for each of the model's classes.
Results prediction_report(const SavedModel& model, const FeatureTable& table, const Matrix& scores,
                          std::set<std::string> remarks);

}  // namespace sulcus
