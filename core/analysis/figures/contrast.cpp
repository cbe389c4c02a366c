#include <algorithm>
#include <cmath>
#include <set>

#include "analysis/figures/plotting.hpp"
#include "analysis/figures/signal_figure.hpp"
#include "base/text.hpp"
#include "dsp/cluster_test.hpp"
#include "dsp/selection.hpp"
#include "dsp/time_course.hpp"

namespace sulcus {
namespace {

constexpr Index most_times = 100;
constexpr std::size_t most_listed = 10;
constexpr double significance = 0.05;

/// Orders the rows by side and then from front to back, so that a cluster's rows lie together.
std::pair<int, double> left_to_right(const Channel& channel) {
  constexpr double midline = 0.02;
  const auto [x, y, z] = channel.position.value_or(Position{});
  return {std::abs(x) < midline ? 0 : static_cast<int>(std::copysign(1, x)), -y};
}

/// Compares the first two classes: one subject's epochs, or the differences of several subjects' means.
class Contrast : public SignalFigure {
 public:
  explicit Contrast(Settings settings) : settings_(std::move(settings)) {}

  [[nodiscard]] Tensors measure(const Recording& recording, const Context& context) const override {
    const Epochs& epochs = epochs_of(recording, settings_.key());
    const bool power = settings_.text("measure") == "power";
    const double smoothing = settings_.number("smoothing");
    const Index channels = recording.samples.rows();
    Matrix courses(std::ssize(epochs.items) * channels, times_of(recording).size());
    context.parallel_for(std::ssize(epochs.items), [&](Index epoch) {
      courses.middleRows(epoch * channels, channels) =
          coarsened(power ? epoch_power(recording, epoch, smoothing) : epoch_voltage(recording, epoch), most_times);
    });
    return {{"courses", to_tensor(std::move(courses))}};
  }

  void add(const Recording& recording, const Tensors& measured) override {
    const Header& header = recording.header;
    if (channels_.empty()) {
      channels_ = header.channels;
      std::ranges::stable_sort(channels_, {}, left_to_right);
      times_ = to_values(times_of(recording));
    } else if (header.identity.subject != subject_) {
      close_subject(differences_);
      epochs_ = {};
    }
    subject_ = header.identity.subject;
    std::vector<Index> rows;
    for (Channel& channel : channels_) {
      const std::optional<Index> row = find_channel(header, channel.name);
      channel.bad = channel.bad || !row || header.channels[*row].bad;
      rows.push_back(row.value_or(0));
    }
    for (const std::string& name : recording.epochs->classes) {
      if (classes_.size() < 2 && std::ranges::count(classes_, name) == 0) {
        classes_.push_back(name);
      }
    }
    const Index count = std::ssize(header.channels);
    for (Index epoch = 0; epoch < std::ssize(recording.epochs->items); ++epoch) {
      if (const auto kind = std::ranges::find(classes_, recording.epochs->items[epoch].label); kind != classes_.end()) {
        epochs_[kind - classes_.begin()].emplace_back(
            as_matrix(measured.at("courses")).middleRows(epoch * count, count)(rows, Eigen::placeholders::all));
      }
    }
  }

  [[nodiscard]] Results results(const Context& context) const override {
    require_two_classes(classes_, settings_.key());
    std::vector<Channel> good = channels_;
    std::erase_if(good, [](const Channel& channel) { return channel.bad; });
    Comparison comparison = gather();
    comparison.neighbours = find_neighbours(good);
    const int permutations = settings_.integer("permutations");
    const ClusterResult result = test_clusters(comparison, permutations, Random(settings_.integer("seed")), context);

    const double least_p = result.clusters.empty() ? 1 : result.clusters.front().p;
    const std::string name = concat(classes_[1], " minus ", classes_[0]);
    const std::string units = counted(comparison.observations.rows(), comparison.first_group ? "epoch" : "subject");
    const std::string verdict =
        least_p < significance
            ? concat("The classes differ in ", settings_.text("measure"), " (p = ", fixed(least_p, 3),
                     "). The test shows that they differ somewhere; a cluster's outline doesn't prove where or when.")
            : concat("The test finds no difference in ", settings_.text("measure"), " (p = ", fixed(least_p, 3),
                     "), which doesn't prove that there is none.");
    return {.metrics = {{"contrast.p", least_p}},
            .blocks = {{.id = "contrast",
                        .title = "Contrast, " + name,
                        .caption = concat(verdict, " Student's t over ", units, "; clusters with p < ", significance,
                                          " are outlined."),
                        .content = heatmap_of(result, good)},
                       {.id = "clusters",
                        .title = "The heaviest clusters, " + name,
                        .caption = concat("Each p comes from ", permutations,
                                          " permutations, and is corrected for all channels and times."),
                        .content = table_of(result, good)}}};
  }

 private:
  static Vector times_of(const Recording& recording) {
    const std::vector<double> times = epoch_times(*recording.epochs, recording.rate);
    return coarsened(Eigen::Map<const Matrix>(times.data(), 1, std::ssize(times)), most_times).row(0);
  }

