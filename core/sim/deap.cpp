#include <cstdint>
#include <initializer_list>

#include "base/text.hpp"
#include "io/deap/deap.hpp"
#include "sim/layout.hpp"
#include "sim/person.hpp"
#include "sim/waveforms.hpp"

namespace sulcus {
namespace {

using namespace std::string_view_literals;

constexpr double rate = 128;
constexpr double baseline = 3;
constexpr Index peripheral_channels = 8;
constexpr int ratings = 4;

template <class Value>
void append_bytes(std::string& pickle, const Value* values, Index count = 1) {
  pickle.append(reinterpret_cast<const char*>(values), count * sizeof(Value));
}

/// A float64 array as Python 2 pickled it, up to its values. `close_array` follows them.
void open_array(std::string& pickle, std::initializer_list<std::int32_t> shape) {
  pickle += "cnumpy.core.multiarray\n_reconstruct\ncnumpy\nndarray\nK\0\x85U\1b\x87R(K\1("sv;
  std::int32_t bytes = sizeof(double);
  for (const std::int32_t& length : shape) {
    pickle += 'J';
    append_bytes(pickle, &length);
    bytes *= length;
  }
  pickle += "tcnumpy\ndtype\nU\2f8K\0K\1\x87R(K\3U\1<NNNJ\xff\xff\xff\xffJ\xff\xff\xff\xffK\0tb\x89T"sv;
  append_bytes(pickle, &bytes);
  pickle.reserve(pickle.size() + bytes + 16);
}

void close_array(std::string& pickle) { pickle += "tb"; }

std::vector<SimulatedFile> write_subject(const Sitting& sitting, const Context& context) {
  const std::vector<std::string> channels = deap_electrodes();
  const Person person(sitting.traits, channels);
  const Activity activity{.duration = baseline + (sitting.full ? 60 : 3)};
  const auto samples = static_cast<std::int32_t>(activity.duration * rate);
  std::vector<Signals> trials(sitting.trials, Signals(std::ssize(channels) + peripheral_channels, samples));
  context.parallel_for(sitting.trials, [&](Index trial) {
    const Random random = sitting.random.fork(trial);
    trials[trial].topRows(std::ssize(channels)) = person.record(activity, rate, random);
    trials[trial].bottomRows(peripheral_channels) =
        20 * pink_noise(peripheral_channels, samples, rate, 2, random.fork("body"));
  });

  std::string pickle = "\x80\2}(U\6labels";
  open_array(pickle, {sitting.trials, ratings});
  Random opinions = sitting.random.fork("ratings");
  for (int rating = 0; rating < sitting.trials * ratings; ++rating) {
    const double value = static_cast<double>(100 + opinions.below(801)) / 100;
    append_bytes(pickle, &value);
  }
  close_array(pickle);
  pickle += "U\4data";
  open_array(pickle, {sitting.trials, static_cast<std::int32_t>(trials.front().rows()), samples});
  for (const Signals& trial : trials) {
    append_bytes(pickle, Matrix(trial.cast<double>()).data(), trial.size());
  }
  close_array(pickle);
  pickle += "u.";

  std::vector<SimulatedFile> files;
  files.push_back({concat("s", two_digits(sitting.subject), ".dat"), std::move(pickle)});
  return files;
}

const bool registered = simulated_layouts().add(
    {.name = "deap",
     .title = "Simulated people in DEAP's layout",
     .help = "One pickle of rated trials for each person. The ratings have nothing to do with the signals."},
    {.write = write_subject,
     .small = {.subjects = 8, .runs = 1, .trials = 20},
     .full = {32, 1, 40},
     .has_runs = false});

}  // namespace
}  // namespace sulcus
