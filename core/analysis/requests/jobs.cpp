#include <nlohmann/json.hpp>

#include "analysis/job.hpp"
#include "analysis/method.hpp"
#include "analysis/pace.hpp"
#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "base/text.hpp"

namespace sulcus {
namespace {

/// A job, with all that it refers to.
struct Run {
  Run(Session& session, const Json& source, const Tensors& arrays)
      : recipe(source),
        method(method_blocks(recipe)),
        data(session.select(recipe.settings().child("data"))),
        given(arrays) {}

  Recipe recipe;
  std::vector<Block> method;
  Dataset data;
  Tensors given;
  std::unique_ptr<Job> job;
};

/// A file that was left out is the likeliest reason why too little data remains, so a complaint names it.
template <class Work>
auto naming_files_left_out(const Dataset& data, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    Problem problem = error.problem();
    constexpr std::size_t most_named = 3;
    for (const Problem& left_out : std::span(data.problems()).first(std::min(most_named, data.problems().size()))) {
      problem.message += concat(" Left out: ", left_out.message);
    }
    throw Error(problem);
  }
}

Reply start(Session& session, const Settings& arguments, const Tensors& arrays) {
  const auto run = std::make_shared<Run>(session, arguments.json().at("recipe"), arrays);
  const Tensor* saved = run->given.contains("saved") ? &run->given.at("saved") : nullptr;
  const StartJob start_job = kinds()[run->recipe.settings().text("kind")];
  run->job = naming_files_left_out(run->data, [&] { return start_job(run->recipe, run->data, saved); });
  return {.json = dump_json({{"job", session.hold(run)}, {"recipe", run->recipe.settings().json()}})};
}

Reply advance(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const Run& run = session.held<Run>(arguments.integer("job"));
  constexpr double least_seconds = 0.012;
  const Stopwatch watch;
  Progress progress;
  do {
    progress = naming_files_left_out(run.data, [&] { return run.job->advance(); });
  } while (!progress.done && watch.seconds() < least_seconds);
  return {.json = dump_json({{"stage", progress.stage}, {"fraction", progress.fraction}, {"done", progress.done}})};
}

Reply results(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const Run& run = session.held<Run>(arguments.integer("job"));
  Results found = run.job->results();
  const std::vector<Block> data = run.data.blocks();
  found.blocks.insert(found.blocks.begin(), data.begin(), data.end());
  found.blocks.insert(found.blocks.end(), run.method.begin(), run.method.end());

  Json json = to_json(found);
  json["problems"] = Json::array();
  for (const Problem& problem : run.data.problems()) {
    json["problems"].push_back(to_json(problem));
  }
  json["simulated"] = run.data.simulated();
  return {.json = dump_json(json)};
}

Reply inputs(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  Json paths = Json::array();
  for (const File& file : session.held<Run>(arguments.integer("job")).data.inputs()) {
    paths.push_back(file.path);
  }
  return {.json = dump_json(paths)};
}

Reply save(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  const std::optional<Tensor> file = session.held<Run>(arguments.integer("job")).job->save();
  return file ? Reply{.arrays = {{"saved", *file}}} : Reply{};
}

Reply release(Session& session, const Settings& arguments, const Tensors& /*arrays*/) {
  session.release(arguments.integer("handle"));
  return {};
}

Spec on_job(std::string name) {
  return {.name = std::move(name), .parameters = {{.name = "job", .type = ValueType::integer}}};
}

const bool registered =
    requests().add({.name = "job/start", .parameters = {{.name = "recipe", .type = ValueType::object}}}, start) &&
    requests().add(on_job("job/advance"), advance) && requests().add(on_job("job/results"), results) &&
    requests().add(on_job("job/inputs"), inputs) && requests().add(on_job("job/save"), save) &&
    requests().add({.name = "release", .parameters = {{.name = "handle", .type = ValueType::integer}}}, release);

}  // namespace
}  // namespace sulcus
