#pragma once

#include <span>

#include "base/context.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// `weights` times these rows of the samples.
Signals mixed(const Signals& samples, const Matrix& weights, std::span<const Index> rows, const Context& context);

/// With the rows `targets` replaced by `weights` times the rows `sources`, and their offsets likewise.
Recording mix_channels(const Recording& recording, const Matrix& weights, std::span<const Index> sources,
                       std::span<const Index> targets, const Context& context);

}  // namespace sulcus
