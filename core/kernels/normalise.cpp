#include "kernels/normalise.hpp"

#include <algorithm>
#include <limits>

#include "kernels/quad.hpp"

namespace sulcus {

namespace {

using std::ptrdiff_t;

/// Calls `body(column, first, end)` to go down four columns, so that their constants stay in registers. It takes a few
/// rows at a time, which stay in the first cache.
template <class Body>
void for_each_strip(RowRange rows, const Body& body) {
  const ptrdiff_t block = std::max<ptrdiff_t>(8, 1024 / rows.width) * rows.width;
  for (ptrdiff_t first = rows.first; first < rows.end; first += block) {
    const ptrdiff_t end = std::min(first + block, rows.end);
    for (ptrdiff_t column = 0; column < rows.width; column += 4) {
      body(column, first + column, end);
    }
  }
}

void add_to(float* sums, const Quad& value) { store_quad(sums, load_quad(sums) + value); }

struct Strip {
  Strip(const Normalisation& by, ptrdiff_t column)
      : mean(load_quad(by.mean + column)),
        scale(load_quad(by.scale + column)),
        bias(load_quad(by.bias + column)),
        floor(by.rectified ? 0.0F : -std::numeric_limits<float>::infinity()) {}

  [[nodiscard]] Quad centred(const float* x) const { return load_quad(x) - mean; }
  [[nodiscard]] Quad scaled(const Quad& centred) const { return (centred * scale) + bias; }
  [[nodiscard]] Quad gradient(const NormalisedRows& values, ptrdiff_t at, const Quad& centred) const {
    const Quad y = values.y != nullptr ? load_quad(values.y + at) : scaled(centred);
    return load_quad(values.y_gradient + at) & xsimd::bitwise_cast(y > floor);
  }

  Quad mean;
  Quad scale;
  Quad bias;
  Quad floor;
};

}  // namespace

void add_moments(const float* x, RowRange rows, const float* pivot, float* sums) {
  for_each_strip(rows, [=](ptrdiff_t column, ptrdiff_t first, ptrdiff_t end) {
    const Quad centre = load_quad(pivot + column);
    Quad sum(0.0F);
    Quad squares(0.0F);
    for (ptrdiff_t at = first; at < end; at += rows.width) {
      const Quad value = load_quad(x + at) - centre;
      sum += value;
      squares += value * value;
    }
    add_to(sums + column, sum);
    add_to(sums + rows.width + column, squares);
  });
}

void normalise(const float* x, const float* shortcut, float* y, RowRange rows, Normalisation by) {
  for_each_strip(rows, [=](ptrdiff_t column, ptrdiff_t first, ptrdiff_t end) {
    const Strip strip(by, column);
    for (ptrdiff_t at = first; at < end; at += rows.width) {
      Quad value = strip.scaled(strip.centred(x + at));
      if (shortcut != nullptr) {
        value += load_quad(shortcut + at);
      }
      store_quad(y + at, xsimd::max(value, strip.floor));
    }
  });
}

void add_gradient_moments(NormalisedRows values, RowRange rows, Normalisation by, float* sums) {
  for_each_strip(rows, [=](ptrdiff_t column, ptrdiff_t first, ptrdiff_t end) {
    const Strip strip(by, column);
    Quad sum(0.0F);
    Quad products(0.0F);
    for (ptrdiff_t at = first; at < end; at += rows.width) {
      const Quad centred = strip.centred(values.x + at);
      const Quad gradient = strip.gradient(values, at, centred);
      sum += gradient;
      products += gradient * centred;
    }
    add_to(sums + column, sum);
    add_to(sums + rows.width + column, products);
  });
}

void normalise_backward(NormalisedRows values, RowRange rows, Normalisation by, const float* corrections,
                        float* x_gradient, float* shortcut_gradient) {
  for_each_strip(rows, [=](ptrdiff_t column, ptrdiff_t first, ptrdiff_t end) {
    const Strip strip(by, column);
    const Quad offset = load_quad(corrections + column);
    const Quad slope = load_quad(corrections + rows.width + column);
    for (ptrdiff_t at = first; at < end; at += rows.width) {
      const Quad centred = strip.centred(values.x + at);
      const Quad gradient = strip.gradient(values, at, centred);
      store_quad(x_gradient + at, (gradient * strip.scale) - offset - (centred * slope));
      if (shortcut_gradient != nullptr) {
        store_quad(shortcut_gradient + at, gradient);
      }
    }
  });
}

}  // namespace sulcus
