#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "base/context.hpp"
#include "base/tensor.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// The indices of each class's epochs, in the order of the classes.
std::vector<std::vector<Index>> epochs_by_class(const Epochs& epochs);

/// What `Averages::add_classes` takes: the sums and the sums of squares, by class, of a matrix for each epoch.
Tensors sum_by_class(const Epochs& epochs, const std::function<Matrix(Index epoch)>& values_of, const Context& context);

/// Running means of a row of values for each group and channel. Each subject counts once, and bad channels not at all.
/// Channels are matched by name, and rows of different lengths are cut to the shortest.
class Averages {
 public:
  struct Estimate {
    Vector mean;
    /// Half the width of the 95 % interval: over subjects, or with only one over epochs. Empty if there is none.
    Vector margin;
  };

  /// Adds `count` observations. `squares` may be empty. A subject's recordings must follow each other.
  void add(const std::string& subject, const std::string& group, std::span<const Channel> channels, Index count,
           const Matrix& sums, const Matrix& squares = {});
  /// `channels` names the rows that were summed.
  void add_classes(const Recording& recording, std::span<const Channel> channels, const Tensors& sums);

  /// Both in the order in which they first came.
  [[nodiscard]] const std::vector<std::string>& groups() const { return groups_; }
  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  /// NaN where the group never had the channel.
  [[nodiscard]] Vector mean(const std::string& group, const Channel& channel) const;
  [[nodiscard]] Estimate estimate(const std::string& group, const Channel& channel) const;
  /// A row for each channel.
  [[nodiscard]] Matrix means(const std::string& group) const;
  /// What the means and intervals are over, for captions: "45 epochs", "5 subjects".
  [[nodiscard]] std::string account(std::string_view observation) const;

 private:
  struct Moments {
    Index count = 0;
    Vector sum;
    Vector squares;

    void add(Index more, const Vector& more_sum, const Vector& more_squares);
  };
  struct Cell {
    std::string subject;
    Moments within;
    /// Over the means of the subjects before this one.
    Moments between;

    void close_subject();
  };

  /// Over subjects, or with only one over its observations.
  [[nodiscard]] Moments moments(const std::string& group, const Channel& channel) const;

  std::vector<std::string> groups_;
  std::vector<Channel> channels_;
  std::vector<std::string> subjects_;
  Index observations_ = 0;
  Index length_ = std::numeric_limits<Index>::max();
  std::map<std::pair<std::string, std::string>, Cell> cells_;
};

}  // namespace sulcus
