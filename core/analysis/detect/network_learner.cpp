#include "analysis/detect/network_learner.hpp"

#include <algorithm>
#include <optional>

#include "analysis/detect/network_plan.hpp"
#include "analysis/detect/task.hpp"
#include "base/text.hpp"
#include "ml/model_support.hpp"
#include "ml/tensor_groups.hpp"
#include "ml/window_store.hpp"
#include "nn/predictor.hpp"

namespace sulcus::detect {
namespace {

/// Training with more operations than this takes minutes at the least, so it is announced.
constexpr double long_training = 2e13;

std::string rough_time(double seconds) {
  const auto in = [&](double unit, const char* name) { return counted(std::llround(seconds / unit), name); };
  if (seconds > 2 * 86400) {
    return in(86400, "day");
  }
  return seconds > 2 * 3600 ? in(3600, "hour") : in(60, "minute");
}

/// The training recordings as frames, with the windows that lie in them.
struct Material {
  WindowStore store;
  WindowPool training;
  WindowPool validation;
};

/// A validation that is under way.
struct Check {
  Check(const nn::Network& network, std::vector<Window> all, Index targets)
      : predictor(network), windows(std::move(all)), answers{.targets = targets} {}

  nn::Predictor predictor;
  std::vector<Window> windows;
  Detections answers;
};

class NetworkLearner : public Learner {
 public:
  NetworkLearner(const Task& task, const Random& random, const Tensors& state)
      : task_(&task),
        model_(task.recipe().child("model")),
        plan_(model_, task.layout()),
        steps_(model_.integer("steps")),
        outlook_(outlook()),
        batches_(random.fork("batches")),
        trainer_(nn::Network(plan_.architecture, random.fork("weights")), plan_.options, random.fork("dropout")),
        series_(task.training()),
        recent_{.targets = task.layout().target_count()} {
    if (!state.empty()) {
      resume(state);
    }
  }

  void advance() override {
    if (series_read_ < series_.size()) {
      read(*series_[series_read_++]);
    } else if (check_is_due()) {
      validate();
    } else {
      train();
    }
  }

  [[nodiscard]] bool done() const override { return last_check() == steps_; }
  [[nodiscard]] double fraction() const override {
    return static_cast<double>(trainer_.steps_done()) / static_cast<double>(steps_);
  }

  [[nodiscard]] std::string stage() const override {
    if (series_read_ < series_.size()) {
      return concat("Reading ", series_[series_read_]->header->name, outlook_);
    }
    const Index step = trainer_.steps_done();
    return concat("Training, step ", step, " of ", steps_, step == 0 ? outlook_ : "");
  }

  [[nodiscard]] Tensors model() const override { return kept_.empty() ? trainer_.network().save() : kept_; }

  [[nodiscard]] Tensors state() const override {
    Tensors state{{"history", to_tensor(history_)},
                  {"recent.logits", Tensor::of(recent_.logits)},
                  {"recent.truth", Tensor::of(std::vector<std::int32_t>(recent_.truth.begin(), recent_.truth.end()))}};
    add_tensors(state, "kept.", kept_);
    add_tensors(state, "trainer.", trainer_.save());
    return state;
  }

  [[nodiscard]] Matrix history() const override { return history_; }

 private:
  [[nodiscard]] std::string outlook() const {
    if (3 * plan_.architecture.flops() * model_.number("batch") * model_.number("steps") < long_training) {
      return "";
    }
    const double seconds = estimate_training(model_, task_->layout(), task_->context()).seconds;
    return concat(" (all steps will take about ", rough_time(seconds), ")");
  }

  void resume(const Tensors& state) {
    trainer_.load(tensors_under(state, "trainer."));
    kept_ = tensors_under(state, "kept.");
    history_ = as_matrix(tensor_named(state, "history"));
    const auto logits = tensor_named(state, "recent.logits").values<float>();
    const auto truth = tensor_named(state, "recent.truth").values<std::int32_t>();
    require_intact(history_.cols() == history::columns && trainer_.steps_done() <= steps_ &&
                   std::ssize(logits) == std::ssize(truth) * recent_.targets);
    recent_.append(logits, std::vector<Pattern>(truth.begin(), truth.end()));
  }

  void read(const Series& series) {
    const Labelled recording = task_->load(series);
    const Timing timing = plan_.timing(model_.integer("stride"));
    for (const Stretch& stretch : series.stretches) {
      if (stretch.count <= timing.first) {
        continue;
      }
      plan_.reset();
      const std::uint32_t start = material_.store.add(
          plan_.frames(recording.samples.middleCols(stretch.first, stretch.count), task_->context()));
      for (Index last = timing.first; last < stretch.count; last += timing.hop) {
        const Part part = task_->split().part(series, stretch.first + last);
        if (part != Part::test) {
          (part == Part::training ? material_.training : material_.validation)
              .add({start + static_cast<std::uint32_t>(last / plan_.hop), recording.labels[stretch.first + last]});
        }
      }
    }
  }

