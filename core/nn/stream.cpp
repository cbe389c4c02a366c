#include "nn/stream.hpp"

#include <numeric>

#include "base/text.hpp"
#include "nn/executor.hpp"

namespace sulcus::nn {

namespace {

/// What a move of the window means for one node.
struct Track {
  /// The samples from one of its steps to the next.
  Index jump = 1;
  /// The steps from `left` up to `right` owe nothing to padding, so they keep their values as the window moves.
  Index left = 0;
  Index right = 0;
  /// No earlier step bears on the newest output.
  Index needed = 0;
};

std::vector<Track> tracks_of(const std::vector<Node>& nodes) {
  std::vector<Track> tracks;
  for (const Node& node : nodes) {
    Track track{.right = node.output.length, .needed = node.output.length - 1};
    for (const int input : {node.source, node.shortcut}) {
      if (input >= 0) {
        const Taps taps = node.taps;
        const Track from = tracks[input];
        track.jump = from.jump * taps.stride;
        track.left = std::max(track.left, divide_up(from.left + taps.before, taps.stride));
        track.right = std::min(track.right, divide_up(from.right - taps.source(0, taps.count - 1), taps.stride));
      }
    }
    tracks.push_back(track);
  }
  for (std::size_t node = nodes.size() - 1; node > 0; --node) {
    for (const int input : {nodes[node].source, nodes[node].shortcut}) {
      if (input >= 0) {
        tracks[input].needed =
            std::clamp<Index>(nodes[node].taps.source(tracks[node].needed, 0), 0, tracks[input].needed);
      }
    }
  }
  return tracks;
}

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

/// The steps that a node computes for a window, after its values have moved by `shift` steps.
std::vector<Index> steps_to_compute(const Track& track, Index length, Index shift) {
  std::vector<Index> steps;
  for (Index step = track.needed; step < length; ++step) {
    if (step < track.left || step + shift >= track.right) {
      steps.push_back(step);
    }
  }
  return steps;
}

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
