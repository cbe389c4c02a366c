#pragma once

#include "base/context.hpp"
#include "base/registry.hpp"
#include "data/recording.hpp"

namespace sulcus {

/// One item of a recipe's "steps". It works within each stretch, on continuous recordings and on epochs alike.
using Step = Recording (*)(const Recording& recording, const Settings& settings, const Context& context);

inline Registry<Step>& steps() {
  static Registry<Step> registry("step");
  return registry;
}

}  // namespace sulcus
