#pragma once

#include <string_view>

#include "io/deap/pickle.hpp"

namespace sulcus {

/// The value that stands for a global. Throws, and names it, unless NumPy needs it to store data.
PickleValue numpy_global(const File& file, std::string_view module, std::string_view name);
/// What Python would get by calling such a global.
PickleValue numpy_call(const File& file, const PickleValue& global, const PickleValue& arguments);
/// What `__setstate__` would do to a dtype or an array.
void numpy_set_state(const File& file, PickleValue& object, const PickleValue& state);

}  // namespace sulcus
