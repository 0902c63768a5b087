// A board that shows one index of a material at a time, and finds the indices a move away.
#pragma once

#include "xiangqi/endings/material.hpp"

namespace qipan::xiangqi::endings {

class Placement {
 public:
  // Any other cell holds the number of a man. A general's is that of its colour.
  static constexpr signed char kNobody = -1, kEdge = -2;

  explicit Placement(const Material& material);

  // False if the index is no position, because two pieces share a point.
  bool show(Index index);

  const Shape& shape() const { return material_.shape(); }
  std::span<const Man> men() const { return std::span(men_).first(material_.men()); }
  Color color(int man) const { return color_of(men_[man].piece); }
  const Group& group(int man) const { return *groups_[man]; }
  Point point(int man) const { return points_[man]; }
  int at(Point point) const { return cells_[point]; }

  // Calls `look()` while the man stands at `to`, in place of whoever was there.
  template <class Look>
  auto with_man_at(int man, Man to, Look look) {
    const Point from = points_[man], end = shape().point(to.file, to.rank);
    const signed char covered = cells_[end];
    const auto exchange = [&](Point there, signed char at_from, signed char at_end) {
      std::swap(men_[man], to);
      points_[man] = there;
      cells_[from] = at_from;
      cells_[end] = at_end;
    };
    exchange(end, kNobody, static_cast<signed char>(man));
    const auto seen = look();
    exchange(from, static_cast<signed char>(man), covered);
    return seen;
  }

  // Whether `walk(man, offer)` holds for one of the mover's men. `offer(point, accept)` calls
  // `accept(index, is_mirrored)` for the position with that man on that empty point. Backwards it
  // may do so twice, since this index may also stand for its mirror image.
  template <bool kBackwards, class Walk>
  bool any_man(Color mover, Walk walk) const;

 private:
  struct Shown {
    Index above = 0;  // What the higher digits add to the index.
    Index code = 0;
    Index mirrored_sum = 0;  // Of this digit and the higher ones, the frame aside.
  };

  void set_digit(int d, Index code);
  void lift_from(int man);

  const Material& material_;
  std::vector<signed char> cells_;
  std::array<Shown, kPieceCodes> shown_{};
  std::array<Man, kMostMen> men_{};
  std::array<Point, kMostMen> points_{};
  std::array<int, kMostMen> places_{};
  std::array<const Group*, kMostMen> groups_{};
  int standing_ = 0;  // The men in `cells_`.
  Index index_ = 0, frame_code_ = 0, frame_start_;
};

template <bool kBackwards, class Walk>
bool Placement::any_man(Color mover, Walk walk) const {
  const std::vector<Material::Digit>& digits = material_.digits();
  const int count = static_cast<int>(digits.size());
  const Index frame_weight = material_.frame_weight();
  const Index rest = index_ - frame_start_, mirrored_rest = shown_[count - 1].mirrored_sum;
  const bool stands_for_two = material_.frame(frame_code_).image < 0;
  for (int d = count; d-- > 0;) {
    const Group& group = digits[d].group;
    if (color_of(group.piece()) != mover) continue;
    const int first = digits[d].first_man;
    const bool in_frame = d < material_.frame_digits();
    const Index weight = digits[d].weight;
    const Index others = (in_frame ? frame_code_ : index_) - shown_[d].code * weight;
    for (int i = 0; i < group.count(); ++i) {
      const auto offer = [&](Point to, auto accept) {
        const Index sum =
            others + group.code_after(&places_[first], i, group.place_of(to)) * weight;
        if (!in_frame) return accept(sum, false);
        const auto [own, image] = material_.frame(sum);
        if (own >= 0 && accept(own * frame_weight + rest, false)) return true;
        const bool takes_image = kBackwards ? stands_for_two && image >= 0 : own < 0;
        return takes_image && accept(image * frame_weight + mirrored_rest, true);
      };
      if (walk(first + i, offer)) return true;
    }
  }
  return false;
}

}  // namespace qipan::xiangqi::endings
