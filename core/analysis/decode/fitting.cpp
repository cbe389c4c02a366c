#include "analysis/decode/fitting.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/pace.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// Enough that quick fits fill a slice, and few enough that their plans take little memory.
constexpr std::size_t tasks_per_thread = 128;
/// From this cost on, sharing scaled folds gains nothing, and would only make slices long.
constexpr double costly = 30;

std::string folds_key(const Settings& variant) {
  std::string key = variant.text("scope");
  for (const char* list : {"splits", "transforms"}) {
    for (const Settings& item : variant.children(list)) {
      key += item.dump();
    }
  }
  return concat(key, variant.integer("seed"));
}

}  // namespace

Fitting::Fitting(const std::vector<Variant>& variants, std::vector<Twist> twists)
    : twists_(std::move(twists)), outcomes_(variants.size() * twists_.size()) {
  for (const Variant& variant : variants) {
    entrants_.push_back({.variant = variant,
                         .learner = Learner(variant),
                         .measures = variant.settings.texts("measures"),
                         .tests = test_names(variant.settings)});
    cost_ += entrants_.back().learner.cost() * static_cast<double>(twists_.size());
  }
}

void Fitting::start(const std::function<std::shared_ptr<const FeatureTable>(int variant)>& table_of) {
  Indices order = indices_below(entrants_.size());
  std::ranges::stable_sort(order, {}, [&](int index) { return entrants_[index].learner.cost(); });
  std::map<std::pair<const FeatureTable*, std::string>, std::size_t> team_of;
  for (const int index : order) {
    Entrant& entrant = entrants_[index];
    try {
      entrant.table = table_of(index);
    } catch (const Error& error) {
      fail(index, error.what());
      continue;
    }
    const std::string key = entrant.learner.cost() < costly ? folds_key(entrant.variant.settings) : to_text(index);
    const std::size_t team = team_of.try_emplace({entrant.table.get(), key}, teams_.size()).first->second;
    teams_.resize(std::max(teams_.size(), team + 1));
    teams_[team].push_back(index);
  }
}

void Fitting::advance(const Context& context) {
  const Stopwatch watch;
  while (tasks_.size() < tasks_per_thread * context.threads() && opened_ < teams_.size() * twists_.size()) {
    open_batches(context);
  }
  context.parallel_for(std::ssize(tasks_), [&](std::ptrdiff_t index) {
    if (index < context.threads() || watch.seconds() < slice_seconds) {
      run(tasks_[index], context);
      tasks_[index].done = true;
    }
  });
  for (const Task& task : tasks_) {
    if (task.done) {
      --task.batch->fits_left;
      for (const int index : task.batch->entrants) {
        cost_done_ += entrants_[index].learner.cost() / static_cast<double>(task.batch->plan.fits.size());
      }
    }
  }
  std::erase_if(tasks_, [](const Task& task) { return task.done; });
  for (const Batch& batch : batches_) {
    if (batch.fits_left == 0) {
      close(batch);
    }
  }
  std::erase_if(batches_, [](const Batch& batch) { return batch.fits_left == 0; });
}

std::string Fitting::stage() const { return concat("Fitting models: ", finished_, " of ", outcomes_.size(), " done"); }

std::vector<Outcome> Fitting::outcomes() const {
  std::vector<Outcome> finished;
  for (const auto& outcome : outcomes_) {
    if (outcome) {
      finished.push_back(*outcome);
    }
  }
  return finished;
}

void Fitting::fail(int entrant, const std::string& cause) {
  std::fill_n(&outcomes_[entrant * twists_.size()], twists_.size(),
              Outcome{.names = entrants_[entrant].variant.names, .failure = cause});
  finished_ += twists_.size();
  cost_done_ += entrants_[entrant].learner.cost() * static_cast<double>(twists_.size());
}

void Fitting::open_batches(const Context& context) {
  std::vector<Batch> planned(std::min<std::size_t>(4 * context.threads(), (teams_.size() * twists_.size()) - opened_));
  context.parallel_for(std::ssize(planned), [&](std::ptrdiff_t index) {
    const Indices& team = teams_[(opened_ + index) / twists_.size()];
    const std::size_t twist = (opened_ + index) % twists_.size();
    const Entrant& first = entrants_[team.front()];
    planned[index] = {
        .entrants = team, .twist = twist, .plan = make_plan(*first.table, first.variant.settings, twists_[twist])};
  });
  for (Batch& batch : planned) {
    open(batches_.emplace_back(std::move(batch)));
  }
}

void Fitting::open(Batch& batch) {
  remarks_.merge(batch.plan.remarks);
  const std::size_t fits = batch.plan.fits.size();
  batch.fits_left = fits;
  batch.records.assign(batch.entrants.size(), {.answers = std::vector<std::vector<Answers>>(fits),
                                               .choices = std::vector<std::string>(fits),
                                               .failures = std::vector<std::string>(fits)});
  for (std::size_t fit = 0; fit < fits; ++fit) {
    tasks_.push_back({.batch = &batch, .fit = fit});
  }
  ++opened_;
}

void Fitting::run(const Task& task, const Context& context) const {
  Batch& batch = *task.batch;
  const FeatureTable& table = *entrants_[batch.entrants.front()].table;
  const Fit& fit = batch.plan.fits[task.fit];
  PreparedFit prepared(table, batch.plan, fit);
  for (std::size_t place = 0; place < batch.entrants.size(); ++place) {
    const Entrant& entrant = entrants_[batch.entrants[place]];
    Record& record = batch.records[place];
    try {
      const Candidate& candidate = entrant.learner.choose(table, batch.plan, fit, context);
      const std::vector<Matrix> scores = prepared.scores(candidate, entrant.learner.random(task.fit), context);
      for (std::size_t test = 0; test < scores.size(); ++test) {
        const std::vector<int> truth = values_at(batch.plan.labels, fit.tests[test].rows);
        record.answers[task.fit].push_back(answers_from(scores[test], truth, entrant.measures));
      }
      record.choices[task.fit] = candidate.name;
    } catch (const Error& error) {
      // One variant that doesn't suit the data should not cost the others of a sweep their results.
      if (entrants_.size() == 1) {
        throw;
      }
      record.failures[task.fit] = error.what();
    }
  }
}

void Fitting::close(const Batch& batch) {
  for (std::size_t place = 0; place < batch.entrants.size(); ++place) {
    const Entrant& entrant = entrants_[batch.entrants[place]];
    const Record& record = batch.records[place];
    Outcome outcome{.names = entrant.variant.names, .classes = entrant.table->classes};
    outcome.failure = std::ranges::max(record.failures);
    for (int test = 0; test < std::ssize(entrant.tests) && outcome.failure.empty(); ++test) {
      if (auto score = score_of(*entrant.table, batch.plan, record.answers, test, entrant.measures)) {
        score->test = entrant.tests.size() > 1 ? entrant.tests[test] : "";
        outcome.scores.push_back(std::move(*score));
      }
    }
    for (const std::string& choice : record.choices) {
      if (!choice.empty()) {
        ++outcome.choices[choice];
      }
    }
    outcomes_[(batch.entrants[place] * twists_.size()) + batch.twist] = std::move(outcome);
    ++finished_;
  }
}

}  // namespace sulcus
