#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/registry.hpp"
#include "base/tensor.hpp"

namespace sulcus {

class Session;

struct Reply {
  /// JSON text.
  std::string json = "null";
  Tensors arrays;
};

/// Something that the JS API can ask of the engine. Its spec's parameters describe the arguments.
using Request = std::function<Reply(Session& session, const Settings& arguments, Tensors& arrays)>;

inline Registry<Request>& requests() {
  static Registry<Request> registry("request");
  return registry;
}

Reply answer(Session& session, const std::string& name, std::string_view arguments, Tensors arrays);

/// Turns any failure of `work` into a value: the JSON is {"value": ...} or {"error": {code, message, file, key}}.
Reply replying(const std::function<Reply()>& work);

Json to_json(const Problem& problem);

}  // namespace sulcus
