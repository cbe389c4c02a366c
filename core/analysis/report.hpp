#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/json.hpp"

// wasm/api/report.ts has the same types as they look in JSON. A number that is not finite becomes null.
namespace sulcus {

struct Axis {
  std::string label;
  std::string unit;
  std::optional<double> min;
  std::optional<double> max;
  bool logarithmic = false;
  /// Values run from 0 to 1, and show as per cent.
  bool share = false;
};

/// A labelled line across a figure, such as chance or the cue.
struct Guide {
  std::string label;
  double value = 0;
  bool vertical = false;
};

struct Note {
  enum class Tone : std::uint8_t { plain, headline, caution };
  Tone tone = Tone::plain;
  std::string text;
};

struct Table {
  struct Column {
    std::string name;
    std::string unit;
    std::optional<int> decimals;
    bool share = false;
  };
  using Cell = std::variant<std::string, double>;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

struct Curves {
  struct Series {
    /// Series of one name share a colour, and those of one panel a plot.
    std::string name;
    std::string panel;
    std::vector<double> x;
    std::vector<double> y;
    /// An optional band around `y`.
    std::vector<double> low;
    std::vector<double> high;
    bool dashed = false;
  };
  Axis x;
  Axis y;
  std::vector<Series> series;
  std::vector<Guide> guides;
};

struct Bars {
  struct Bar {
    std::string group;
    std::string series;
    double value = 0;
    std::optional<double> low;
    std::optional<double> high;
  };
  Axis y;
  std::vector<Bar> bars;
  std::vector<Guide> guides;
};

/// Cells in a grid: named ones, as in a confusion matrix, or at numeric places, as in a time-frequency map.
struct Heatmap {
  struct Panel {
    std::string name;
    /// Row by row: a row for each y.
    std::vector<double> values;
    /// Optional: 1 for cells to outline, such as a significant cluster.
    std::vector<int> marked;
  };
  Axis x;
  Axis y;
  Axis colour;
  std::vector<Table::Cell> xs;
  std::vector<Table::Cell> ys;
  bool diverging = false;
  std::vector<Panel> panels;
};

struct Scatter {
  struct Point {
    double x = 0;
    double y = 0;
    int label = 0;
    /// Points of one set share a symbol: "training", "test".
    std::string set;
  };
  Axis x;
  Axis y;
  std::vector<std::string> classes;
  std::vector<Point> points;
  /// Optional: the predicted class on a square grid from the axes' min to their max, row by row from the lowest y.
  std::vector<int> regions;
};

struct Topomap {
  /// Projected, with the nose up and the head's outline at radius 1.
  struct Sensor {
    std::string name;
    double x = 0;
    double y = 0;
  };
  struct Map {
    std::string name;
    /// A value for each sensor, in one frame for each of `times` or else in a single one.
    std::vector<std::vector<double>> frames;
    std::vector<std::string> marked;
  };
  std::vector<Sensor> sensors;
  std::vector<Map> maps;
  std::vector<double> times;
  int first_frame = 0;
  Axis colour;
  bool diverging = false;
  /// Whether the maps share one colour scale.
  bool shared_scale = true;
};

/// Where a block stands in the report, in this order. The digest leaves out `data` and `method`, which name files.
enum class Section : std::uint8_t { data, headline, results, signal, controls, method };

struct Block {
  /// Unique in its report, and fit for a file's name.
  std::string id;
  Section section = Section::results;
  std::string title;
  std::string caption;
  std::variant<Note, Table, Curves, Bars, Heatmap, Scatter, Topomap> content;
};

struct Results {
  std::vector<std::pair<std::string, double>> metrics;
  std::vector<Block> blocks;
  /// A JSON object for programs, outside the digest: what merging reports needs, or a search's winners.
  std::string details = "{}";
};

Json to_json(const Block& block);
Json to_json(const Results& results);

}  // namespace sulcus
