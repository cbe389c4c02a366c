#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/context.hpp"
#include "base/random.hpp"
#include "base/registry.hpp"
#include "base/tensor.hpp"
#include "ml/training_set.hpp"

namespace sulcus {

/// A fitted classifier.
class Model {
 public:
  virtual ~Model() = default;
  /// A column for each class. The highest is the prediction, and of equals the first. Rows are scored one by one, and
  /// a column compares across rows.
  [[nodiscard]] virtual Matrix scores(const Features& rows, const Context& context) const = 0;
  [[nodiscard]] virtual Tensors save() const = 0;
};

struct Classifier {
  std::unique_ptr<Model> (*fit)(const TrainingSet& training, const Settings& settings, Random random,
                                const Context& context) = nullptr;
  /// The tensors come from a user's file, so it checks their shapes and indices.
  std::unique_ptr<Model> (*load)(const Tensors& tensors, const Settings& settings) = nullptr;
  /// Optional: the scores of `rows` under each of several settings that have the same `shared_work`.
  std::vector<Matrix> (*score_each)(const TrainingSet& training, const Features& rows,
                                    std::span<const Settings> settings, Random random,
                                    const Context& context) = nullptr;
  /// With `score_each`: equal for settings that one fit can serve.
  std::string (*shared_work)(const Settings& settings) = nullptr;
  /// Roughly how long a fit takes beside naive Bayes, so that cheap models report first.
  double cost = 1;
};

inline Registry<Classifier>& classifiers() {
  static Registry<Classifier> registry("classifier");
  return registry;
}

}  // namespace sulcus
