#include "dsp/epoch_cutting.hpp"

#include "base/text.hpp"
#include "dsp/selection.hpp"

namespace sulcus {
namespace {

std::string describe_dropped(std::span<const DroppedEpoch> dropped, std::size_t kept) {
  if (dropped.empty()) {
    return {};
  }
  return concat("Dropped ", dropped.size(), " of ", counted(dropped.size() + kept, "epoch"), ". The one at ",
                dropped.front().epoch.start, " s ", dropped.front().reason, ".");
}

}  // namespace

void require_continuous(const Recording& recording, const Settings& step) {
  if (recording.epochs) {
    throw step.error("type", "This step needs a continuous recording. Put it before the step that cuts epochs.",
                     ErrorCode::bad_recipe);
  }
}

Recording cut_epochs(const Recording& recording, Epochs epochs, std::span<const Stretch> pieces, std::string_view key) {
  const std::size_t dropped_before = recording.epochs ? recording.epochs->dropped.size() : 0;
  const std::string account = describe_dropped(std::span(epochs.dropped).subspan(dropped_before), pieces.size());
  if (pieces.empty()) {
    throw file_error(recording.header.name, concat("has no epoch left. ", account), ErrorCode::mismatch, key);
  }
  const Index length = epochs.length;
  if (static_cast<double>(length) * std::ssize(pieces) * recording.samples.rows() > most_samples) {
    throw file_error(recording.header.name, "would give more than 2 GB of epochs. Take fewer or shorter ones.",
                     ErrorCode::limit);
  }
  Recording result = without_samples(recording);
  result.epochs = std::move(epochs);
  if (!account.empty()) {
    result.header.warnings.push_back(account);
  }
  result.samples.resize(recording.samples.rows(), length * std::ssize(pieces));
  for (Index epoch = 0; epoch < std::ssize(pieces); ++epoch) {
    const auto [first, count] = pieces[epoch];
    result.samples.middleCols(epoch * length, count) = recording.samples.middleCols(first, count);
    result.samples.middleCols((epoch * length) + count, length - count).setZero();
  }
  return result;
}

}  // namespace sulcus
