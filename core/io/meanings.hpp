#pragma once

#include <string_view>

#include "data/header.hpp"

namespace sulcus {

/// In PhysioNet's motor imagery set and its BIDS copy, the run tells the task: "moved" or "imagined".
void explain_task(std::string_view path, Identity& identity);

/// Says what the event codes of PhysioNet's motor imagery set, its BIDS copy and DEAP's originals stand for.
void explain_events(Header& header);

}  // namespace sulcus
