#include "nn/layer.hpp"
#include "nn/layers/schemes.hpp"
#include "nn/layers/tiles.hpp"

namespace sulcus::nn {

namespace {

/// Each pass takes a chunk of tiles at a time: it gathers their inputs into matrices, multiplies those by the filters,
/// and scatters the products.
template <class Scheme>
class ConvolutionLayer final : public Layer {
 public:
  ConvolutionLayer(const Node& node, Purpose purpose, Index windows)
      : taps_(node.taps),
        inputs_(node.input.width()),
        outputs_(node.output.width()),
        groups_(divide_up(taps_.count, Scheme::taps)),
        depth_(groups_ * inputs_),
        starts_(tile_starts<Scheme>(node)),
        chunk_(tiles_at_a_time()),
        most_parts_(purpose == Purpose::training ? gradient_parts(windows) : 0) {}

  [[nodiscard]] Needs needs() const override {
    const double filters = Matrices::size(depth_, outputs_);
    return {
        .kept = filters,
        .shared = most_parts_ > 0 ? filters + (1.0 * most_parts_ * part_size()) : 0,
        .lane = 1.0 * Matrices::size(chunk_, depth_) + Matrices::size(chunk_, outputs_) + std::max(inputs_, outputs_)};
  }

  void prepare(const Pass& pass) const override {
    for (Index row = 0; row < depth_; ++row) {
      mix_rows<Scheme::weight>(tap_rows(pass.weights, row, pass.zeros), filters(pass.kept).rows(row), outputs_);
    }
  }

  void forward(const Pass& pass) const override { update(pass, starts_); }

  void update(const Pass& pass, std::span<const Index> starts) const override {
    // No sum crosses tasks here, so their number may follow the threads'.
    const Index tiles = pass.output.windows * std::ssize(starts);
    const Index chunks = divide_up(tiles, chunk_);
    const Index panels = outputs_ / product_columns;
    const Index slabs = std::min(divide_up(pass.context.threads(), chunks), divide_up(panels, 8));
    pass.for_each_task(chunks * slabs, [&](Index task, float* scratch) {
      const Part rows(Blocks::count(tiles), chunks, task / slabs);
      const Part columns(panels, slabs, task % slabs);
      const Index first = rows.first * Blocks::side;
      forward_chunk(pass, {starts, first, std::min(rows.end * Blocks::side, tiles) - first},
                    columns.first * product_columns, (columns.end - columns.first) * product_columns, scratch);
    });
  }

  void backward(const Pass& pass, const Gradients& gradients) const override {
    if (gradients.input.data != nullptr) {
      for (Index point = 0; point < points; ++point) {
        transpose(filters(pass.kept)[point], transposed_filters(pass)[point], depth_, outputs_);
      }
    }
    const Index parts = gradient_parts(gradients.output.windows);
    pass.for_each_task(parts, [&](Index part, float* scratch) {
      backward_part(pass, gradients, Part(gradients.output.windows, parts, part), part_sums(pass, part), scratch);
    });
    add_up_parts(pass, parts, gradients.weights);
  }

 private:
  static constexpr Index points = Scheme::points;
  using Matrices = Stack<Scheme::points>;

  /// Small filters leave room for the tiles in the first cache. Large ones come from further away, and need many tiles
  /// to be worth the trip.
  [[nodiscard]] Index tiles_at_a_time() const { return points > 1 && depth_ * outputs_ <= 2048 ? 32 : 64; }

  /// Each part is whole windows, and has its own sums of the weights' gradient. Threads have no say in their number.
  [[nodiscard]] Index gradient_parts(Index windows) const {
    const auto worthwhile = static_cast<Index>(std::min(8.0, 1.0 * windows * std::ssize(starts_) / 48));
    return std::clamp<Index>(worthwhile, 1, windows);
  }
  [[nodiscard]] Index part_size() const { return Matrices::size(depth_, outputs_) + (2 * outputs_); }

