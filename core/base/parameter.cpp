#include "base/parameter.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace sulcus {

const Spec& Family::spec(const std::string& name, const std::string& key) const {
  const auto found =
      std::ranges::find_if(specs_, [&](const Spec& spec) { return equal_ignoring_case(spec.name, name); });
  if (found != specs_.end()) {
    return *found;
  }
  std::vector<std::string> names(specs_.size());
  std::ranges::transform(specs_, names.begin(), &Spec::name);
  const std::string hint = names.empty() ? "" : concat(" Did you mean ", in_quotes(by_likeness(name, names)[0]), "?");
  throw Error({.code = ErrorCode::bad_recipe,
               .message = concat("There is no ", name_, " ", in_quotes(name), ".", hint, " Sulcus has ",
                                 listed(names, names.size()), "."),
               .key = key});
}

void Family::describe(Spec spec) {
  const auto place = std::ranges::lower_bound(specs_, spec.name, {}, &Spec::name);
  specs_.insert(place, std::move(spec));
}

}  // namespace sulcus
