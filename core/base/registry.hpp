#pragma once

#include <map>
#include <string>
#include <utility>

#include "base/parameter.hpp"
#include "base/settings.hpp"

namespace sulcus {

/// A family with the code behind each member. A member adds itself from its own file:
///
///     const bool registered = classifiers().add({.name = "knn", ...}, {.fit = fit_knn});
template <class Implementation>
class Registry : public Family {
 public:
  using Family::Family;

  bool add(Spec spec, Implementation implementation) {
    implementations_.emplace(spec.name, std::move(implementation));
    describe(std::move(spec));
    return true;
  }

  const Implementation& operator[](const std::string& name) const { return implementations_.at(spec(name).name); }
  const Implementation& operator[](const Settings& component) const { return (*this)[component.type()]; }

 private:
  std::map<std::string, Implementation> implementations_;
};

}  // namespace sulcus
