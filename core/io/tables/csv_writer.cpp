#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/blocks.hpp"
#include "io/labels.hpp"
#include "io/writer.hpp"

namespace sulcus {
namespace {

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe leads it.
std::string text_cell(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter == '\n' || letter == '\r' ? ' ' : letter);
  }
  return cell + '"';
}

void append_number(std::string& text, double value, int digits) {
  std::array<char, 32> letters{};
  if (std::floor(value) == value && std::abs(value) < 1e9) {
    text.append(letters.data(),
                std::to_chars(letters.data(), letters.data() + letters.size(), static_cast<int>(value)).ptr);
  } else {
    text.append(letters.data(), std::snprintf(letters.data(), letters.size(), "%.*g", digits, value));
  }
}

class CsvWriter final : public Writer {
 public:
  explicit CsvWriter(std::shared_ptr<const Reader> reader) : reader_(std::move(reader)), header_(&reader_->header()) {
    const auto groups = channels_by_rate(*header_);
    if (groups.size() != 1) {
      throw file_error(header_->name,
                       groups.empty()
                           ? "has no samples to write."
                           : "has channels of several rates, which one table can't hold. Export it as EDF or BDF.",
                       ErrorCode::mismatch);
    }
    channels_ = groups.front();
    rate_ = header_->channels.front().rate;
    stretches_ = stretches(header_->segments, rate_);
    for (const Event& event : header_->events) {
      if (const auto sample = sample_at(header_->segments, rate_, event.onset)) {
        labels_[*sample] += concat(labels_[*sample].empty() ? "" : " | ", event.label);
      }
    }
  }

  std::string next(const Context& context) override {
    constexpr Index values_at_once = Index{1} << 19U;
    if (!std::exchange(started_, true)) {
      return headings();
    }
    const Index count = std::min((values_at_once / std::ssize(channels_)) + 1, reader_->samples(0) - written_);
    const Signals block = reader_->read(channels_, written_, count, context);
    std::vector<std::string> lines(count);
    context.parallel_for(count, [&](Index column) { lines[column] = line(block, column); });
    written_ += count;
    return join(lines, "");
  }

 private:
  [[nodiscard]] std::string headings() const {
    std::string text = stretches_.size() > 1 ? "time (s),segment" : "time (s)";
    for (const Channel& channel : header_->channels) {
      const std::string unit = channel.unit == microvolts ? "uV" : channel.unit;
      text += "," + text_cell(unit.empty() ? channel.name : concat(channel.name, " (", unit, ")"));
    }
    return text + (labels_.empty() ? "\n" : ",event\n");
  }

  [[nodiscard]] std::string line(const Signals& block, Index column) const {
    const Index sample = written_ + column;
    const Index segment = std::ranges::upper_bound(stretches_, sample, {}, &Stretch::first) - stretches_.begin() - 1;
    std::string text;
    append_number(text, header_->segments[segment].start + ((sample - stretches_[segment].first) / rate_), 14);
    if (stretches_.size() > 1) {
      text += concat(",", segment + 1);
    }
    for (Index row = 0; row < block.rows(); ++row) {
      const double offset = header_->channels[row].offset;
      text += ',';
      append_number(text, block(row, column) + offset, offset == 0 ? 7 : 10);
    }
    if (!labels_.empty()) {
      const auto label = labels_.find(sample);
      text += label == labels_.end() ? "," : "," + text_cell(label->second);
    }
    return text + '\n';
  }

  std::shared_ptr<const Reader> reader_;
  const Header* header_;
  std::vector<Index> channels_;
  double rate_ = 0;
  std::vector<Stretch> stretches_;
  std::map<Index, std::string> labels_;
  bool started_ = false;
  Index written_ = 0;
};

}  // namespace

std::unique_ptr<Writer> csv_writer(std::shared_ptr<const Reader> reader) {
  return std::make_unique<CsvWriter>(std::move(reader));
}

}  // namespace sulcus
