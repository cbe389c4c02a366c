#include "nn/stream.hpp"

#include <numeric>

#include "base/text.hpp"
#include "nn/executor.hpp"
#include "nn/tracks.hpp"

namespace sulcus::nn {

namespace {

/// One window of a node's steps, with room to slide for a while before they have to be moved back.
class Sliding {
 public:
  explicit Sliding(Shape shape) : length_(shape.length), width_(shape.width()), values_(rows_for(shape) * width_) {}
  static Index rows_for(Shape shape) { return shape.length + (shape.length / 4); }

  [[nodiscard]] Activations window() { return {&values_[offset_ * width_], 1, length_, width_}; }

  /// Drops the oldest steps. As many new ones have to be filled in.
  void slide(Index steps) {
    steps = std::min(steps, length_);
    if ((offset_ + steps + length_) * width_ <= std::ssize(values_)) {
      offset_ += steps;
      return;
    }
    std::copy(window().row(0, steps), window().row(1), values_.data());
    offset_ = 0;
  }

 private:
  Index length_;
  Index width_;
  Index offset_ = 0;
  std::vector<float> values_;
};

}  // namespace

/// Under a stride, only windows that lie a whole number of strides apart share values. So windows take turns among
/// a number of phases, and each phase keeps the activations of its last window.
struct Stream::State {
  State(Network trained, Index hop)
      : network(std::move(trained)),
        nodes(network.architecture().nodes()),
        layers(make_layers(network.architecture(), Purpose::streaming, 1)),
        workspace(network.architecture(), layers),
        samples(nodes.front().output),
        hop(hop) {
    const std::vector<Track> tracks = tracks_of(nodes);
    const Index length = nodes.front().output.length;
    const auto period =
        static_cast<Index>(std::min<std::int64_t>(std::lcm<std::int64_t>(hop, tracks.back().jump), length));
    const Index phase_count = period < length ? period / hop : 1;
    double floats = 0;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
      const Shape shape = nodes[node].output;
      shifts.push_back(period < length ? period / tracks[node].jump : shape.length);
      first_steps.push_back(steps_to_compute(tracks[node], shape.length, shape.length));
      later_steps.push_back(steps_to_compute(tracks[node], shape.length, shifts.back()));
      floats += 1.0 * phase_count * Sliding::rows_for(shape) * shape.width();
    }
    require_memory(floats * sizeof(float), "Streaming with this network");
    phases.resize(phase_count);
    for (std::vector<Sliding>& phase : phases) {
      for (const Node& node : std::span(nodes).subspan(1)) {
        phase.emplace_back(node.output);
      }
    }
    workspace.prepare(layers, network.weights(), Context());
  }

  /// Returns the logits of the window that `samples` now holds.
  Activations advance(const Context& context) {
    std::vector<Sliding>& phase = phases[windows_done % phases.size()];
    const auto& steps = windows_done < phases.size() ? first_steps : later_steps;
    const auto values = [&](int node) { return (node == 0 ? samples : phase[node - 1]).window(); };
    for (int node = 1; node < std::ssize(nodes); ++node) {
      phase[node - 1].slide(shifts[node]);
      Pass pass = workspace.pass(node, network.weights(), context);
      pass.input = values(nodes[node].source);
      pass.shortcut = nodes[node].shortcut >= 0 ? values(nodes[node].shortcut) : Activations{};
      pass.output = values(node);
      layers[node]->update(pass, steps[node]);
    }
    ++windows_done;
    return phase.back().window();
  }

  Network network;
  const std::vector<Node>& nodes;
  Layers layers;
  Workspace workspace;
  Sliding samples;
  Index hop;
  /// For each node: how far it moves between a phase's windows, and what it computes for the first and for later ones.
  std::vector<Index> shifts;
  std::vector<std::vector<Index>> first_steps;
  std::vector<std::vector<Index>> later_steps;
  std::vector<std::vector<Sliding>> phases;
  std::uint64_t windows_done = 0;
  /// How many samples the next window still lacks.
  Index awaited = 0;
};

Stream::Stream(Network network, Index hop) : state_(std::make_unique<State>(std::move(network), hop)) { reset(); }

Stream::~Stream() = default;

RowMajor<float> Stream::push(const Eigen::Ref<const Signals>& samples, const Context& context) {
  State& state = *state_;
  const Shape input = state.network.architecture().input();
  const Index outputs = state.network.architecture().output().channels;
  if (samples.rows() != input.channels) {
    throw Error(ErrorCode::mismatch,
                concat("This network takes ", counted(input.channels, "channel"), ", and got ", samples.rows(), "."));
  }
  RowMajor<float> logits(samples.cols() < state.awaited ? 0 : 1 + ((samples.cols() - state.awaited) / state.hop),
                         outputs);
  for (Index first = 0, window = 0; first < samples.cols();) {
    const Index count = std::min({state.awaited, samples.cols() - first, input.length});
    state.samples.slide(count);
    store_steps(samples.data() + first, samples.outerStride(), {input.channels, count},
                state.samples.window().row(0, input.length - count));
    first += count;
    state.awaited -= count;
    if (state.awaited == 0) {
      logits.row(window++) = as_rows(state.advance(context), outputs).bottomRows(1);
      state.awaited = state.hop;
    }
  }
  return logits;
}

void Stream::reset() {
  state_->windows_done = 0;
  state_->awaited = state_->network.architecture().input().length;
}

}  // namespace sulcus::nn
