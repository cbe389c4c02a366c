#include "data/montage.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

namespace sulcus {

TEST_CASE("Labels give the usual spelling of their electrode") {
  CHECK(electrode_name("Fc5.") == "FC5");
  CHECK(electrode_name("EEG C3-REF") == "C3");
  CHECK(electrode_name("EEG.AF3") == "AF3");
  CHECK(electrode_name(" fp1-a2") == "Fp1");
  CHECK(electrode_name("T5") == "P7");
  CHECK(electrode_name("AFF5H") == "AFF5h");
  for (const char* label : {"", "EEG", "Fpz-Cz", "EOG left", "C11"}) {
    CHECK_FALSE(electrode_name(label));
  }
}

TEST_CASE("Electrodes lie on the unit sphere, where MNE's spherical 10-05 montage has them") {
  for (const std::string& name : standard_names()) {
    const auto [x, y, z] = *standard_position(name);
    CHECK(std::hypot(x, y, z) == Catch::Approx(1));
  }
  const auto [x, y, z] = *standard_position("AF3");
  CHECK(std::hypot(x + 0.3130, y - 0.7986, z - 0.5142) < 2e-4);
}

TEST_CASE("The projection keeps distances from the vertex") {
  CHECK(project(*standard_position("T8"))[0] == Catch::Approx(0.8));
  CHECK(project(*standard_position("Iz"))[1] == Catch::Approx(-1));
}

}  // namespace sulcus
