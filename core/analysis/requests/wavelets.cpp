#include "analysis/request.hpp"
#include "base/text.hpp"
#include "dsp/wavelets/transform.hpp"

// Bands cross as arrays named by their place: "0" is the approximation, and "1" the finest detail.
namespace sulcus {
namespace {

Reply forward(Session& /*session*/, const Settings& arguments, const Tensors& arrays) {
  Reply reply;
  for (Matrix& band : wavelet_transform(as_matrix(tensor_named(arrays, "signals")), wavelet_of(arguments),
                                        arguments.integer("level"))) {
    reply.arrays.emplace(to_text(reply.arrays.size()), to_tensor(std::move(band)));
  }
  return reply;
}

Reply inverse(Session& /*session*/, const Settings& arguments, const Tensors& arrays) {
  std::vector<Matrix> bands(arguments.integer("level") + 1);
  for (std::size_t band = 0; band < bands.size(); ++band) {
    bands[band] = as_matrix(tensor_named(arrays, to_text(band)));
  }
  Matrix signals = inverse_wavelet_transform(bands, wavelet_of(arguments), arguments.integer("length"));
  return {.arrays = {{"signals", to_tensor(std::move(signals))}}};
}

const bool registered =
    requests().add({.name = "wavelets/forward", .parameters = {wavelet_parameter(), level_parameter()}}, forward) &&
    requests().add({.name = "wavelets/inverse",
                    .parameters = {wavelet_parameter(),
                                   level_parameter(),
                                   {.name = "length", .type = ValueType::integer, .min = 1, .max = 1e9}}},
                   inverse);

}  // namespace
}  // namespace sulcus
