#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "io/bytes.hpp"
#include "io/catalog.hpp"
#include "io/identity.hpp"
#include "io/plain_host.hpp"
#include "io/sample_clock.hpp"
#include "io/writer.hpp"

namespace sulcus {
namespace {

using Texts = std::vector<std::string>;

/// "subject/session/task/run" for each path.
Texts identities(const Texts& paths, std::string_view reading = "{}") {
  Texts texts;
  for (const Identity& identity : identify(paths, Settings::parse(reading, reading_parameters()))) {
    texts.push_back(concat(identity.subject, "/", identity.session, "/", identity.task, "/", identity.run));
  }
  return texts;
}

Recording random_recording(Random& random) {
  constexpr std::array rates{12.8, 100.0, 160.0, 256.0, 1e6 / 3906};
  Recording recording{.rate = rates.at(random.below(rates.size()))};
  Index length = 0;
  for (Index segment = 0, count = 1 + random.below(3); segment < count; ++segment) {
    const Index samples = 1 + random.below(300);
    recording.header.segments.push_back({.start = 100.0 * segment, .duration = samples / recording.rate});
    recording.header.events.push_back(
        {.onset = (100.0 * segment) + (random.below(samples) / recording.rate), .label = "go"});
    length += samples;
  }
  recording.header.channels = {{.name = "C3"}, {.name = "C4", .offset = 60000}};
  recording.samples.resize(2, length);
  for (float& value : std::span(recording.samples.data(), recording.samples.size())) {
    value = static_cast<float>(random.uniform(-100, 100));
  }
  return recording;
}

TEST_CASE("the names of known data sets give subject and run") {
  CHECK(identities({"x/S015/S015R04.edf", "x/S001/S001R01.edf"}) == Texts{"15//imagined/4", "1///1"});
  CHECK(identities({"ds/sub-015/eeg/sub-015_task-motion_run-3_eeg.set"}) == Texts{"15//moved/3"});
  CHECK(identities({"sub-ab1/ses-02/eeg/sub-ab1_ses-02_task-p300_eeg.vhdr"}) == Texts{"ab1/2/p300/"});
  CHECK(identities({"deap/s07.dat", "train/subj12_series8_data.csv"}) == Texts{"7///", "12///8"});
}

TEST_CASE("anyone's names give subject and run") {
  CHECK(identities({"a/Participant 3/day 2/rest_01.edf"}) == Texts{"3/2//1"});
  CHECK(identities({"a/alice/1.edf", "a/alice/rest2.edf", "a/bob/eeg/x.edf"}) ==
        Texts{"alice///1", "alice///2", "bob///"});
  CHECK(identities({"a/alice_01.edf", "a/bob.edf", "a/17.edf"}) == Texts{"alice///1", "bob///", "17///"});
  CHECK(identities({"study_p300/ann.edf", "study_p300/p300_bo.edf"}) == Texts{"ann///", "p300_bo///"});
}

TEST_CASE("a pattern and corrections go before the rules") {
  CHECK(identities({"d/X07_take12.EDF", "d/S001R01.edf"}, R"({"pattern": "x{subject}_take{run}"})") ==
        Texts{"7///12", "1///1"});
  CHECK(identities({"d/Ann/a_b_2.edf"}, R"({"pattern": "{subject}/*b_{session}.edf"})") == Texts{"Ann/2//"});
  CHECK(identities({"d/S001R03.edf"}, R"({"files": [{"path": "S001R03.edf", "run": "06"}]})") ==
        Texts{"1//imagined/6"});
  CHECK_THROWS_AS(identities({"a.edf"}, R"({"pattern": "{person}"})"), Error);
}

TEST_CASE("what is written as EDF reads back, from any range") {
  const Context context;
  const PlainHost host;
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const Recording recording = random_recording(random);
    const File file{"a.edf", memory_source(Tensor::of(edf_bytes(recording, context)))};
    const auto reader =
        make_catalog({&file, 1}, Settings::parse("{}", reading_parameters()), host).sources.at(0).open(context);
    const Header& header = reader->header();
    const double rate = header.channels.at(1).rate;
    REQUIRE(std::abs((rate / recording.rate) - 1) < 1e-6);
    REQUIRE(header.segments.size() == recording.header.segments.size());
    std::size_t next = 0;
    for (const Event& event : header.events) {
      if (event.label == "go") {
        const Index written = *SampleClock(recording.header.segments, recording.rate)
                                   .sample_near(recording.header.events.at(next++).onset);
        const Index channel = 1;
        const float value =
            reader->read({&channel, 1}, *SampleClock(header.segments, rate).sample_near(event.onset), 1, context)(0, 0);
        CHECK(std::abs(value + header.channels[1].offset - 60000 - recording.samples(1, written)) < 200.0 / 65535);
      }
    }
    CHECK(next == recording.header.events.size());
  }
}

}  // namespace
}  // namespace sulcus
