#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/settings.hpp"
#include "io/catalog.hpp"

namespace sulcus {

/// The part of a catalog that a recipe's "data" asks for.
struct Selection {
  std::vector<const Source*> sources;
  std::vector<const PublishedFeatures*> published;
  /// Where it differs from what was asked for.
  std::vector<std::string> notes;
};

/// The settings under a recipe's "data".
const std::vector<Parameter>& data_parameters();

/// Throws if that leaves nothing.
Selection select_data(const Catalog& catalog, const Settings& data);

/// Whether a subject, session, task or run is one of `names`, whatever their letter case and leading zeros.
bool is_among(std::string_view own, const std::vector<std::string>& names);

}  // namespace sulcus
