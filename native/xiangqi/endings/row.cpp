// Checks and captures.
#include "xiangqi/endings/row.hpp"

#include <cstdlib>

namespace qipan::xiangqi::endings {

// Calls `visit(point)` for each empty point on which a man that stands `here` could capture. For a
// piece that slides, those are also the points from which it could capture here.
template <class Visit>
void Row::for_each_target(const Group& group, Point here, Visit visit) const {
  if (kind_of(group.piece()) != kCannon) {
    any_point<false>(group, here, [&](Point to, Lanes) { return visit(to), false; });
    return;
  }
  for (int direction = 0; direction < 4; ++direction) {
    const int offset = group.step(direction).offset;
    Point there = here + offset;
    while (placement_.at(there) == kNobody) there += offset;
    if (placement_.at(there) == Placement::kEdge) continue;
    for (there += offset; placement_.at(there) == kNobody; there += offset) visit(there);
  }
}

inline Row::Attack Row::attack(int man, int target) const {
  const Group& group = placement_.group(man);
  const Kind kind = kind_of(group.piece());
  const int files = others()[target].file - others()[man].file;
  const int ranks = others()[target].rank - others()[man].rank;
  const Point from = placement_.point(man), to = placement_.point(target);
  const bool are_generals = kind == kGeneral && kind_of(others()[target].piece) == kGeneral;
  if (group.slides() ? files == 0 || ranks == 0 : are_generals && files == 0) {
    const int offset = (files == 0 ? placement_.shape().stride() : 1) * (to > from ? 1 : -1);
    int screens_wanted = kind == kCannon;
    Lanes between;
    for (Point point = from + offset; point != to; point += offset) {
      if (placement_.at(point) == kNobody) {
        between |= at(point);
      } else if (--screens_wanted < 0) {
        return {};
      }
    }
    return screens_wanted == 0 ? Attack{~between, true} : Attack{between, false};
  }
  if (std::abs(files) > 2 || std::abs(ranks) > 2 || group.slides()) return {};
  for (unsigned steps = group.steps_from(group.place_of(from)); steps != 0; steps &= steps - 1) {
    const Step step = group.step(std::countr_zero(steps));
    if (from + step.offset != to) continue;
    if (step.blocker == step.offset) return {kAllLanes, true};
    if (placement_.at(from + step.blocker) == kNobody) return {~at(from + step.blocker), true};
  }
  return {};
}

Row::Attack Row::attack_on_general(Color color, int taken) const {
  Attack all;
  for (int man = 0; man < std::ssize(others()); ++man) {
    if (placement_.color(man) == color || man == taken) continue;
    const auto [lanes, without_rover] = attack(man, color);
    all.lanes |= lanes;
    all.without_rover |= without_rover;
  }
  return all;
}

Lanes Row::rover_attacks(Point target) const {
  const Group& group = rover_.group();
  Lanes from;
  if (group.slides()) {
    for_each_target(group, target, [&](Point point) { from |= at(point); });
  } else if (group.place_of(target) >= 0) {
    any_point<true>(group, target, [&](Point point, Lanes) { return from |= at(point), false; });
  }
  return from;
}

Lanes Row::exposed(Color color) const {
  const Lanes by_others = attack_on_general(color, kNobody).lanes;
  return rover_.belongs_to(!color) ? by_others | rover_attacks(placement_.point(color)) : by_others;
}

void Row::for_each_capture(Color mover, Lanes lanes,
                           const std::function<void(const Capture&)>& visit) {
  const int count = static_cast<int>(others().size());
  std::array<Man, kMostMen> kept;
  const auto all_but = [&](int gone) {
    std::copy(others().begin() + gone + 1, others().end(),
              std::copy_n(others().begin(), gone, kept.begin()));
    return std::span<const Man>(kept).first(count - 1);
  };
  for (int victim = 2; victim < count; ++victim) {
    if (placement_.color(victim) == mover) continue;
    const Man taken = others()[victim];
    if (rover_.belongs_to(mover)) {
      // The victim stays on the board, to stand in for the rover.
      const Lanes from = lanes & rover_attacks(placement_.point(victim));
      if (from && !attack_on_general(mover, victim).without_rover) {
        visit({taken.piece, all_but(victim), rover_.piece(), from, &taken});
      }
    }
    for (int taker = 0; taker < count; ++taker) {
      if (placement_.color(taker) != mover) continue;
      const Lanes able = lanes & attack(taker, victim).lanes;
      if (!able) continue;
      placement_.with_man_at(taker, {others()[taker].piece, taken.file, taken.rank}, [&] {
        Lanes legal = able - attack_on_general(mover, victim).lanes;
        if (rover_.belongs_to(!mover)) legal -= rover_attacks(placement_.point(mover));
        if (legal) visit({taken.piece, all_but(victim), rover_.piece(), legal});
        return true;
      });
    }
  }
  if (!rover_.belongs_to(!mover)) return;
  for (int taker = 0; taker < count; ++taker) {
    if (placement_.color(taker) != mover) continue;
    const Piece piece = others()[taker].piece;
    Lanes targets, legal;
    for_each_target(placement_.group(taker), placement_.point(taker),
                    [&](Point point) { targets |= at(point); });
    (targets & lanes).for_each([&](int lane) {
      const Man moved{piece, rover_at(lane).file, rover_at(lane).rank};
      const auto is_exposed = [&] { return attack_on_general(mover, kNobody).without_rover; };
      if (!placement_.with_man_at(taker, moved, is_exposed)) legal |= only_lane(lane);
    });
    if (legal) visit({rover_.piece(), all_but(taker), piece, legal});
  }
}

}  // namespace qipan::xiangqi::endings
