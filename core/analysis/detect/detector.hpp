#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "analysis/detect/layout.hpp"
#include "base/random.hpp"
#include "base/registry.hpp"
#include "base/tensor.hpp"
#include "dsp/row_stream.hpp"

namespace sulcus::detect {

class Task;

/// The columns of a learner's history, which has a row for each check on its progress.
namespace history {
enum Column : std::uint8_t {
  step,
  training_loss,
  training_accuracy,
  training_auc,
  validation_loss,
  validation_accuracy,
  validation_auc,
  validation_baseline,
  /// 1 where these weights replaced those kept before.
  kept,
  columns,
};
}

/// Fits a model to a task, a little at a time.
class Learner {
 public:
  virtual ~Learner() = default;

  virtual void advance() = 0;
  [[nodiscard]] virtual bool done() const = 0;
  [[nodiscard]] virtual double fraction() const = 0;
  [[nodiscard]] virtual std::string stage() const = 0;
  /// The best model so far; empty until there is one.
  [[nodiscard]] virtual Tensors model() const = 0;
  /// What a new learner needs to go on from here; empty where starting again is quick.
  [[nodiscard]] virtual Tensors state() const { return {}; }
  [[nodiscard]] virtual Matrix history() const { return Matrix(0, Index{history::columns}); }
};

struct Estimate {
  double parameters = 0;
  double bytes = 0;
  double seconds = 0;
};

/// Whose signal a model is to read, and about how many samples may pass between two answers.
struct Use {
  std::optional<std::string> subject;
  Index stride = 1;
};

/// A kind of model. `model` is its settings.
struct Detector {
  /// The samples that it needs before its first answer.
  Index (*window)(const Settings& model, const Layout& layout) = nullptr;
  /// The task outlives the learner. `state` is empty, or what an earlier learner gave.
  std::unique_ptr<Learner> (*learn)(const Task& task, const Random& random, const Tensors& state) = nullptr;
  /// A stream of logits. The tensors may come from a user's file, so it checks them.
  std::unique_ptr<RowStream> (*stream)(const Tensors& tensors, const Settings& model, const Layout& layout,
                                       const Use& use) = nullptr;
  /// Optional: what training takes on this machine, from a moment's trial.
  Estimate (*estimate)(const Settings& model, const Layout& layout, const Context& context) = nullptr;
  /// Roughly the share of a run that is learning, and not testing.
  double learning_share = 0.7;
};

inline Registry<Detector>& detectors() {
  static Registry<Detector> registry("detector");
  return registry;
}

/// The setting "stride" that every detector has.
inline Parameter stride_parameter(std::string initial) {
  return {.name = "stride",
          .type = ValueType::integer,
          .initial = std::move(initial),
          .unit = "samples",
          .min = 1,
          .max = 100'000,
          .advanced = true,
          .help = "The distance between training windows."};
}

}  // namespace sulcus::detect
