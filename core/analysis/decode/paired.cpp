#include "analysis/decode/paired.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/decode/wording.hpp"
#include "base/text.hpp"
#include "ml/statistics.hpp"

namespace sulcus {

std::optional<PairedTest> compare(const Score& first, const Score& second, std::size_t comparisons) {
  const double least_p = std::ldexp(2.0, -static_cast<int>(first.subjects.size()));
  if (corrected(least_p, comparisons) < significance &&
      std::ranges::equal(first.subjects, second.subjects, {}, &SubjectScore::subject, &SubjectScore::subject)) {
    std::vector<double> differences(first.subjects.size());
    std::ranges::transform(first.subjects, second.subjects, differences.begin(), std::minus{}, &SubjectScore::accuracy,
                           &SubjectScore::accuracy);
    return PairedTest{.p = sign_flip_test(differences, Random(0)),
                      .method = concat("sign flips over ", differences.size(), " subjects")};
  }
  const auto is_tested = [](char hit) { return hit != '-'; };
  if (!std::ranges::equal(first.hits, second.hits, {}, is_tested, is_tested)) {
    return {};
  }
  double only_first = 0;
  double only_second = 0;
  for (std::size_t place = 0; place < first.hits.size(); ++place) {
    if (first.hits[place] != second.hits[place]) {
      (first.hits[place] == '1' ? only_first : only_second) += first.worth();
    }
  }
  return PairedTest{
      .p = mcnemar_test(static_cast<int>(std::lround(only_first)), static_cast<int>(std::lround(only_second))),
      .method = "McNemar's test over trials"};
}

}  // namespace sulcus
