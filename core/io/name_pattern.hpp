#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/settings.hpp"
#include "data/header.hpp"

namespace sulcus {

/// The user's description of their file names, such as "p{subject}_r{run}" or "{subject}/*_{run}.edf".
class NamePattern {
 public:
  /// Throws if the "pattern" of `reading` names an unknown part, or none.
  explicit NamePattern(const Settings& reading);

  /// It must match the end of the path, with or without the extension, in any letter case.
  [[nodiscard]] std::optional<Identity> match(std::string_view path) const;

 private:
  /// One letter, or else any letters within one name, which may go to a part of the identity.
  struct Token {
    std::optional<char> letter;
    std::string Identity::* part = nullptr;
  };
  [[nodiscard]] std::optional<Identity> match_whole(std::string_view text) const;

  std::vector<Token> tokens_;
  std::size_t folders_ = 0;
};

}  // namespace sulcus
