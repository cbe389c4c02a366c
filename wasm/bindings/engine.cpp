#include <emscripten/bind.h>

#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "js_host.hpp"
#include "js_values.hpp"

// wasm/api/engine-module.d.ts describes these bindings.
namespace sulcus {
namespace {

using emscripten::val;

class JsByteSource final : public ByteSource {
 public:
  JsByteSource(std::string path, std::uint64_t size, std::size_t call_cost, val read)
      : path_(std::move(path)), size_(size), call_cost_(call_cost), read_(std::move(read)) {}

  [[nodiscard]] std::uint64_t size() const override { return size_; }
  [[nodiscard]] std::size_t call_cost() const override { return call_cost_; }

  void read(std::uint64_t offset, std::span<std::byte> into) const override {
    if (offset > size_ || into.size() > size_ - offset) {
      throw file_error(path_, "is cut short.");
    }
    or_throw(read_(static_cast<double>(offset), view_of(into)));
  }

 private:
  std::string path_;
  std::uint64_t size_;
  std::size_t call_cost_;
  val read_;
};

Tensors tensors_from(const val& arrays) {
  Tensors tensors;
  for (const val& array : emscripten::vecFromJSArray<val>(arrays)) {
    tensors.emplace(array["name"].as<std::string>(),
                    copy_from_js(array["bytes"], static_cast<ElementType>(array["type"].as<int>()),
                                 emscripten::vecFromJSArray<std::ptrdiff_t>(array["shape"])));
  }
  return tensors;
}

val to_js(const Tensors& tensors) {
  val arrays = val::array();
  for (const auto& [name, tensor] : tensors) {
    val array = val::object();
    array.set("name", name);
    array.set("type", static_cast<int>(tensor.type()));
    array.set("shape", val::array(tensor.shape()));
    array.set("bytes", copy_to_js(tensor.bytes()));
    arrays.call<void>("push", array);
  }
  return arrays;
}

class Engine {
 public:
  Engine(val host, int threads, double cache_bytes)
      : host_(std::move(host)), context_(threads), session_(host_, context_, static_cast<std::size_t>(cache_bytes)) {}

  void add(const std::string& path, double size, std::size_t call_cost, val read) {
    session_.add(
        {.path = path,
         .bytes = std::make_shared<JsByteSource>(path, static_cast<std::uint64_t>(size), call_cost, std::move(read))});
  }

  void remove(const std::string& path) { session_.remove(path); }

  val request(const std::string& name, const std::string& arguments, const val& arrays) {
    const Reply reply = replying([&] { return answer(session_, name, arguments, tensors_from(arrays)); });
    val result = val::object();
    result.set("json", copy_to_js(std::as_bytes(std::span(reply.json))));
    result.set("arrays", to_js(reply.arrays));
    return result;
  }

 private:
  JsHost host_;
  Context context_;
  Session session_;
};

}  // namespace

EMSCRIPTEN_BINDINGS(sulcus) {
  emscripten::class_<Engine>("Engine")
      .constructor<val, int, double>()
      .function("add", &Engine::add)
      .function("remove", &Engine::remove)
      .function("request", &Engine::request);
}

}  // namespace sulcus
