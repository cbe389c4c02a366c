#pragma once

#include <memory>
#include <optional>
#include <string>

#include "analysis/recipe.hpp"
#include "analysis/report.hpp"
#include "base/registry.hpp"
#include "base/tensor.hpp"

namespace sulcus {

class Dataset;

struct Progress {
  /// What is under way: "Reading S015R03.edf".
  std::string stage;
  /// The share of the whole job's time that has passed, as well as it can be told.
  double fraction = 0;
  bool done = false;
};

/// A run of a recipe. It advances in short slices, between which the caller may look, pause, save or give up.
class Job {
 public:
  virtual ~Job() = default;
  /// Does a little more: about a tenth of a second's work, where it can be cut so finely.
  virtual Progress advance() = 0;
  /// What has finished so far. The engine adds the blocks on the data and the method.
  [[nodiscard]] virtual Results results() const = 0;
  /// A safetensors file of the fitted model with its recipe, from which a job that trains can also resume.
  [[nodiscard]] virtual std::optional<Tensor> save() const { return {}; }
};

/// Starts a job of one kind, quickly: the work belongs in `advance`. The recipe and the data outlive the job.
/// `saved` is what an earlier job's `save` gave, or null.
using StartJob = std::unique_ptr<Job> (*)(const Recipe& recipe, Dataset& data, const Tensor* saved);

/// The kinds of analysis. Each one's spec lists the parameters that it adds to `common_parameters`.
inline Registry<StartJob>& kinds() {
  static Registry<StartJob> registry("kind");
  return registry;
}

}  // namespace sulcus
