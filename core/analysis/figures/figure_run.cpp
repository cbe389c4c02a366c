#include "analysis/figures/figure_run.hpp"

#include <algorithm>

#include "analysis/resampling.hpp"
#include "base/text.hpp"
#include "dsp/selection.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

using Sources = std::vector<const Source*>;

Sources having(Sources sources, std::string Identity::* part, const std::vector<std::string>& wanted) {
  std::erase_if(sources,
                [&](const Source* source) { return !wanted.empty() && !is_among(source->identity.*part, wanted); });
  return sources;
}

std::vector<Settings> steps_for(const Settings& figure, const Settings& recipe) {
  std::vector<Settings> list = (figure.has("steps") ? figure : recipe).children("steps");
  // The last choice is the study's own, where cleaning steps stand in front of it.
  const auto choice =
      std::find_if(list.rbegin(), list.rend(), [](const Settings& s) { return s.type() == "channels"; });
  if (figure.flag("allChannels") && choice != list.rend()) {
    *choice = Settings::parse(R"("channels")", steps());
  }
  return list;
}

/// " From subjects 14 and 15, run 3."
std::string describe_origin(std::span<const Identity> identities) {
  std::vector<std::string> phrases;
  for (const auto& [noun, part] : {std::pair{"subject", &Identity::subject}, std::pair{"run", &Identity::run}}) {
    std::vector<std::string> names;
    for (const Identity& identity : identities) {
      if (!(identity.*part).empty() && std::ranges::count(names, identity.*part) == 0) {
        names.push_back(identity.*part);
      }
    }
    if (!names.empty()) {
      phrases.push_back(concat(noun, names.size() == 1 ? " " : "s ", listed(names, 6)));
    }
  }
  return phrases.empty() ? "" : concat(" From ", join(phrases, "; "), ".");
}

}  // namespace

struct FigureRun::Measured {
  Recording description;
  Tensors tensors;
};

Parameter figures_parameter() {
  return {.name = "figures",
          .type = ValueType::components,
          .initial = "[]",
          .family = &figures(),
          .help = "Pictures and tables of the signals, after the steps."};
}

FigureRun::FigureRun(const Settings& recipe, Dataset& data, Misfit misfit) : data_(&data), misfit_(misfit) {
  if (data.sources().empty()) {
    return;
  }
  for (const Settings& settings : recipe.children("figures")) {
    Sources people = having(data.sources(), &Identity::subject, settings.texts("subjects"));
    if (people.empty()) {
      people = having(data.sources(), &Identity::subject, {data.sources().front()->identity.subject});
    }
    const Sources runs = having(people, &Identity::run, settings.texts("runs"));
    Item item{.settings = settings,
              .steps = steps_for(settings, recipe),
              .sources = runs.empty() ? people : runs,
              .figure = figures()[settings](settings),
              .as_named = !runs.empty()};
    // A figure that has to make do with other runs would only repeat its twin.
    const auto is_twin = [&](const Item& other) { return other.settings.type() == settings.type(); };
    if (item.as_named) {
      std::erase_if(items_, [&](const Item& other) { return is_twin(other) && !other.as_named; });
    }
    if (item.as_named || std::ranges::none_of(items_, is_twin)) {
      items_.push_back(std::move(item));
    }
  }
}

template <class Work>
void FigureRun::attempt(Item& item, const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    if (misfit_ == Misfit::fails) {
      throw;
    }
    item.figure.reset();
    item.results = {.blocks = {{.id = item.settings.type(),
                                .title = figures().spec(item.settings.type()).title,
                                .content = Note{.text = concat("This figure is left out. ", error.what())}}}};
  }
}

