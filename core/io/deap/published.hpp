#pragma once

#include "io/catalog.hpp"

namespace sulcus {

bool is_feature_matrix(const File& file);

/// One of the feature matrices in folders such as lvl_3/0.25/s01.sav, without its identity. Throws if it lies
/// elsewhere.
PublishedFeatures published_features(const File& file);

}  // namespace sulcus
