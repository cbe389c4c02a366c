#pragma once

namespace sulcus {

/// The value that Student's t exceeds in size with a probability of 5 %.
double critical_t(int degrees_of_freedom);

}  // namespace sulcus
