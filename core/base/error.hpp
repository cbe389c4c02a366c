#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sulcus {

enum class ErrorCode : std::uint8_t {
  bad_file,      ///< The bytes are damaged, or of no format that Sulcus reads.
  missing_file,  ///< A companion file has to be added.
  needs_answer,  ///< The file leaves something open; `key` is the setting that answers it.
  bad_recipe,    ///< A setting is unknown, or out of range.
  mismatch,      ///< The recipe and the recordings are each fine, but don't fit together.
  limit,         ///< The input is past a stated limit, or too large for memory.
  numeric,       ///< A computation diverged.
  internal,
};

std::string_view name_of(ErrorCode code);

/// A failure as a value: a sentence for a person, and the file or recipe key at fault.
struct Problem {
  ErrorCode code = ErrorCode::internal;
  std::string message;
  std::string file;
  std::string key;
  /// The recording is sound but has nothing left to give, so an analysis of several may go on without it.
  bool of_one_recording = false;
};

/// The one exception that the core throws. It leaves the engine as its `Problem`.
class Error : public std::runtime_error {
 public:
  explicit Error(Problem problem) : std::runtime_error(problem.message), problem_(std::move(problem)) {}
  Error(ErrorCode code, std::string message) : Error(Problem{.code = code, .message = std::move(message)}) {}

  [[nodiscard]] const Problem& problem() const { return problem_; }

 private:
  Problem problem_;
};

/// `cause` continues a sentence that starts with the file's name: "is empty."
Error file_error(std::string_view file, std::string_view cause, ErrorCode code = ErrorCode::bad_file,
                 std::string_view key = {});

}  // namespace sulcus
