// Tarjan's strongly connected components, of a graph that may grow while it is walked.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace qipan::xiangqi {

using Number = std::uint32_t;

// A stretch of a list of nodes.
struct Stretch {
  Number first = 0, last = 0;
};

// `expand(node)` is called once, when a node is reached, and says where in `ends` its edges end. It
// may add to `ends`. `close(group)` is called for each group, after all those that it leads to.
template <class Expand, class Close>
class GroupFinder {
 public:
  GroupFinder(const std::vector<Number>& ends, Expand expand, Close close)
      : ends_(ends), expand_(expand), close_(close) {}

  void walk_from(Number root) {
    if (lowest(root) == kUnseen) enter(root);
    while (!path_.empty()) {
      auto& [node, place, rest] = path_.back();
      if (rest.first == rest.last) {
        leave(node, place);
      } else if (const Number later = ends_[rest.first]; lowest(later) == kUnseen) {
        enter(later);
      } else {
        lowest_[node] = std::min(lowest_[node], lowest_[later]);
        ++rest.first;
      }
    }
  }

 private:
  static constexpr Number kUnseen = 0, kClosed = std::numeric_limits<Number>::max();

  struct Frame {
    Number node, place;
    Stretch rest;
  };

  Number& lowest(Number node) {
    if (node >= lowest_.size()) lowest_.resize(2 * node + 1, kUnseen);
    return lowest_[node];
  }

  void enter(Number node) {
    open_.push_back(node);
    lowest_[node] = Number(open_.size());
    path_.push_back({node, lowest_[node], expand_(node)});
  }

  void leave(Number node, Number place) {
    path_.pop_back();
    if (lowest_[node] != place) return;
    const std::span<const Number> group = std::span(open_).subspan(place - 1);
    close_(group);
    for (const Number member : group) lowest_[member] = kClosed;
    open_.resize(place - 1);
  }

  const std::vector<Number>& ends_;
  Expand expand_;
  Close close_;
  std::vector<Frame> path_;
  std::vector<Number> open_;
  std::vector<Number> lowest_;  // The least place in `open_`, from 1, that a node reaches.
};

}  // namespace qipan::xiangqi