  /// Copies the windows into `inputs_`, and their labels into `truth_`.
  void fill(std::span<const Window> windows) {
    const nn::Shape shape = plan_.architecture.input();
    inputs_.resize(windows.size() * shape.channels * shape.length);
    truth_.resize(windows.size());
    task_->context().parallel_for(std::ssize(windows), [&](Index index) {
      material_.store.copy(windows[index].last, shape.length, &inputs_[index * shape.channels * shape.length]);
      truth_[index] = windows[index].pattern;
    });
  }

  void train() {
    const WindowPool& pool = material_.training;
    if (pool.size() == 0) {
      throw model_.error("window", "The recordings are too short to leave any window for training.");
    }
    Random random = batches_.fork(trainer_.steps_done());
    const bool balanced = model_.flag("balanced");
    batch_.resize(plan_.options.batch);
    std::ranges::generate(batch_, [&] { return balanced ? pool.draw_balanced(random) : pool.draw(random); });
    fill(batch_);
    targets_.clear();
    for (const Pattern pattern : truth_) {
      for (Index target = 0; target < recent_.targets; ++target) {
        targets_.push_back(is_on(pattern, target) ? 1 : 0);
      }
    }
    trainer_.step(inputs_, targets_, task_->context());
    recent_.append(trainer_.logits().first(targets_.size()), truth_);
  }

  [[nodiscard]] Index last_check() const {
    return history_.rows() == 0 ? 0 : static_cast<Index>(history_(history_.rows() - 1, history::step));
  }

  [[nodiscard]] bool check_is_due() const {
    const Index step = trainer_.steps_done();
    return step != last_check() && (step == steps_ || step % model_.integer("validateEvery") == 0);
  }

  void validate() {
    if (!check_) {
      // A trial run of a few steps isn't made to wait for a full validation.
      const double most = std::min(model_.number("validationWindows"), model_.number("steps") * model_.number("batch"));
      check_.emplace(trainer_.network(), material_.validation.sample(static_cast<Index>(most)), recent_.targets);
    }
    const auto left = std::span(check_->windows).subspan(check_->answers.size());
    if (left.empty()) {
      record(check_->answers);
      check_.reset();
      return;
    }
    fill(left.first(std::min<std::size_t>(left.size(), plan_.options.batch)));
    const RowMajor<float> logits = check_->predictor.logits(inputs_, task_->context());
    if (!logits.allFinite()) {
      throw model_.error("learningRate", "The network's outputs are no longer numbers (NaN). Lower the learning rate.",
                         ErrorCode::numeric);
    }
    check_->answers.append({logits.data(), static_cast<std::size_t>(logits.size())}, truth_);
  }

  void record(const Detections& validation) {
    const Index row = history_.rows();
    history_.conservativeResize(row + 1, Eigen::NoChange);
    history_.row(row) << static_cast<double>(trainer_.steps_done()), recent_.loss(), recent_.accuracy(),
        recent_.mean_auc(), validation.loss(), validation.accuracy(), validation.mean_auc(), validation.baseline(), 0;
    if (is_best(row)) {
      history_(row, history::kept) = 1;
      kept_ = trainer_.network().save();
    }
    recent_ = {.targets = recent_.targets};
    if (done()) {
      material_ = {};
    }
  }

  /// Without validation the measures are NaN, so the newest weights win.
  [[nodiscard]] bool is_best(Index row) const {
    const bool by_auc = model_.text("keepBy") == "auc";
    const auto merit = [&](Index check) {
      return by_auc ? history_(check, history::validation_auc) : -history_(check, history::validation_loss);
    };
    for (Index earlier = 0; earlier < row; ++earlier) {
      if (merit(earlier) > merit(row)) {
        return false;
      }
    }
    return true;
  }

  const Task* task_;
  Settings model_;
  NetworkPlan plan_;
  Index steps_;
  std::string outlook_;
  Random batches_;
  nn::Trainer trainer_;
  std::vector<const Series*> series_;
  std::size_t series_read_ = 0;
  Material material_;
  /// The training batches since the last check.
  Detections recent_;
  std::optional<Check> check_;
  Matrix history_ = Learner::history();
  Tensors kept_;
  std::vector<Window> batch_;
  std::vector<float> inputs_;
  std::vector<float> targets_;
  std::vector<Pattern> truth_;
};

}  // namespace

std::unique_ptr<Learner> learn_network(const Task& task, const Random& random, const Tensors& state) {
  return std::make_unique<NetworkLearner>(task, random, state);
}

}  // namespace sulcus::detect
