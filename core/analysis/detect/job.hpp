#pragma once

#include <memory>

#include "analysis/job.hpp"

namespace sulcus::detect {

/// Reads every header, and then runs the variants in turn.
std::unique_ptr<Job> start_job(const Recipe& recipe, Dataset& data, const Tensor* saved);

}  // namespace sulcus::detect
