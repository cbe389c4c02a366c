#include "ml/classifiers/svm_kernel.hpp"

#include <map>

#include "base/text.hpp"
#include "kernels/exponential.hpp"

namespace sulcus {

SvmKernel::SvmKernel(const Settings& settings, double gamma)
    : shape_(std::map<std::string, Shape>{{"linear", Shape::linear},
                                          {"rbf", Shape::rbf},
                                          {"sigmoid", Shape::sigmoid},
                                          {"polynomial", Shape::polynomial}}
                 .at(settings.text("kernel"))),
      gamma_(gamma),
      offset_(settings.number("offset")),
      degree_(settings.integer("degree")) {}

double SvmKernel::gamma_for(const Settings& settings, const Matrix& training) {
  if (settings.has("gammaValue")) {
    return settings.number("gammaValue");
  }
  const auto columns = static_cast<double>(training.cols());
  if (settings.text("gamma") == "auto") {
    return 1 / columns;
  }
  const double variance = (training.array() - training.mean()).square().mean();
  return variance > 0 ? 1 / (columns * variance) : 1;
}

std::string SvmKernel::key(const Settings& settings) {
  const std::string shape = settings.text("kernel");
  if (shape == "linear") {
    return "linear";
  }
  const std::string gamma =
      settings.has("gammaValue") ? fixed(settings.number("gammaValue"), 20) : settings.text("gamma");
  return concat(shape, " ", gamma, " ", fixed(settings.number("offset"), 20), " ", settings.integer("degree"));
}

Matrix SvmKernel::between(const MatrixView& a, const MatrixView& b) const {
  Matrix products = product_abt(a, b);
  auto values = products.array();
  switch (shape_) {
    case Shape::linear:
      break;
    case Shape::rbf: {
      const Eigen::RowVectorXd halves = b.rowwise().squaredNorm() / 2;
      for (Index row = 0; row < a.rows(); ++row) {
        values.row(row) = 2 * gamma_ * (values.row(row) - (halves.array() + (a.row(row).squaredNorm() / 2)));
      }
      exponentiate(products);
      break;
    }
    case Shape::sigmoid:
      values = ((gamma_ * values) + offset_).tanh();
      break;
    case Shape::polynomial: {
      const Matrix base = (gamma_ * values) + offset_;
      products = base;
      for (int power = 1; power < degree_; ++power) {
        values *= base.array();
      }
      break;
    }
  }
  return products;
}

}  // namespace sulcus
