#include "ml/riemann/covariances.hpp"

#include "base/text.hpp"

namespace sulcus {

Covariances::Covariances(const FeatureRows& rows, std::string_view method)
    : rows_(rows), order_(rows.columns().covariance_order), identity_(Matrix::Zero(order_, order_)) {
  identity_.diagonal().setOnes();
  if (order_ == 0 || rows.width() == 0 || rows.width() % (order_ * order_) != 0) {
    throw Error(Problem{.code = ErrorCode::mismatch,
                        .message = concat(method, " works on covariance matrices. Choose the features ",
                                          in_quotes("covariance"), ", and put no scaler before it."),
                        .key = "features"});
  }
}

MatrixMap Covariances::at(Index row, Index slot) const {
  return {rows_.row(row) + (slot * order_ * order_), order_, order_};
}

std::vector<MatrixMap> Covariances::gather(std::span<const int> rows, Index slot) const {
  std::vector<MatrixMap> matrices;
  for (const int row : rows) {
    if (!is_blank(at(row, slot))) {
      matrices.push_back(at(row, slot));
    }
  }
  if (matrices.empty()) {
    matrices.emplace_back(identity_.data(), order_, order_);
  }
  return matrices;
}

void Covariances::require_shape(Index order, Index slots) const {
  if (order != order_ || slots != this->slots()) {
    throw Error(ErrorCode::mismatch,
                concat("The model learned from ", counted(order, "channel"), " in ", counted(slots, "band"),
                       " or windows, but these rows have ", order_, " in ", this->slots(), "."));
  }
}

}  // namespace sulcus