  [[nodiscard]] Matrices filters(float* data) const { return Matrices::by_columns(data, depth_, outputs_); }
  [[nodiscard]] Matrices transposed_filters(const Pass& pass) const {
    return Matrices::by_columns(pass.shared, outputs_, depth_);
  }
  /// The sums for the bias follow them.
  [[nodiscard]] Matrices part_sums(const Pass& pass, Index part) const {
    return filters(transposed_filters(pass).end() + (part * part_size()));
  }

  /// The taps that make up one row of the filters. `beyond` stands in for those past the last.
  Rows<Scheme::taps> tap_rows(Weights& weights, Index row, float* beyond) const {
    Rows<Scheme::taps> rows;
    Index tap = row / inputs_ * static_cast<Index>(Scheme::taps);
    for (float*& start : rows.starts) {
      start = tap < taps_.count ? &weights.weight[((tap * inputs_) + (row % inputs_)) * outputs_] : beyond;
      ++tap;
    }
    return rows;
  }

  /// `outside` stands in for steps that are not in the window.
  template <std::size_t Count>
  Rows<Count> step_rows(const Activations& values, Index window, Index step, float* outside, Index column = 0) const {
    Rows<Count> rows;
    float* origin = values.row(window) + column;
    for (float*& start : rows.starts) {
      start = step >= 0 && step < values.length ? origin + (step * values.width) : outside;
      step += taps_.dilation;
    }
    return rows;
  }

  /// Calls `body(steps, points)` for each tile's group of taps.
  template <class Body>
  void for_each_input(const Activations& input, float* outside, Tiles tiles, Matrices matrices,
                      const Body& body) const {
    for (Index group = 0; group < groups_; ++group) {
      tiles.for_each([&](Index row, Index window, Index step) {
        body(step_rows<Scheme::points>(input, window, taps_.source(step, group * Scheme::taps), outside),
             matrices.rows(row, group * inputs_));
      });
    }
  }

  void gather(const Pass& pass, Tiles tiles, Matrices matrices) const {
    for_each_input(pass.input, pass.zeros, tiles, matrices,
                   [width = inputs_](auto steps, auto rows) { mix_rows<Scheme::input>(steps, rows, width); });
  }

  void forward_chunk(const Pass& pass, Tiles tiles, Index column, Index columns, float* scratch) const {
    const auto inputs = Matrices::by_rows(scratch, chunk_, depth_);
    const auto products = Matrices::by_rows(inputs.end(), chunk_, columns);
    gather(pass, tiles, inputs);
    for (Index point = 0; point < points; ++point) {
      multiply(inputs[point], filters(pass.kept)[point].from_column(column), products[point],
               {tiles.count, depth_, columns});
    }
    tiles.for_each([&](Index row, Index window, Index step) {
      const auto steps = step_rows<Scheme::outputs>(pass.output, window, step, products.end(), column);
      mix_rows<Scheme::output>(products.rows(row), steps, columns);
      if (!pass.weights.bias.empty()) {
        for (float* start : steps.starts) {
          add_row(&pass.weights.bias[column], start, columns);
        }
      }
    });
  }

  void backward_part(const Pass& pass, const Gradients& gradients, Part windows, Matrices sums, float* scratch) const {
    if (gradients.input.data != nullptr && !gradients.accumulate) {
      std::fill(gradients.input.row(windows.first), gradients.input.row(windows.end), 0.0F);
    }
    const Index first = windows.first * std::ssize(starts_);
    const Index end = windows.end * std::ssize(starts_);
    for (Index tile = first; tile < end; tile += chunk_) {
      backward_chunk(pass, gradients, {starts_, tile, std::min(chunk_, end - tile)}, sums, tile > first, scratch);
    }
    if (!pass.weights.bias.empty()) {
      std::fill_n(sums.end(), outputs_, 0.0F);
      for (float* row = gradients.output.row(windows.first); row < gradients.output.row(windows.end); row += outputs_) {
        add_row(row, sums.end(), outputs_);
      }
    }
  }

