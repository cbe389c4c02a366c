#include "kernels/fft.hpp"

#include <algorithm>
#include <bit>
#include <kissfft/kissfft.hh>
#include <numbers>
#include <type_traits>
#include <xsimd/xsimd.hpp>

namespace sulcus {
namespace {

using Floats = xsimd::make_sized_batch_t<float, Fft::lanes>;
using Point = Fft::Point;

struct Complex {
  Floats real;
  Floats imaginary;

  Complex operator+(const Complex& other) const { return {real + other.real, imaginary + other.imaginary}; }
  Complex operator-(const Complex& other) const { return {real - other.real, imaginary - other.imaginary}; }
  Complex operator*(float factor) const { return {real * factor, imaginary * factor}; }
  Complex operator*(std::complex<float> factor) const {
    return {(real * factor.real()) - (imaginary * factor.imag()), (real * factor.imag()) + (imaginary * factor.real())};
  }
  [[nodiscard]] Complex plus_i(const Complex& other) const { return {real - other.imaginary, imaginary + other.real}; }
  [[nodiscard]] Complex minus_i(const Complex& other) const { return {real + other.imaginary, imaginary - other.real}; }
  [[nodiscard]] Floats norm() const { return (real * real) + (imaginary * imaginary); }
};

Complex load(const Point& point) {
  return {Floats::load_aligned(point.real.data()), Floats::load_aligned(point.imaginary.data())};
}

void store(const Complex& value, Point& point) {
  value.real.store_aligned(point.real.data());
  value.imaginary.store_aligned(point.imaginary.data());
}

/// One pass of Stockham's algorithm, which needs no reordering: `groups` × `stride` butterflies.
struct Pass {
  const Point* from;
  Point* to;
  const std::complex<float>* roots;
  Index groups;
  Index stride;
};

template <bool Twiddled>
void radix_four(const Pass pass) {
  const Index gap = pass.groups * pass.stride;
  for (Index group = 0; group < pass.groups; ++group) {
    const Index turn = group * pass.stride;
    const std::array<std::complex<float>, 3> twiddles{pass.roots[turn], pass.roots[2 * turn], pass.roots[3 * turn]};
    const Point* from = pass.from + turn;
    Point* to = pass.to + (4 * turn);
    const auto put = [&](Index output, const Complex& value) {
      store(Twiddled ? value * twiddles[output - 1] : value, to[output * pass.stride]);
    };
    for (Index index = 0; index < pass.stride; ++index, ++from, ++to) {
      const Complex even_sum = load(from[0]) + load(from[2 * gap]);
      const Complex even_difference = load(from[0]) - load(from[2 * gap]);
      const Complex odd_sum = load(from[gap]) + load(from[3 * gap]);
      const Complex odd_difference = load(from[gap]) - load(from[3 * gap]);
      store(even_sum + odd_sum, to[0]);
      put(2, even_sum - odd_sum);
      put(1, even_difference.minus_i(odd_difference));
      put(3, even_difference.plus_i(odd_difference));
    }
  }
}

void radix_two(const Pass pass) {
  const Index gap = pass.groups * pass.stride;
  for (Index turn = 0; turn < gap; turn += pass.stride) {
    const std::complex<float> twiddle = pass.roots[turn];
    for (Index index = turn; index < turn + pass.stride; ++index) {
      const Complex first = load(pass.from[index]);
      const Complex second = load(pass.from[index + gap]);
      store(first + second, pass.to[index + turn]);
      store((first - second) * twiddle, pass.to[index + turn + pass.stride]);
    }
  }
}

/// Outputs k and radix − k are found together. A radix that is a compile-time constant unrolls.
void radix_odd(const Pass pass, auto radix) {
  const Index gap = pass.groups * pass.stride;
  for (Index turn = 0; turn < gap; turn += pass.stride) {
    for (Index index = 0; index < pass.stride; ++index) {
      const Point* __restrict from = pass.from + turn + index;
      Point* __restrict to = pass.to + (radix * turn) + index;
      Complex total = load(from[0]);
      for (Index output = 1; 2 * output < radix; ++output) {
        Complex cosines = load(from[0]);
        Complex sines{0.0F, 0.0F};
        for (Index input = 1; 2 * input < radix; ++input) {
          const Complex first = load(from[input * gap]);
          const Complex second = load(from[(radix - input) * gap]);
          const std::complex<float> root = pass.roots[(input * output % radix) * gap];
          cosines = cosines + (first + second) * root.real();
          sines = sines + (first - second) * root.imag();
          if (input == output) {
            total = total + (first + second);
          }
        }
        store(cosines.plus_i(sines) * pass.roots[output * turn], to[output * pass.stride]);
        store(cosines.minus_i(sines) * pass.roots[(radix - output) * turn], to[(radix - output) * pass.stride]);
      }
      store(total, to[0]);
    }
  }
}

void run_pass(const Pass& pass, Index radix) {
  if (radix == 4) {
    (pass.groups == 1 ? radix_four<false> : radix_four<true>)(pass);
  } else if (radix == 2) {
    radix_two(pass);
  } else if (radix == 3) {
    radix_odd(pass, std::integral_constant<Index, 3>());
  } else if (radix == 5) {
    radix_odd(pass, std::integral_constant<Index, 5>());
  } else {
    radix_odd(pass, radix);
  }
}

/// The fours come last, since the last pass needs no twiddles.
std::vector<Index> factorise(Index size) {
  std::vector<Index> radices;
  for (; size % 4 == 0; size /= 4) {
    radices.push_back(4);
  }
  for (Index radix = 2; size > 1; ++radix) {
    for (; size % radix == 0; size /= radix) {
      radices.push_back(radix);
    }
  }
  std::ranges::reverse(radices);
  return radices;
}

void add_power(const Point* points, std::span<double> sums) {
  for (std::size_t index = 0; index < sums.size(); ++index) {
    sums[index] += xsimd::reduce_add(load(points[index]).norm());
  }
}

using Part = std::array<float, Fft::lanes> Point::*;

void rows_to_lanes(const float* rows, std::span<Point> points, Part part) {
  const Index size = std::ssize(points);
  Index index = 0;
  for (; index + Fft::lanes <= size; index += Fft::lanes) {
    std::array<Floats, Fft::lanes> square;
    for (Index lane = 0; lane < Fft::lanes; ++lane) {
      square[lane] = Floats::load_unaligned(rows + (lane * size) + index);
    }
    xsimd::transpose(square.data(), square.data() + Fft::lanes);
    for (Index lane = 0; lane < Fft::lanes; ++lane) {
      square[lane].store_aligned((points[index + lane].*part).data());
    }
  }
  for (; index < size; ++index) {
    for (Index lane = 0; lane < Fft::lanes; ++lane) {
      (points[index].*part)[lane] = rows[(lane * size) + index];
    }
  }
}

void lanes_to_rows(std::span<const Point> points, Part part, float* rows) {
  const Index size = std::ssize(points);
  for (Index index = 0; index < size; ++index) {
    for (Index lane = 0; lane < Fft::lanes; ++lane) {
      rows[(lane * size) + index] = (points[index].*part)[lane];
    }
  }
}

}  // namespace

std::vector<std::complex<double>> spectrum_of(std::span<const std::complex<double>> signal, Index size) {
  std::vector<std::complex<double>> padded(size);
  std::vector<std::complex<double>> spectrum(size);
  std::ranges::copy(signal, padded.begin());
  kissfft<double>(size, false).transform(padded.data(), spectrum.data());
  return spectrum;
}

Fft::Fft(Index size) : radices_(factorise(size)), roots_(size) {
  for (Index index = 0; index < size; ++index) {
    roots_[index] = std::polar(1.0, -2 * std::numbers::pi * index / size);
  }
}

Index Fft::quick_size(Index least) {
  const auto with_factor = [&](Index odd) {
    return odd * static_cast<Index>(std::bit_ceil(static_cast<std::size_t>((least + odd - 1) / odd)));
  };
  return std::min({with_factor(1), with_factor(3), with_factor(5)});
}

void Fft::run(std::vector<Point>& points, std::vector<Point>& scratch) const {
  Index stride = 1;
  for (const Index radix : radices_) {
    run_pass({points.data(), scratch.data(), roots_.data(), size() / stride / radix, stride}, radix);
    points.swap(scratch);
    stride *= radix;
  }
}

Fft::Response Fft::response(std::span<const std::complex<double>> kernel) const {
  const std::vector<std::complex<double>> spectrum = spectrum_of(kernel, size());
  Response response(size());
  std::ranges::transform(spectrum, response.begin(),
                         [&](std::complex<double> value) { return value / (1.0 * size()); });
  return response;
}

Fft::Batch::Batch(const Fft& fft)
    : rows(Signals::Zero(2 * lanes, fft.size())), fft_(&fft), spectra_(fft.size()), scratch_(fft.size()) {}

void Fft::Batch::transform() {
  rows_to_lanes(rows.row(0).data(), spectra_, &Point::real);
  rows_to_lanes(rows.row(lanes).data(), spectra_, &Point::imaginary);
  fft_->run(spectra_, scratch_);
}

void Fft::Batch::add_spectral_power(std::span<double> sums) const { add_power(spectra_.data(), sums); }

void Fft::Batch::convolve(const Response& response) {
  const Index size = fft_->size();
  convolved_.resize(size);
  const Point* spectra = spectra_.data();
  const std::complex<float>* factors = response.data();
  Point* products = convolved_.data();
  // The forward transform of a mirrored spectrum is its inverse transform.
  store(load(spectra[0]) * factors[0], products[0]);
  for (Index index = 1; index < size; ++index) {
    store(load(spectra[index]) * factors[index], products[size - index]);
  }
  fft_->run(convolved_, scratch_);
}

void Fft::Batch::fetch_convolved() {
  lanes_to_rows(convolved_, &Point::real, rows.row(0).data());
  lanes_to_rows(convolved_, &Point::imaginary, rows.row(lanes).data());
}

void Fft::Batch::add_convolved_power(Index first, std::span<double> sums) const { add_power(&convolved_[first], sums); }

}  // namespace sulcus
