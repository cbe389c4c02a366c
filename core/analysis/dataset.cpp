#include "analysis/dataset.hpp"

#include <algorithm>

#include "analysis/data_blocks.hpp"
#include "base/text.hpp"
#include "dsp/step.hpp"

namespace sulcus {
namespace {

/// A step holds its input and its output, and WebAssembly has 4 GB.
constexpr double largest_recording_bytes = 1.5e9;

/// The cache's keys for a recording after none, some or all of its steps. Each is the start of the next.
class StepKeys {
 public:
  StepKeys(std::string as_read, std::span<const Settings> steps) : last_(std::move(as_read)), lengths_{last_.size()} {
    for (const Settings& step : steps) {
      last_ += step.dump();
      lengths_.push_back(last_.size());
    }
  }

  [[nodiscard]] std::string after(std::size_t steps) const { return last_.substr(0, lengths_[steps]); }

 private:
  std::string last_;
  std::vector<std::size_t> lengths_;
};

bool starts_with_channels(std::span<const Settings> steps) { return !steps.empty() && steps[0].type() == "channels"; }

std::vector<Index> channels_of_main_rate(const Header& header) {
  if (header.channels.empty()) {
    throw file_error(header.name, "holds no signals.");
  }
  const auto eeg = std::ranges::find(header.channels, ChannelType::eeg, &Channel::type);
  const double rate = (eeg == header.channels.end() ? header.channels.front() : *eeg).rate;
  std::vector<Index> rows;
  for (Index row = 0; row < std::ssize(header.channels); ++row) {
    if (header.channels[row].rate == rate) {
      rows.push_back(row);
    }
  }
  return rows;
}

Recording read_channels(const Reader& reader, const std::vector<Index>& rows, const std::string& key,
                        const Context& context) {
  const Header& header = reader.header();
  Recording recording = describe_rows(header, rows, key);
  const Index count = reader.samples(rows.front());
  const double bytes = static_cast<double>(count) * static_cast<double>(rows.size() * sizeof(float));
  if (bytes > largest_recording_bytes) {
    throw file_error(header.name,
                     concat("would take ", fixed(bytes / 1e9, 1), " GB in memory, and the limit is ",
                            largest_recording_bytes / 1e9, " GB. Start the steps with fewer channels."),
                     ErrorCode::limit, key);
  }
  recording.samples = reader.read(rows, 0, count, context);
  return recording;
}

}  // namespace

Recording describe_rows(const Header& header, std::span<const Index> rows, std::string_view key) {
  const Channel& first = header.channels[rows.front()];
  Recording recording{.header = header, .rate = first.rate};
  recording.header.channels.clear();
  for (const Index row : rows) {
    const Channel& channel = header.channels[row];
    if (channel.rate != first.rate) {
      throw file_error(header.name,
                       concat("has ", first.name, " at ", first.rate, " Hz and ", channel.name, " at ", channel.rate,
                              " Hz. Choose channels of one rate under Channels."),
                       ErrorCode::mismatch, key);
    }
    recording.header.channels.push_back(channel);
  }
  return recording;
}

Recording apply_step(const Settings& step, const Recording& recording, const Context& context) {
  try {
    return steps()[step](recording, step, context);
  } catch (const Error& error) {
    Problem problem = error.problem();
    if (problem.key.empty()) {
      problem.key = step.key();
    }
    throw Error(problem);
  }
}

std::vector<Index> rows_to_read(const Header& header, std::span<const Settings> steps) {
  return starts_with_channels(steps) ? pick_channels(header, steps[0].texts("names"), steps[0].key("names"))
                                     : channels_of_main_rate(header);
}

Dataset::Dataset(std::shared_ptr<const Catalog> catalog, const Settings& data, Readers readers)
    : catalog_(std::move(catalog)),
      readers_(readers),
      selection_(select_data(*catalog_, data)),
      problems_(catalog_->problems) {}

std::shared_ptr<const Reader> Dataset::open(const Source& source) {
  if (left_out_.contains(&source)) {
    return nullptr;
  }
  std::shared_ptr<const Reader> reader;
  try {
    reader = readers_.open(source);
  } catch (const Error& error) {
    leave_out(source, error.problem());
    return nullptr;
  }
  remember(source, {}, reader->header());
  return reader;
}

std::shared_ptr<const Recording> Dataset::read(const Source& source, std::span<const Settings> picking) {
  const std::shared_ptr<const Reader> reader = open(source);
  if (!reader) {
    return nullptr;
  }
  try {
    const std::string key = picking.empty() ? "steps" : picking[0].key("names");
    const std::vector<Index> rows = rows_to_read(reader->header(), picking);
    cache().make_room(sizeof(float) * rows.size() * reader->samples(rows.front()));
    const auto recording = std::make_shared<const Recording>(read_channels(*reader, rows, key, context()));
    cache().store(key_of(source, picking), recording, bytes_held(*recording));
    return recording;
  } catch (const Error& error) {
    if (error.problem().code != ErrorCode::bad_file) {
      throw;
    }
    leave_out(source, error.problem());
    return nullptr;
  }
}

std::shared_ptr<const Recording> Dataset::load(const Source& source, std::span<const Settings> steps) {
  const std::size_t read_steps = starts_with_channels(steps) ? 1 : 0;
  const StepKeys keys(readers_.key_of(source), steps);
  std::size_t done = steps.size();
  std::shared_ptr<const Recording> recording = cache().find<Recording>(keys.after(done));
  while (!recording && done > read_steps) {
    recording = cache().find<Recording>(keys.after(--done));
  }
  if (!recording) {
    recording = read(source, steps.first(done));
  }
  if (!recording) {
    return nullptr;
  }
  while (done < steps.size()) {
    const Settings& step = steps[done++];
    try {
      recording = std::make_shared<const Recording>(apply_step(step, *recording, context()));
    } catch (const Error& error) {
      // One noisy recording among several is no reason to stop. Other steps may still make use of it.
      if (!error.problem().of_one_recording || sources().size() == 1) {
        throw;
      }
      if (std::ranges::count(problems_, error.problem().message, &Problem::message) == 0) {
        problems_.push_back(error.problem());
      }
      return nullptr;
    }
    cache().store(keys.after(done), recording, bytes_held(*recording));
  }
  remember(source, steps, recording->header);
  return recording;
}

std::string Dataset::key_of(const Source& source, std::span<const Settings> steps) const {
  return StepKeys(readers_.key_of(source), steps).after(steps.size());
}

void Dataset::remember(const Source& source, std::span<const Settings> steps, const Header& header) {
  auto remarks = std::make_shared<Remarks>(Remarks{.simulated = header.simulated});
  std::size_t bytes = sizeof(Remarks);
  for (const std::string& warning : header.warnings) {
    remarks->warnings.push_back(warning.starts_with(header.name) ? warning : concat(header.name, ": ", warning));
    bytes += remarks->warnings.back().size();
  }
  take_note(source, *remarks);
  cache().store("remarks " + key_of(source, steps), std::move(remarks), bytes);
}

void Dataset::mark_used(const Source& source, std::span<const Settings> steps) {
  if (const auto remarks = cache().find<Remarks>("remarks " + key_of(source, steps))) {
    take_note(source, *remarks);
  } else {
    load(source, steps);
  }
}

void Dataset::take_note(const Source& source, const Remarks& remarks) {
  used_.insert(&source);
  warnings_.insert(remarks.warnings.begin(), remarks.warnings.end());
  simulated_ = simulated_ || remarks.simulated;
}

void Dataset::leave_out(const Source& source, const Problem& problem) {
  used_.erase(&source);
  left_out_.insert(&source);
  if (left_out_.size() == sources().size() && published().empty()) {
    throw Error(problem);
  }
  problems_.push_back(problem);
}

std::vector<File> Dataset::inputs() const {
  std::vector<File> files;
  std::set<std::string> paths;
  const auto add = [&](const File& file) {
    if (paths.insert(file.path).second) {
      files.push_back(file);
    }
  };
  for (const Source* source : used_) {
    std::ranges::for_each(source->files, add);
  }
  for (const PublishedFeatures* features : published()) {
    add(features->file);
  }
  return files;
}

std::vector<Block> Dataset::blocks() const {
  std::vector<Identity> identities;
  identities.reserve(used_.size());
  for (const Source* source : used_) {
    identities.push_back(source->identity);
  }
  for (const PublishedFeatures* features : published()) {
    identities.push_back(features->identity);
  }
  return data_blocks({.identities = std::move(identities),
                      .selection_notes = selection_.notes,
                      .problems = problems_,
                      .warnings = {warnings_.begin(), warnings_.end()},
                      .simulated = simulated_});
}

}  // namespace sulcus
