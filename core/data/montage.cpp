#include "data/montage.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <unordered_map>

#include "base/text.hpp"

namespace sulcus {
namespace {

/// The system divides the arcs from nasion to inion and from ear to ear into steps of 5 %.
constexpr double step_angle = std::numbers::pi / 20;
/// The ring through Fpz, T7 and Oz lies this many steps from the vertex.
constexpr int ring_step = 8;

struct Row {
  std::string_view inner;
  /// Over the temporal lobe, from number 7 outwards, C becomes T.
  std::string_view outer;
};

/// From nasion to inion. The first and last three are so short that they hold only the numbers 1 and 2.
constexpr std::array<Row, 21> rows{
    {{"N"},          {"NFp"},        {"Fp"},         {"AFp", "AFp"}, {"AF", "AF"},   {"AFF", "AFF"}, {"F", "F"},
     {"FFC", "FFT"}, {"FC", "FT"},   {"FCC", "FTT"}, {"C", "T"},     {"CCP", "TTP"}, {"CP", "TP"},   {"CPP", "TPP"},
     {"P", "P"},     {"PPO", "PPO"}, {"PO", "PO"},   {"POO", "POO"}, {"O"},          {"OI"},         {"I"}}};

/// Both in steps: down from the vertex, and round to the right from the nose.
Position on_sphere(double down, double round) {
  const double radius = std::sin(down * step_angle);
  return {radius * std::sin(round * step_angle), radius * std::cos(round * step_angle), std::cos(down * step_angle)};
}

Position on_midline(int row) { return {0, std::cos(row * step_angle), std::sin(row * step_angle)}; }

/// Divides the circle that joins a row's place on the midline to its two places on the ring into equal arcs.
Position inside_ring(int row, int step) {
  const Position top = on_midline(row);
  const Position end = on_sphere(ring_step, row);
  const double drop_y = end[1] - top[1];
  const double drop_z = end[2] - top[2];
  const double sagitta = std::hypot(drop_y, drop_z);
  const double radius = ((end[0] * end[0]) + (sagitta * sagitta)) / (2 * sagitta);
  const double angle = std::atan2(end[0], radius - sagitta) * step / ring_step;
  const double share = radius * (1 - std::cos(angle)) / sagitta;
  return {radius * std::sin(angle), top[1] + (share * drop_y), top[2] + (share * drop_z)};
}

Position right_of_midline(int row, int step) {
  if (rows[row].outer.empty()) {
    return row < 10 ? on_sphere(10 - row, step) : on_sphere(row - 10, 20 - step);
  }
  return step < ring_step ? inside_ring(row, step) : on_sphere(step, row);
}

struct Electrode {
  std::string name;
  Position position;
};
/// By name in lower case.
using Electrodes = std::map<std::string, Electrode>;

void add_pair(Electrodes& electrodes, const std::string& left, const std::string& right, const Position& at_right) {
  electrodes[lower(left)] = {left, {-at_right[0], at_right[1], at_right[2]}};
  electrodes[lower(right)] = {right, at_right};
}

Electrodes lay_out() {
  Electrodes electrodes;
  for (int row = 0; row < std::ssize(rows); ++row) {
    const std::string middle = concat(rows[row].inner, "z");
    electrodes[lower(middle)] = {middle, on_midline(row)};
    for (int step = 1; step <= (rows[row].outer.empty() ? 2 : 10); ++step) {
      const int even = step + (step % 2);
      const std::string_view letters = even < ring_step ? rows[row].inner : rows[row].outer;
      const std::string_view half = step % 2 == 1 ? "h" : "";
      add_pair(electrodes, concat(letters, even - 1, half), concat(letters, even, half), right_of_midline(row, step));
    }
  }
  add_pair(electrodes, "A1", "A2", on_sphere(12, 10));
  add_pair(electrodes, "M1", "M2", on_sphere(12, 12));
  return electrodes;
}

const Electrodes& electrodes() {
  static const Electrodes all = lay_out();
  return all;
}

const Electrode* find_electrode(std::string_view name) {
  static const auto by_any_name = [] {
    std::unordered_map<std::string_view, const Electrode*> all;
    for (const auto& [key, electrode] : electrodes()) {
      all[key] = &electrode;
    }
    for (const auto& [old, current] :
         {std::pair{"t3", "t7"}, {"t4", "t8"}, {"t5", "p7"}, {"t6", "p8"}, {"o9", "i1"}, {"o10", "i2"}}) {
      all[old] = all[current];
    }
    return all;
  }();
  const auto found = by_any_name.find(lower(name));
  return found == by_any_name.end() ? nullptr : found->second;
}

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

}  // namespace

std::optional<std::string> electrode_name(std::string_view label) {
  std::string spaced = lower(label);
  std::ranges::replace_if(
      spaced, [](char c) { return std::string_view(".-_:/()[]").find(c) != std::string_view::npos; }, ' ');
  std::vector<std::string> words = split(spaced, ' ');
  std::erase_if(words, [](const std::string& word) {
    return is_among(word, {"", "eeg", "raw", "ref", "le", "ar", "av", "avg", "car", "uv", "µv"});
  });
  while (words.size() > 1 && is_among(words.back(), {"a1", "a2", "m1", "m2", "a12", "a1a2", "m1m2"})) {
    words.pop_back();
  }
  const Electrode* electrode = words.size() == 1 ? find_electrode(words.front()) : nullptr;
  return electrode != nullptr ? std::optional(electrode->name) : std::nullopt;
}

std::optional<Position> standard_position(std::string_view name) {
  const Electrode* electrode = find_electrode(name);
  return electrode != nullptr ? std::optional(electrode->position) : std::nullopt;
}

std::vector<std::string> standard_names() {
  std::vector<std::string> names;
  for (const auto& [key, electrode] : electrodes()) {
    names.push_back(electrode.name);
  }
  return names;
}

std::array<double, 2> project(const Position& position) {
  const double across = std::hypot(position[0], position[1]);
  if (across == 0) {
    return {0, 0};
  }
  const double scale = std::atan2(across, position[2]) / (std::numbers::pi / 2) / across;
  return {position[0] * scale, position[1] * scale};
}

}  // namespace sulcus
