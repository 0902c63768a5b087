#include "xiangqi/endings/placement.hpp"

#include <algorithm>
#include <cassert>

namespace qipan::xiangqi::endings {

Placement::Placement(const Material& material)
    : material_(material), cells_(material.shape().size(), kEdge), frame_start_(material.size()) {
  const Shape& shape = material.shape();
  for (int rank = 0; rank < shape.ranks; ++rank) {
    std::fill_n(cells_.begin() + shape.point(0, rank), shape.files, kNobody);
  }
  for (const Material::Digit& digit : material.digits()) {
    std::fill_n(groups_.begin() + digit.first_man, digit.group.count(), &digit.group);
  }
}

// Neighbouring indices share their higher digits, whose men then stay where they are.
bool Placement::show(Index index) {
  assert(index < material_.size());
  const std::vector<Material::Digit>& digits = material_.digits();
  const int count = static_cast<int>(digits.size()), framed = material_.frame_digits();
  int d = count - 1;
  if (index - frame_start_ >= material_.frame_weight()) {
    lift_from(0);
    const Index number = index / material_.frame_weight();
    frame_start_ = number * material_.frame_weight();
    frame_code_ = material_.frame_code(number);
    for (d = 0; d < framed; ++d) set_digit(d, frame_code_ / digits[d].weight % digits[d].size);
    shown_[d].above = frame_start_;
  } else if (framed < count) {
    while (index - shown_[d].above >= digits[d].weight * digits[d].size) --d;
    lift_from(digits[d].first_man);
  } else {
    d = count;
  }
  for (; d < count; ++d) {
    const Material::Digit& digit = digits[d];
    const Index rest = index - shown_[d].above;
    set_digit(d, d + 1 == count ? rest : rest / digit.weight);
    shown_[d + 1].above = shown_[d].above + shown_[d].code * digit.weight;
    if (!material_.is_folded()) continue;
    shown_[d].mirrored_sum = (d > 0 ? shown_[d - 1].mirrored_sum : 0) +
                             digit.group.mirrored_code_of(&places_[digit.first_man]) * digit.weight;
  }
  index_ = index;
  for (; standing_ < material_.men(); ++standing_) {
    if (cells_[points_[standing_]] != kNobody) return false;
    cells_[points_[standing_]] = static_cast<signed char>(standing_);
  }
  assert(material_.index_of(std::span(men_).first(standing_), false) == index);
  return true;
}

void Placement::set_digit(int d, Index code) {
  const Group& group = material_.digits()[d].group;
  const int first = material_.digits()[d].first_man;
  shown_[d].code = code;
  group.decode(code, &places_[first]);
  for (int man = first; man < first + group.count(); ++man) {
    men_[man] = group.man_at(places_[man]);
    points_[man] = group.point_at(places_[man]);
  }
}

void Placement::lift_from(int man) {
  while (standing_ > man) cells_[points_[--standing_]] = kNobody;
}

}  // namespace qipan::xiangqi::endings
