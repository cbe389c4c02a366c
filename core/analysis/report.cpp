#include "analysis/report.hpp"

#include <array>
#include <nlohmann/json.hpp>

namespace sulcus {
namespace {

/// An ordered object copies all that it holds whenever it grows, so it gets its room in advance.
Json roomy_object() {
  constexpr std::size_t most_members = 12;
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(most_members);
  return object;
}

/// Builds an object a member at a time, which takes far less code than nlohmann's nested initialiser lists.
class Object {
 public:
  template <class Value>
  Object& operator()(const char* name, const Value& value);
  Json take() { return std::move(json_); }

 private:
  Json json_ = roomy_object();
};

template <class Value>
  requires std::is_arithmetic_v<Value> || std::is_convertible_v<Value, std::string>
Json encode(const Value& value) {
  return value;
}

Json encode(const Table::Cell& cell) {
  return std::visit([](const auto& value) { return Json(value); }, cell);
}

Json encode(const Axis& a) {
  return Object()("label", a.label)("unit", a.unit)("min", a.min)("max", a.max)("logarithmic", a.logarithmic)("share",
                                                                                                              a.share)
      .take();
}

Json encode(const Guide& g) { return Object()("label", g.label)("value", g.value)("vertical", g.vertical).take(); }

Json encode(const Table::Column& c) {
  return Object()("name", c.name)("unit", c.unit)("decimals", c.decimals)("share", c.share).take();
}

Json encode(const Curves::Series& s) {
  return Object()("name", s.name)("panel", s.panel)("x", s.x)("y", s.y)("low", s.low)("high", s.high)("dashed",
                                                                                                      s.dashed)
      .take();
}

Json encode(const Bars::Bar& b) {
  return Object()("group", b.group)("series", b.series)("value", b.value)("low", b.low)("high", b.high).take();
}

Json encode(const Heatmap::Panel& p) { return Object()("name", p.name)("values", p.values)("marked", p.marked).take(); }

Json encode(const Scatter::Point& p) { return Object()("x", p.x)("y", p.y)("label", p.label)("set", p.set).take(); }

Json encode(const Topomap::Sensor& s) { return Object()("name", s.name)("x", s.x)("y", s.y).take(); }

Json encode(const Topomap::Map& m) { return Object()("name", m.name)("frames", m.frames)("marked", m.marked).take(); }

template <class Item>
Json encode(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) {
    list.push_back(encode(item));
  }
  return list;
}

template <class Value>
Object& Object::operator()(const char* name, const Value& value) {
  if constexpr (requires { value.has_value(); }) {
    return value ? (*this)(name, *value) : *this;
  } else {
    json_[name] = encode(value);
    return *this;
  }
}

void add_content(Object& block, const Note& note) {
  constexpr std::array tones{"plain", "headline", "caution"};
  block("type", "note")("tone", tones.at(static_cast<std::size_t>(note.tone)))("text", note.text);
}

void add_content(Object& block, const Table& t) { block("type", "table")("columns", t.columns)("rows", t.rows); }

void add_content(Object& block, const Curves& c) {
  block("type", "curves")("x", c.x)("y", c.y)("series", c.series)("guides", c.guides);
}

void add_content(Object& block, const Bars& b) { block("type", "bars")("y", b.y)("bars", b.bars)("guides", b.guides); }

void add_content(Object& block, const Heatmap& h) {
  block("type", "matrix")("x", h.x)("y", h.y)("colour", h.colour)("xs", h.xs)("ys", h.ys);
  block("diverging", h.diverging)("panels", h.panels);
}

void add_content(Object& block, const Scatter& s) {
  block("type", "scatter")("x", s.x)("y", s.y)("classes", s.classes)("points", s.points)("regions", s.regions);
}

void add_content(Object& block, const Topomap& t) {
  block("type", "topomap")("sensors", t.sensors)("maps", t.maps)("times", t.times)("firstFrame", t.first_frame);
  block("colour", t.colour)("diverging", t.diverging)("sharedScale", t.shared_scale);
}

}  // namespace

Json to_json(const Block& block) {
  constexpr std::array sections{"data", "headline", "results", "signal", "controls", "method"};
  Object object;
  object("id", block.id)("section", sections.at(static_cast<std::size_t>(block.section)));
  object("title", block.title)("caption", block.caption);
  std::visit([&](const auto& content) { add_content(object, content); }, block.content);
  return object.take();
}

Json to_json(const Results& results) {
  Json json = roomy_object();
  json["metrics"] = Json::object_t(results.metrics.begin(), results.metrics.end());
  json["blocks"] = Json::array();
  for (int section = 0; section <= static_cast<int>(Section::method); ++section) {
    for (const Block& block : results.blocks) {
      if (static_cast<int>(block.section) == section) {
        json["blocks"].push_back(to_json(block));
      }
    }
  }
  json["details"] = parse_json(results.details, "The report");
  return json;
}

}  // namespace sulcus
