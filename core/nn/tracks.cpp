#include "nn/tracks.hpp"

#include <algorithm>

namespace sulcus::nn {

std::vector<Track> tracks_of(const std::vector<Node>& nodes) {
  std::vector<Track> tracks;
  for (const Node& node : nodes) {
    Track track{.right = node.output.length, .needed = node.output.length - 1};
    for (const int input : {node.source, node.shortcut}) {
      if (input >= 0) {
        const Taps taps = node.taps;
        const Track from = tracks[input];
        track.jump = from.jump * taps.stride;
        track.left = std::max(track.left, divide_up(from.left + taps.before, taps.stride));
        track.right = std::min(track.right, divide_up(from.right - taps.source(0, taps.count - 1), taps.stride));
      }
    }
    tracks.push_back(track);
  }
  for (std::size_t node = nodes.size() - 1; node > 0; --node) {
    for (const int input : {nodes[node].source, nodes[node].shortcut}) {
      if (input >= 0) {
        tracks[input].needed =
            std::clamp<Index>(nodes[node].taps.source(tracks[node].needed, 0), 0, tracks[input].needed);
      }
    }
  }
  return tracks;
}

std::vector<Index> steps_to_compute(const Track& track, Index length, Index shift) {
  std::vector<Index> steps;
  for (Index step = track.needed; step < length; ++step) {
    if (step < track.left || step + shift >= track.right) {
      steps.push_back(step);
    }
  }
  return steps;
}

}  // namespace sulcus::nn
