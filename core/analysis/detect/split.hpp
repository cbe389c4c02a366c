#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/settings.hpp"
#include "data/recording.hpp"
#include "io/catalog.hpp"

namespace sulcus::detect {

enum class Part : std::uint8_t { training, validation, test };

/// What is held out for the test. Where the data is too little for one of the first two, the next stands in.
enum class SplitBy : std::uint8_t { subjects, series, time, random };

/// One recording, and what it is used for.
struct Series {
  const Source* source = nullptr;
  const Header* header = nullptr;
  std::vector<Stretch> stretches;
  bool trains = true;
  bool tests = true;

  [[nodiscard]] const std::string& subject() const { return source->identity.subject; }
  [[nodiscard]] Index length() const { return stretches.back().first + stretches.back().count; }
};

class Split {
 public:
  Split() = default;
  /// Sets which of `all` train and test. A subject's recordings must stand together, in order.
  Split(const Settings& settings, std::span<Series> all);

  [[nodiscard]] SplitBy by() const { return by_; }
  /// Where the window that ends at this sample belongs.
  [[nodiscard]] Part part(const Series& series, Index sample) const;

 private:
  SplitBy by_ = SplitBy::time;
  double validation_ = 0;
};

Parameter split_parameter();

}  // namespace sulcus::detect
