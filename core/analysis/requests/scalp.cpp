#include <nlohmann/json.hpp>

#include "analysis/request.hpp"
#include "analysis/session.hpp"
#include "base/text.hpp"
#include "data/montage.hpp"
#include "dsp/scalp_surface.hpp"

namespace sulcus {
namespace {

constexpr Index most_sensors = 1024;

Reply map_scalp(Session& session, const Settings& arguments, const Tensors& arrays) {
  const Tensor& places = tensor_named(arrays, "sensors");
  const auto sensors = as_matrix(places);
  const auto values = tensor_named(arrays, "values").values<double>();
  if (sensors.rows() > most_sensors || sensors.cols() != 2 || sensors.rows() != std::ssize(values) || values.empty() ||
      !sensors.allFinite()) {
    throw Error(ErrorCode::mismatch,
                concat("A map needs a place and a value for each of 1 to ", most_sensors, " sensors."));
  }
  const int size = arguments.integer("size");
  const std::string key =
      concat("scalp ", size, " ",
             std::string_view(reinterpret_cast<const char*>(places.bytes().data()), places.bytes().size()));
  std::shared_ptr<const ScalpSurface> surface = session.cache().find<ScalpSurface>(key);
  if (!surface) {
    surface = std::make_shared<const ScalpSurface>(sensors, size);
    session.cache().store(key, surface, surface->bytes_held());
  }
  return {.json = dump_json(surface->extent()),
          .arrays = {{"values", Tensor::of(surface->map(Eigen::Map<const Vector>(values.data(), sensors.rows())))}}};
}

Reply list_sensors(Session& /*session*/, const Settings& arguments, const Tensors& /*arrays*/) {
  Json sensors = Json::array();
  for (const std::string& label : arguments.has("names") ? arguments.texts("names") : standard_names()) {
    if (const std::optional<std::string> name = electrode_name(label)) {
      const auto [x, y] = project(*standard_position(*name));
      sensors.push_back({{"name", label}, {"x", x}, {"y", y}});
    }
  }
  return {.json = dump_json(sensors)};
}

const bool registered =
    requests().add(
        {.name = "scalp/map", .parameters = {{.name = "size", .type = ValueType::integer, .min = 2, .max = 512}}},
        map_scalp) &&
    requests().add(
        {.name = "scalp/sensors", .parameters = {{.name = "names", .type = ValueType::texts, .initial = "null"}}},
        list_sensors);

}  // namespace
}  // namespace sulcus
