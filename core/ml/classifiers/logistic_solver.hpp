#pragma once

#include <span>

#include "base/context.hpp"
#include "base/matrix.hpp"

namespace sulcus {

/// Minimises ½‖W‖² + C × the summed cross-entropy, with a free intercept. Every class must have rows. The result has a
/// row for each class, with its weights and then its intercept. Of two classes, the first one's row stays zero.
Matrix solve_logistic(const Matrix& rows, std::span<const int> labels, int classes, double c, const Context& context);

}  // namespace sulcus