  void close_subject(std::vector<Matrix>& differences) const {
    if (epochs_[0].empty() || epochs_[1].empty()) {
      return;
    }
    Matrix& difference = differences.emplace_back(Matrix::Zero(std::ssize(channels_), std::ssize(times_)));
    for (const int kind : {0, 1}) {
      for (const Matrix& epoch : epochs_[kind]) {
        difference += epoch * ((kind == 0 ? -1.0 : 1.0) / std::ssize(epochs_[kind]));
      }
    }
  }

  [[nodiscard]] Comparison gather() const {
    Comparison comparison;
    std::vector<Matrix> observations = differences_;
    if (observations.empty()) {
      comparison.first_group = std::ssize(epochs_[0]);
      observations = epochs_[0];
      observations.insert(observations.end(), epochs_[1].begin(), epochs_[1].end());
    } else {
      close_subject(observations);
    }
    const Index good = std::ranges::count(channels_, false, &Channel::bad);
    if (good == 0 ||
        (comparison.first_group ? std::min(epochs_[0].size(), epochs_[1].size()) : observations.size()) < 2) {
      throw settings_.error({},
                            "A contrast needs a channel that is good in every recording, and either one subject with "
                            "two epochs of each class or two subjects with both classes.");
    }
    comparison.observations.resize(std::ssize(observations), good * std::ssize(times_));
    double* next = comparison.observations.data();
    for (const Matrix& observation : observations) {
      for (Index row = 0; row < observation.rows(); ++row) {
        next = channels_[row].bad ? next : std::ranges::copy(row_span(observation, row), next).out;
      }
    }
    return comparison;
  }

  [[nodiscard]] Heatmap heatmap_of(const ClusterResult& result, std::span<const Channel> channels) const {
    Heatmap heatmap{.x = time_axis(),
                    .y = {.label = "Channel"},
                    .colour = {.label = "t"},
                    .xs = {times_.begin(), times_.end()},
                    .diverging = true};
    std::ranges::transform(channels, std::back_inserter(heatmap.ys), &Channel::name);
    Heatmap::Panel panel{.values = to_values(result.t), .marked = std::vector<int>(result.t.size())};
    for (const Cluster& cluster : result.clusters) {
      for (const Index cell : cluster.cells) {
        panel.marked[cell] = cluster.p < significance ? 1 : 0;
      }
    }
    heatmap.panels.push_back(std::move(panel));
    return heatmap;
  }

  [[nodiscard]] Table table_of(const ClusterResult& result, std::span<const Channel> channels) const {
    Table table{.columns = {{.name = "From", .unit = "s", .decimals = 2},
                            {.name = "To", .unit = "s", .decimals = 2},
                            {.name = "Channels"},
                            {.name = "Sum of t", .decimals = 1},
                            {.name = "p", .decimals = 3}}};
    for (const Cluster& cluster : std::span(result.clusters).first(std::min(result.clusters.size(), most_listed))) {
      std::set<double> times;
      std::set<std::string> names;
      for (const Index cell : cluster.cells) {
        times.insert(times_[cell % std::ssize(times_)]);
        names.insert(channels[cell / std::ssize(times_)].name);
      }
      table.rows.push_back({*times.begin(), *times.rbegin(), listed(std::vector(names.begin(), names.end()), 6),
                            cluster.mass, cluster.p});
    }
    return table;
  }

  Settings settings_;
  /// The first recording's. One that any recording lacks, or has as bad, is bad here.
  std::vector<Channel> channels_;
  std::vector<double> times_;
  std::vector<std::string> classes_;
  std::string subject_;
  /// The latest subject's, by class.
  std::array<std::vector<Matrix>, 2> epochs_;
  /// Those of the subjects before.
  std::vector<Matrix> differences_;
};

const bool registered = add_figure<Contrast>(
    {.name = "contrast",
     .title = "Contrast with a cluster test",
     .help = "Tests whether the first two classes differ, over all channels and times at once.",
     .citation = "Maris and Oostenveld (2007). Nonparametric statistical testing of EEG- and MEG-data. Journal of "
                 "Neuroscience Methods 164, 177–190.",
     .parameters = {{.name = "measure",
                     .type = ValueType::choice,
                     .initial = R"("voltage")",
                     .choices = {"voltage", "power"},
                     .help = "Voltage for evoked responses; power, after a band-pass filter, for rhythms."},
                    smoothing_parameter(),
                    {.name = "permutations",
                     .type = ValueType::integer,
                     .initial = "999",
                     .min = 99,
                     .max = 20000,
                     .advanced = true,
                     .help = "More give a steadier p."},
                    {.name = "seed",
                     .type = ValueType::integer,
                     .initial = "42",
                     .min = 0,
                     .advanced = true,
                     .help = "Fixes the permutations."}}});

}  // namespace
}  // namespace sulcus
