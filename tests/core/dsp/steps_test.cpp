#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "base/random.hpp"
#include "base/text.hpp"
#include "dsp/cluster_test.hpp"
#include "dsp/step.hpp"
#include "dsp/student.hpp"

namespace sulcus {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

/// One channel at 10 Hz, whose samples are their own column numbers.
Recording counting(std::vector<Segment> segments, std::vector<Event> events = {}) {
  Recording recording{.header = {.name = "a.edf",
                                 .path = "one/a.edf",
                                 .identity = {.subject = "7"},
                                 .channels = {{.name = "C3", .rate = 10}},
                                 .segments = std::move(segments),
                                 .events = std::move(events)},
                      .rate = 10};
  const Stretch last = stretches(recording).back();
  recording.samples = Eigen::RowVectorXf::LinSpaced(last.first + last.count, 0, last.first + last.count - 1.0F);
  return recording;
}

Recording after(const Recording& recording, std::string_view step) {
  const Settings settings = Settings::parse(step, steps());
  return steps()[settings](recording, settings, Context());
}

std::vector<float> first_samples(const Recording& recording) {
  std::vector<float> values;
  for (const Stretch& part : stretches(recording)) {
    values.push_back(std::round(recording.samples(0, part.first)));
  }
  return values;
}

constexpr std::string_view go_epochs = R"({"type": "epochs", "classes": [{"name": "go"}], "window": [-0.2, 0.5]})";

}  // namespace

TEST_CASE("Epochs stay on their samples after a gap, and never cross one") {
  const Recording cut =
      after(counting({{0, 2}, {10, 2}},
                     {{0.1, 0, "go"}, {1, 0, "GO"}, {1, 0, "go "}, {1.8, 0, "go"}, {5, 0, "go"}, {10.5, 0, "go"}}),
            go_epochs);
  CHECK(cut.epochs->length == 8);
  CHECK(first_samples(cut) == std::vector<float>{8, 23});
  CHECK(cut.epochs->items[1].start == Approx(10.3));
  CHECK(cut.epochs->dropped.size() == 3);
}

TEST_CASE("A missing event names the file and those that it has") {
  CHECK_THROWS_WITH(after(counting({{0, 2}}, {{1, 0, "T1", "left fist"}}), go_epochs),
                    ContainsSubstring("a.edf has no event go") && ContainsSubstring("T1 (left fist)"));
}

TEST_CASE("Marks hold for their own file alone") {
  const Recording recording = counting({{0, 9}}, {{1, 0, "x"}, {4, 0, "x"}});
  const auto marked = [&](std::string_view file) {
    return after(recording,
                 concat(R"({"type": "marks", "badStretches": [[4.4, 5]], "addEvents": [{"onset": 0.5, "label": "go"}],
                                       "renameEvents": [{"from": "X", "to": "go"}], "file": ")",
                        file, "\"}"));
  };
  CHECK(first_samples(after(marked("one/a.edf"), go_epochs)) == std::vector<float>{3, 8});
  CHECK(marked("two/a.edf").header.events.size() == 2);
}

TEST_CASE("Segments come from trials after their lead-in, and tiles share their trial") {
  const Recording trials = counting({{0, 3, 1, {{"valence", 8}}}, {3, 3, 1, {{"valence", 5}}}});
  const Recording tiled = after(trials, R"({"type": "segments", "label": "rating", "start": "tiled"})");
  CHECK(first_samples(tiled) == std::vector<float>{10, 20, 40, 50});
  CHECK(tiled.epochs->items[1].label == "high");
  CHECK(tiled.epochs->items[2].label == "low");
  CHECK(tiled.epochs->items[0].trial == tiled.epochs->items[1].trial);
  CHECK(tiled.epochs->items[1].trial != tiled.epochs->items[2].trial);
}

TEST_CASE("Random starts depend on whose recording it is, and not on its path") {
  Recording recording = counting({{0, 30}});
  CHECK(first_samples(after(recording, R"({"type": "segments", "maxTrials": 3})")) == std::vector<float>{10, 50, 90});
  const auto starts = [&] { return first_samples(after(recording, R"({"type": "segments", "start": "random"})")); };
  const std::vector<float> before = starts();
  recording.header.path = recording.header.name = "moved.edf";
  CHECK(starts() == before);
  recording.header.identity.subject = "8";
  CHECK(starts() != before);
}

TEST_CASE("Filters and resampling keep each segment's level to itself") {
  Random random(3);
  for (int round = 0; round < 8; ++round) {
    const Index first_count = 20 + random.below(90);
    Recording recording = counting({{0, first_count / 10.0}, {20, 3}});
    recording.samples.setConstant(-700);
    recording.samples.leftCols(first_count).setConstant(4000);
    for (const std::string& step : {std::string(R"({"type": "filter", "high": 2})"),
                                    concat(R"({"type": "resample", "rate": )", random.uniform(2, 40), "}")}) {
      const Recording result = after(recording, step);
      const Index count = stretches(result).front().count;
      CHECK(count == std::lrint(first_count * result.rate / 10));
      CHECK((result.samples.leftCols(count).array() - 4000).abs().maxCoeff() < 0.01);
      CHECK((result.samples.rightCols(result.samples.cols() - count).array() + 700).abs().maxCoeff() < 0.01);
    }
  }
}

TEST_CASE("A high-pass removes a channel's offset, and a low-pass carries it") {
  Recording recording = counting({{0, 10}});
  recording.header.channels[0].offset = 60000;
  CHECK(after(recording, R"({"type": "filter", "low": 2})").header.channels[0].offset == 0);
  CHECK(after(recording, R"({"type": "filter", "high": 2})").header.channels[0].offset == 60000);
}

TEST_CASE("Student's t has the tables' critical values") {
  CHECK(critical_t(1) == Approx(12.7062));
  CHECK(critical_t(2) == Approx(4.30265));
  CHECK(critical_t(13) == Approx(2.16037));
  CHECK(critical_t(1000) == Approx(1.96234));
}

TEST_CASE("Clusters join neighbours of one sign, and five subjects can't beat one in sixteen") {
  Comparison comparison{.observations = Matrix(5, 6), .neighbours = {{1}, {0}, {}}};
  for (Index row = 0; row < 5; ++row) {
    comparison.observations.row(row) = Eigen::RowVectorXd{{1, 1, -1, 1, 0, 1}} * (10 + row);
  }
  const ClusterResult result = test_clusters(comparison, 999, Random(1), Context());
  REQUIRE(result.clusters.size() == 3);
  CHECK(result.clusters[0].cells == std::vector<Index>{0, 1, 3});
  CHECK(result.clusters[0].mass == Approx(3 * 12 / std::sqrt(0.5)));
  CHECK(result.clusters[0].p == Approx(1.0 / 16).margin(0.02));
}

}  // namespace sulcus
