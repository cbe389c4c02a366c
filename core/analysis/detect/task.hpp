#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "analysis/dataset.hpp"
#include "analysis/detect/layout.hpp"
#include "analysis/detect/split.hpp"

namespace sulcus::detect {

/// A recording whose header has been read.
struct Surveyed {
  const Source* source = nullptr;
  Header header;
};

/// A recording in memory, as a model takes it.
struct Labelled {
  Signals samples;
  std::vector<Pattern> labels;
};

/// What one variant of a recipe is to learn, and from which recordings. It needs only their headers.
class Task {
 public:
  /// `survey` and `data` must outlive it. Throws unless some recordings have the events and are long enough.
  Task(Settings recipe, std::span<const Surveyed> survey, Dataset& data);

  [[nodiscard]] const Settings& recipe() const { return recipe_; }
  [[nodiscard]] const Context& context() const { return data_->context(); }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  /// The layout's channels, with their positions.
  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  [[nodiscard]] const Split& split() const { return split_; }
  [[nodiscard]] std::vector<const Series*> training() const { return where(&Series::trains); }
  [[nodiscard]] std::vector<const Series*> test() const { return where(&Series::tests); }
  /// A sentence for each reason why recordings were left out.
  [[nodiscard]] const std::vector<std::string>& remarks() const { return remarks_; }

  [[nodiscard]] Labelled load(const Series& series) const;

 private:
  void choose_layout(std::span<const Surveyed> survey);
  void keep_usable();
  template <class Unusable>
  void leave_out(const Unusable& unusable, const std::string& cause, const std::string& key);
  [[nodiscard]] std::vector<const Series*> where(bool Series::* role) const;

  Settings recipe_;
  Dataset* data_;
  /// The survey after the recipe's marks, if it has any. Series point into it.
  std::shared_ptr<std::vector<Surveyed>> marked_;
  Layout layout_;
  std::vector<Channel> channels_;
  std::vector<Series> series_;
  Split split_;
  std::vector<std::string> remarks_;
};

/// In order, and each once.
std::vector<std::string> subjects_of(std::span<const Series* const> series);

}  // namespace sulcus::detect