std::shared_ptr<const FigureRun::Measured> FigureRun::measure(const Item& item, const Source& source,
                                                              std::span<const Settings> steps) {
  const std::string key = concat(data_->key_of(source, steps), " figure ", item.settings.dump());
  if (auto cached = data_->cache().find<Measured>(key)) {
    data_->mark_used(source, steps);
    return cached;
  }
  std::shared_ptr<const Recording> recording = data_->load(source, steps);
  if (!recording) {
    return nullptr;
  }
  const std::vector<std::string> named = item.settings.texts("channels");
  const std::vector<Index> rows =
      pick_channels(recording->header, named.empty() ? item.figure->usual_channels(recording->header) : named,
                    item.settings.key("channels"));
  if (std::ssize(rows) != recording->samples.rows() || !std::ranges::is_sorted(rows)) {
    recording = std::make_shared<const Recording>(with_channels(*recording, rows));
  }
  if (std::ranges::all_of(recording->header.channels, &Channel::bad)) {
    throw item.settings.error("channels",
                              concat("In ", recording->header.name, ", all of these channels are marked bad."));
  }
  auto measured = std::make_shared<const Measured>(
      Measured{without_samples(*recording), item.figure->measure(*recording, data_->context())});
  std::size_t bytes = bytes_held(measured->description);
  for (const auto& [name, tensor] : measured->tensors) {
    bytes += tensor.bytes().size();
  }
  data_->cache().store(key, measured, bytes);
  return measured;
}

void FigureRun::feed(Item& item, const Source& source) {
  std::shared_ptr<const Measured> measured = measure(item, source, item.steps);
  if (measured && !item.seen.empty() && measured->description.rate != item.rate && !item.figure->any_rate()) {
    measured = measure(item, source, with_resampling(item.steps, item.rate));
  }
  if (!measured) {
    return;
  }
  if (item.seen.empty()) {
    item.rate = measured->description.rate;
  }
  item.figure->add(measured->description, measured->tensors);
  item.seen.push_back(source.identity);
}

void FigureRun::finish(Item& item) {
  const Settings& settings = item.settings;
  if (item.figure) {
    attempt(item, [&] {
      if (item.seen.empty()) {
        throw data_->problems().empty() ? settings.error({}, "No recording is left for it.")
                                        : Error(data_->problems().back());
      }
      item.results = item.figure->results(data_->context());
    });
  }
  const auto same_type = [&](const Item& other) { return other.settings.type() == settings.type(); };
  const auto earlier = std::count_if(items_.data(), &item, same_type);
  const std::string id = settings.has("id") && item.as_named ? settings.text("id")
                         : earlier > 0                       ? concat("figure", earlier + 1)
                                                             : "";
  for (Block& block : item.results.blocks) {
    block.section = Section::signal;
    block.caption += item.figure ? describe_origin(item.seen) : "";
  }
  append(results_, std::move(item.results), id, settings.has("title") && item.as_named ? settings.text("title") : "");
  item.figure.reset();
}

Progress FigureRun::advance() {
  const Sources& sources = data_->sources();
  if (next_to_finish_ == items_.size()) {
    return {.fraction = 1, .done = true};
  }
  if (next_source_ < sources.size()) {
    const Source& source = *sources[next_source_++];
    for (Item& item : items_) {
      if (item.figure && item.figure->wants_more() && std::ranges::count(item.sources, &source) > 0) {
        attempt(item, [&] { feed(item, source); });
      }
    }
  } else {
    finish(items_[next_to_finish_++]);
  }
  return {.stage = "Drawing the signals",
          .fraction = static_cast<double>(next_source_ + next_to_finish_) / (sources.size() + items_.size()),
          .done = next_to_finish_ == items_.size()};
}

void append(Results& results, Results more, const std::string& name, const std::string& title) {
  for (auto& [key, value] : more.metrics) {
    results.metrics.emplace_back(name.empty() ? key : concat(name, ".", key), value);
  }
  for (Block& block : more.blocks) {
    block.id = name.empty() ? block.id : concat(name, "-", block.id);
    block.title = title.empty() ? block.title : concat(title, ". ", block.title);
    results.blocks.push_back(std::move(block));
  }
}

}  // namespace sulcus
