#pragma once

#include <optional>

#include "base/context.hpp"
#include "ml/training_set.hpp"

namespace sulcus {

/// The linear discriminant of scikit-learn's solver "lsqr": a row for each class, with its weights and then its
/// intercept. Without a `shrinkage`, each class takes Ledoit and Wolf's on its standardised features.
Matrix linear_discriminant(const TrainingSet& training, std::optional<double> shrinkage, const Context& context);

}  // namespace sulcus
