#include "io/limits.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

namespace sulcus {

void check_limit(std::string_view file, double amount, const Limit& limit) {
  if (!(amount <= static_cast<double>(limit.most))) {
    throw file_error(file, concat("has more than ", limit.most, " ", limit.what, ", which is Sulcus's limit."),
                     ErrorCode::limit);
  }
}

}  // namespace sulcus
