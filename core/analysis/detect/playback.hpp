#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/detect/live.hpp"

namespace sulcus::detect {

/// Consecutive samples of one recording, with what the model said of them.
struct Passage {
  std::string file;
  /// The number of its first sample: that in the file's ids, or else its place in the file.
  std::int64_t first_id = 0;
  /// The share of the playback that has passed with it.
  double fraction = 0;
  Signals samples;
  std::vector<Pattern> truth;
  Answers answers;
};

/// Feeds recordings to a model, one after the other and a passage at a time.
class Playback {
 public:
  /// Without `stride` or `threshold`, those of the model's recipe.
  Playback(Model model, Dataset data, std::optional<Index> stride, std::optional<double> threshold);

  /// At most `count` samples, and fewer before a gap. Nothing once all recordings have ended.
  std::optional<Passage> next(Index count);

 private:
  void open(const Source& source);

  Model model_;
  Dataset data_;
  Index stride_;
  double threshold_;
  std::size_t opened_ = 0;
  Header header_;
  Signals samples_;
  std::vector<Pattern> truth_;
  std::vector<Stretch> stretches_;
  std::size_t stretch_ = 0;
  Index played_ = 0;
  std::optional<Live> live_;
};

}  // namespace sulcus::detect