  void backward_chunk(const Pass& pass, const Gradients& gradients, Tiles tiles, Matrices sums, bool accumulate,
                      float* scratch) const {
    const auto inputs = Matrices::by_columns(scratch, chunk_, depth_);
    const auto products = Matrices::by_rows(inputs.end(), chunk_, outputs_);
    const auto input_gradients = Matrices::by_rows(scratch, chunk_, depth_);
    const bool passes_on = gradients.input.data != nullptr;
    gather(pass, tiles, inputs);
    tiles.for_each([&](Index row, Index window, Index step) {
      mix_rows<Reversed<Scheme>::output>(step_rows<Scheme::outputs>(gradients.output, window, step, pass.zeros),
                                         products.rows(row), outputs_);
    });
    for (Index point = 0; point < points; ++point) {
      multiply_transposed(inputs[point], products[point], sums[point], {depth_, tiles.count, outputs_}, accumulate);
      if (passes_on) {
        multiply(products[point], transposed_filters(pass)[point], input_gradients[point],
                 {tiles.count, outputs_, depth_});
      }
    }
    if (passes_on) {
      for_each_input(gradients.input, products.end(), tiles, input_gradients, [width = inputs_](auto steps, auto rows) {
        mix_rows<Reversed<Scheme>::input, true>(rows, steps, width);
      });
    }
  }

  void add_up_parts(const Pass& pass, Index parts, Weights& gradient) const {
    constexpr Index rows_at_a_time = product_columns;
    pass.for_each_task(depth_ / rows_at_a_time, [&](Index task, float* scratch) {
      for (Index part = 0; part < parts; ++part) {
        for (Index row = task * rows_at_a_time; row < (task + 1) * rows_at_a_time; ++row) {
          const auto sums = part_sums(pass, part).rows(row);
          if (part == 0) {
            mix_rows<Reversed<Scheme>::weight>(sums, tap_rows(gradient, row, scratch), outputs_);
          } else {
            mix_rows<Reversed<Scheme>::weight, true>(sums, tap_rows(gradient, row, scratch), outputs_);
          }
        }
      }
    });
    std::ranges::fill(gradient.bias, 0.0F);
    for (Index part = 0; part < parts; ++part) {
      add_row(part_sums(pass, part).end(), gradient.bias.data(), std::ssize(gradient.bias));
    }
  }

  static void add_row(float* from, float* to, Index width) {
    mix_rows<Direct::input, true>(Rows<1>{{from}}, Rows<1>{{to}}, width);
  }

  Taps taps_;
  Index inputs_;
  Index outputs_;
  /// How many of the scheme's short filters make up the whole. They stand side by side in the products' depth.
  Index groups_;
  Index depth_;
  std::vector<Index> starts_;
  Index chunk_;
  Index most_parts_;
};

template <class Scheme>
double multiplications(const Node& node) {
  return 1.0 * tile_starts<Scheme>(node).size() * Scheme::points * divide_up(node.taps.count, Scheme::taps);
}

/// Winograd's rounding depends on all of a tile's inputs, later ones too. That would show where an output is promised
/// to depend on the past alone.
bool suits_winograd(const Node& node, Purpose purpose) {
  const bool looks_ahead = node.taps.source(0, node.taps.count - 1) > 0;
  const bool may_round = purpose == Purpose::training || (purpose == Purpose::inference && looks_ahead);
  return may_round && node.taps.stride == 1 && multiplications<Winograd>(node) < 0.7 * multiplications<Direct>(node);
}

}  // namespace

std::unique_ptr<Layer> make_convolution(const Node& node, Purpose purpose, Index windows) {
  if (suits_winograd(node, purpose)) {
    return std::make_unique<ConvolutionLayer<Winograd>>(node, purpose, windows);
  }
  return std::make_unique<ConvolutionLayer<Direct>>(node, purpose, windows);
}

}  // namespace sulcus::nn
