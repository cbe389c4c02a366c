#include "analysis/decode/control.hpp"

#include <nlohmann/json.hpp>

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"

namespace sulcus {

Variant changed(const Variant& variant, const std::string& path, const Json& value) {
  Json recipe = variant.settings.json();
  set_at(recipe, path, value);
  return {.names = variant.names, .settings = Recipe(recipe).settings()};
}

Results one_sentence(const Settings& control, const Score& score, const std::string& opening,
                     const std::string& meaning, bool is_warning) {
  const std::string text = concat(opening, " it gets ", count_text(score), " (", percent(score.accuracy()), ", ",
                                  p_text(score.p_value()), "). ", meaning);
  return {.metrics = {{"accuracy", score.accuracy()}},
          .blocks = {note(control.type(), Section::controls, controls().spec(control.type()).title, text,
                          is_warning ? Note::Tone::caution : Note::Tone::plain)}};
}

}  // namespace sulcus
