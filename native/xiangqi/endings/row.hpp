// A board that shows one row at a time, and plays the moves of all its positions together.
#pragma once

#include <bit>
#include <functional>

#include "xiangqi/endings/placement.hpp"
#include "xiangqi/endings/rover.hpp"

namespace qipan::xiangqi::endings {

// A quiet move is offered even if it exposes the general: the builder knows that of its end.
class Row {
 public:
  // In `lanes`, the side to move can capture a `victim`, and so leave `men` and one more.
  struct Capture {
    Piece victim;
    std::span<const Man> men;
    Piece last;
    Lanes lanes;
    // Where the last one then stands, if that is not on each lane's own point.
    const Man* fixed = nullptr;
  };

  explicit Row(const Rover& rover) : rover_(rover), placement_(rover.others()) {}

  // False if the row has no position, because two of the other men share a point.
  bool show(Index number) {
    number_ = number;
    if (rover_.tiles() == 1) return placement_.show(number);
    first_lane_ = static_cast<int>(number % rover_.tiles()) * kLanes;
    return placement_.show(number / rover_.tiles());
  }

  Index number() const { return number_; }
  std::span<const Man> others() const { return placement_.men(); }
  const Man& rover_at(int lane) const { return rover_.man_at(first_lane_ + lane); }

  // Where the rover can stand.
  Lanes positions() const { return rover_.domain(first_lane_ / kLanes) & vacant(); }
  // Where the other side could take the general of `color`.
  Lanes exposed(Color color) const;

  // Those of `lanes` that have no quiet move to a position of the set that `ends(row)` gives.
  template <class Ends>
  Lanes without_move_to(Ends ends, Color mover, Lanes lanes) const;

  // Calls `visit(row, origins)` with the positions from which a quiet move leads to one of `lanes`.
  template <class Visit>
  void for_each_predecessor(Color mover, Lanes lanes, Visit visit) const;

  // Calls `visit(capture)` for the legal captures in `lanes`.
  void for_each_capture(Color mover, Lanes lanes, const std::function<void(const Capture&)>& visit);

 private:
  static constexpr int kNobody = Placement::kNobody;

  // Where a man is attacked by men other than the rover, and whether it would be without the rover.
  struct Attack {
    Lanes lanes;
    bool without_rover = false;
  };

  Lanes at(Point point) const { return only_lane(rover_.lane_of(point) - first_lane_); }
  Lanes vacant() const {
    Lanes taken;
    for (int man = 0; man < std::ssize(others()); ++man) taken |= at(placement_.point(man));
    return ~taken;
  }
  Index row_of(Index index) const { return index * rover_.tiles() + first_lane_ / kLanes; }
  // The row and the lane of the position in which the rover stands on this point instead.
  std::pair<Index, Lanes> with_rover_on(Point point) const {
    const int lane = rover_.lane_of(point);
    return {number_ - first_lane_ / kLanes + lane / kLanes, only_lane(lane % kLanes)};
  }
  Point rover_point(int lane) const {
    return placement_.shape().point(rover_at(lane).file, rover_at(lane).rank);
  }

  Attack attack(int man, int target) const;
  Attack attack_on_general(Color color, int taken) const;
  Lanes rover_attacks(Point target) const;

  template <bool kBackwards, class Accept>
  bool any_point(const Group& group, Point here, Accept accept) const;
  template <class Visit>
  void for_each_target(const Group& group, Point here, Visit visit) const;

  const Rover& rover_;
  Placement placement_;
  Index number_ = 0;
  int first_lane_ = 0;
};

// Whether `accept(point, clear)` holds for an empty point that a man can go to, or come from. The
// rover is out of its way in the lanes `clear`.
template <bool kBackwards, class Accept>
bool Row::any_point(const Group& group, Point here, Accept accept) const {
  if (group.slides()) {
    for (int direction = 0; direction < 4; ++direction) {
      const int offset = group.step(direction).offset;
      Lanes clear = kAllLanes;
      for (Point there = here + offset; placement_.at(there) == kNobody; there += offset) {
        if (accept(there, clear -= at(there))) return true;
      }
    }
    return false;
  }
  const int place = group.place_of(here);
  unsigned steps = kBackwards ? group.steps_into(place) : group.steps_from(place);
  for (; steps != 0; steps &= steps - 1) {
    const Step step = group.step(std::countr_zero(steps));
    const Point there = kBackwards ? here - step.offset : here + step.offset;
    const Point blocker =
        step.blocker == step.offset ? there : (kBackwards ? there : here) + step.blocker;
    if (placement_.at(there) != kNobody || placement_.at(blocker) != kNobody) continue;
    if (accept(there, ~(at(there) | at(blocker)))) return true;
  }
  return false;
}

template <class Ends>
Lanes Row::without_move_to(Ends ends, Color mover, Lanes lanes) const {
  placement_.any_man<false>(mover, [&](int man, auto offer) {
    return any_point<false>(
        placement_.group(man), placement_.point(man), [&](Point to, Lanes clear) {
          return offer(to, [&](Index index, bool is_mirrored) {
            const Lanes found = ends(row_of(index));
            lanes -= clear & (is_mirrored && found ? rover_.mirrored(found) : found);
            return !lanes;
          });
        });
  });
  if (!lanes || !rover_.belongs_to(mover)) return lanes;
  if (rover_.tiles() == 1) return lanes - rover_.origins(ends(number_), vacant());
  Lanes(lanes).for_each([&](int lane) {
    const auto is_end = [&](Point to, Lanes) {
      const auto [row, there] = with_rover_on(to);
      return bool(ends(row) & there);
    };
    if (any_point<false>(rover_.group(), rover_point(lane), is_end)) lanes -= only_lane(lane);
  });
  return lanes;
}

template <class Visit>
void Row::for_each_predecessor(Color mover, Lanes lanes, Visit visit) const {
  placement_.any_man<true>(mover, [&](int man, auto offer) {
    return any_point<true>(
        placement_.group(man), placement_.point(man), [&](Point to, Lanes clear) {
          return offer(to, [&](Index index, bool is_mirrored) {
            visit(row_of(index), is_mirrored ? rover_.mirrored(lanes & clear) : lanes & clear);
            return false;
          });
        });
  });
  if (!rover_.belongs_to(mover)) return;
  if (rover_.tiles() == 1) return visit(number_, rover_.origins(lanes, vacant()));
  lanes.for_each([&](int lane) {
    any_point<true>(rover_.group(), rover_point(lane), [&](Point from, Lanes) {
      const auto [row, there] = with_rover_on(from);
      return visit(row, there), false;
    });
  });
}

}  // namespace qipan::xiangqi::endings
