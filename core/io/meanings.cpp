#include "io/meanings.hpp"

#include <algorithm>
#include <string_view>

#include "base/text.hpp"
#include "data/recording.hpp"
#include "io/numbers.hpp"
#include "io/paths.hpp"

namespace sulcus {
namespace {

/// PhysioNet's tasks 1 and 2 are the left or right fist, moved and imagined; 3 and 4 are both fists or both feet.
std::string_view motor_meaning(std::string_view code, std::int64_t task) {
  if (code == "T0") {
    return "rest";
  }
  if (task < 1 || task > 4 || (code != "T1" && code != "T2")) {
    return {};
  }
  if (task <= 2) {
    return code == "T1" ? "left fist" : "right fist";
  }
  return code == "T1" ? "both fists" : "both feet";
}

/// Runs 3 to 14 go through the four tasks three times.
std::int64_t task_of_run(std::string_view run) {
  const std::int64_t number = parse_integer(run).value_or(0);
  return number >= 3 && number <= 14 ? ((number - 3) % 4) + 1 : 0;
}

/// "S015R04"
bool has_physionet_name(std::string_view path) {
  const std::string stem = lower(stem_of(path));
  return stem.size() == 7 && stem[0] == 's' && stem[4] == 'r' && parse_integer(stem.substr(1, 3));
}

bool is_physionet(const Header& header) {
  return has_physionet_name(header.name) ||
         std::ranges::any_of(header.events, [](const Event& event) { return event.label == "T0"; });
}

bool is_original_deap(const Header& header) {
  const std::string name = lower(header.name);
  return name.size() == 7 && name[0] == 's' && name.ends_with(".bdf") && find_channel(header, "Plet");
}

std::string_view deap_meaning(std::string_view code) {
  if (code == "3") {
    return "fixation";
  }
  if (code == "4") {
    return "video start";
  }
  return code == "5" ? "video end" : "";
}

}  // namespace

void explain_task(std::string_view path, Identity& identity) {
  const std::int64_t task = task_of_run(identity.run);
  const bool is_copy = identity.task == "motion" && identity.session.empty() && extension_of(path) == "set";
  if (task > 0 && (is_copy || (identity.task.empty() && has_physionet_name(path)))) {
    identity.task = task % 2 == 1 ? "moved" : "imagined";
  }
}

void explain_events(Header& header) {
  const bool physionet = is_physionet(header);
  const bool deap = is_original_deap(header);
  const std::int64_t task = task_of_run(header.identity.run);
  for (Event& event : header.events) {
    const std::string_view label = event.label;
    if (label.size() == 7 && (label.starts_with("TASK") || label.starts_with("BASE"))) {
      event.meaning = motor_meaning(label.substr(5), label[4] - '0');
    } else if (physionet) {
      event.meaning = motor_meaning(label, task);
    } else if (deap) {
      event.meaning = deap_meaning(label);
    }
  }
}

}  // namespace sulcus
