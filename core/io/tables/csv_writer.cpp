#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <map>
#include <utility>

#include "base/text.hpp"
#include "io/blocks.hpp"
#include "io/labels.hpp"
#include "io/numbers.hpp"
#include "io/sample_clock.hpp"
#include "io/tables/cells.hpp"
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

std::vector<Index> channels_of_one_rate(const Header& header) {
  const auto groups = channels_by_rate(header);
  if (groups.size() != 1) {
    throw file_error(header.name,
                     groups.empty()
                         ? "has no samples to write."
                         : "has channels of several rates, which one table can't hold. Export it as EDF or BDF.",
                     ErrorCode::mismatch);
  }
  return groups.front();
}

/// The events of one sample.
struct EventCells {
  std::string labels;
  std::string durations;
};

class CsvWriter final : public Writer {
 public:
  explicit CsvWriter(std::shared_ptr<const Reader> reader)
      : reader_(std::move(reader)),
        header_(&reader_->header()),
        channels_(channels_of_one_rate(*header_)),
        clock_(header_->segments, header_->channels.front().rate) {
    for (const Event& event : header_->events) {
      if (const auto sample = clock_.sample_near(event.onset)) {
        auto& [labels, durations] = events_[*sample];
        const std::string_view divider = durations.empty() ? "" : event_divider;
        labels += concat(divider, event.label);
        durations += concat(divider, plain_number(event.duration, 9));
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
    std::string text = header_->segments.size() > 1 ? "time (s),segment" : "time (s)";
    for (const Channel& channel : header_->channels) {
      const std::string unit = channel.unit == microvolts ? "uV" : channel.unit;
      text += "," + text_cell(unit.empty() ? channel.name : concat(channel.name, " (", unit, ")"));
    }
    return text + (events_.empty() ? "" : ",event,event duration (s)") + (header_->simulated ? ",simulated\n" : "\n");
  }

  [[nodiscard]] std::string line(const Signals& block, Index column) const {
    const Index sample = written_ + column;
    std::string text;
    append_number(text, clock_.time_of(sample), 14);
    if (header_->segments.size() > 1) {
      text += concat(",", clock_.segment_of(sample) + 1);
    }
    for (Index row = 0; row < block.rows(); ++row) {
      const double offset = header_->channels[row].offset;
      text += ',';
      append_number(text, block(row, column) + offset, offset == 0 ? 7 : 10);
    }
    if (!events_.empty()) {
      const auto found = events_.find(sample);
      text +=
          found == events_.end() ? ",," : concat(",", text_cell(found->second.labels), ",", found->second.durations);
    }
    return text.append(header_->simulated ? ",yes\n" : "\n");
  }

  std::shared_ptr<const Reader> reader_;
  const Header* header_;
  std::vector<Index> channels_;
  SampleClock clock_;
  std::map<Index, EventCells> events_;
  bool started_ = false;
  Index written_ = 0;
};

}  // namespace

std::unique_ptr<Writer> csv_writer(std::shared_ptr<const Reader> reader) {
  return std::make_unique<CsvWriter>(std::move(reader));
}

}  // namespace sulcus
