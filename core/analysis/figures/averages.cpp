#include "analysis/figures/averages.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "dsp/student.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

void include(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) {
    names.push_back(name);
  }
}

}  // namespace

std::vector<std::vector<Index>> epochs_by_class(const Epochs& epochs) {
  std::vector<std::vector<Index>> members(epochs.classes.size());
  for (Index index = 0; index < std::ssize(epochs.items); ++index) {
    members.at(std::ranges::find(epochs.classes, epochs.items[index].label) - epochs.classes.begin()).push_back(index);
  }
  return members;
}

Tensors sum_by_class(const Epochs& epochs, const std::function<Matrix(Index epoch)>& values_of,
                     const Context& context) {
  const auto members = epochs_by_class(epochs);
  std::vector<Matrix> sums(members.size());
  std::vector<Matrix> squares(members.size());
  context.parallel_for(std::ssize(members), [&](Index kind) {
    for (const Index epoch : members[kind]) {
      add_with_squares(values_of(epoch), sums[kind], squares[kind]);
    }
  });
  Tensors tensors;
  for (std::size_t kind = 0; kind < members.size(); ++kind) {
    tensors["sums " + epochs.classes[kind]] = to_tensor(std::move(sums[kind]));
    tensors["squares " + epochs.classes[kind]] = to_tensor(std::move(squares[kind]));
  }
  return tensors;
}

void Averages::Moments::add(Index more, const Vector& more_sum, const Vector& more_squares) {
  const auto accumulate = [&](Vector& total, const Vector& part) {
    const Index length = std::min(total.size(), part.size());
    total = count == 0 ? part : Vector(total.head(length) + part.head(length));
  };
  accumulate(sum, more_sum);
  accumulate(squares, more_squares);
  count += more;
}

void Averages::Cell::close_subject() {
  const Vector mean = within.sum / within.count;
  between.add(1, mean, mean.cwiseAbs2());
  within = {};
}

void Averages::add(const std::string& subject, const std::string& group, std::span<const Channel> channels, Index count,
                   const Matrix& sums, const Matrix& squares) {
  include(groups_, group);
  if (count == 0) {
    return;
  }
  include(subjects_, subject);
  observations_ += count;
  length_ = std::min(length_, sums.cols());
  for (Index row = 0; row < std::ssize(channels); ++row) {
    if (channels[row].bad) {
      continue;
    }
    if (std::ranges::find(channels_, channels[row].name, &Channel::name) == channels_.end()) {
      channels_.push_back(channels[row]);
    }
    Cell& cell = cells_[{group, channels[row].name}];
    if (cell.within.count > 0 && cell.subject != subject) {
      cell.close_subject();
    }
    cell.subject = subject;
    cell.within.add(count, sums.row(row), squares.size() == 0 ? Vector() : Vector(squares.row(row)));
  }
}

void Averages::add_classes(const Recording& recording, std::span<const Channel> channels, const Tensors& sums) {
  const auto members = epochs_by_class(*recording.epochs);
  for (std::size_t kind = 0; kind < members.size(); ++kind) {
    const std::string& name = recording.epochs->classes[kind];
    add(recording.header.identity.subject, name, channels, std::ssize(members[kind]),
        as_matrix(sums.at("sums " + name)), as_matrix(sums.at("squares " + name)));
  }
}

Averages::Moments Averages::moments(const std::string& group, const Channel& channel) const {
  const auto found = cells_.find({group, channel.name});
  if (found == cells_.end()) {
    return {.count = 1, .sum = Vector::Constant(length_, NAN)};
  }
  if (subjects_.size() == 1) {
    return found->second.within;
  }
  Cell cell = found->second;
  cell.close_subject();
  return std::move(cell.between);
}

Vector Averages::mean(const std::string& group, const Channel& channel) const {
  const Moments all = moments(group, channel);
  return all.sum.head(length_) / all.count;
}

Averages::Estimate Averages::estimate(const std::string& group, const Channel& channel) const {
  const auto [count, sum, squares] = moments(group, channel);
  Estimate estimate{.mean = sum.head(length_) / count};
  if (count > 1 && squares.size() > 0) {
    const Vector variance = ((squares.head(length_) / count) - estimate.mean.cwiseAbs2()).cwiseMax(0) / (count - 1);
    estimate.margin = variance.cwiseSqrt() * critical_t(static_cast<int>(count) - 1);
  }
  return estimate;
}

Matrix Averages::means(const std::string& group) const {
  Matrix means(std::ssize(channels_), length_);
  for (Index row = 0; row < means.rows(); ++row) {
    means.row(row) = mean(group, channels_[row]);
  }
  return means;
}

std::string Averages::account(std::string_view observation) const {
  return subjects_.size() > 1 ? concat(subjects_.size(), " subjects") : counted(observations_, observation);
}

}  // namespace sulcus
