#pragma once

#include <memory>

#include "analysis/detect/detector.hpp"

namespace sulcus::detect {

/// Reads the training recordings, and then trains a step at a time. Each batch follows from the step's number, so a
/// learner that starts from another's state ends with the same weights.
std::unique_ptr<Learner> learn_network(const Task& task, const Random& random, const Tensors& state);

}  // namespace sulcus::detect
