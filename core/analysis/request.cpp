#include "analysis/request.hpp"

#include <new>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/text.hpp"

namespace sulcus {
namespace {

Reply refusal(const Problem& problem) { return {.json = concat(R"({"error":)", dump_json(to_json(problem)), "}")}; }

Reply out_of_memory() {
  return refusal(
      {.code = ErrorCode::limit,
       .message = "There is not enough memory for this. Use fewer channels or recordings, or a smaller model."});
}

}  // namespace

Reply answer(Session& session, const std::string& name, std::string_view arguments, Tensors arrays) {
  const Settings checked = Settings::check(parse_json(arguments, "The recipe"), requests().spec(name).parameters);
  return requests()[name](session, checked, arrays);
}

Reply replying(const std::function<Reply()>& work) {
  try {
    Reply reply = work();
    reply.json = concat(R"({"value":)", reply.json, "}");
    return reply;
  } catch (const Error& error) {
    return refusal(error.problem());
  } catch (const std::bad_alloc&) {
    return out_of_memory();
  } catch (const std::length_error&) {
    return out_of_memory();
  } catch (const std::exception& error) {
    return refusal({.message = concat("Sulcus failed, which is a fault of its own: ", error.what())});
  }
}

Json to_json(const Problem& problem) {
  return {{"code", name_of(problem.code)}, {"message", problem.message}, {"file", problem.file}, {"key", problem.key}};
}

}  // namespace sulcus
