#include "xiangqi/endings/material.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace qipan::xiangqi::endings {
namespace {

constexpr double kMostFrames = 1 << 15, kMostIndices = 0x1p50;

}  // namespace

Material::Material(const Shape& shape, std::vector<Group> groups, int most_frame_digits,
                   bool may_fold)
    : shape_(shape), is_folded_(may_fold && (shape.files - shape.palace_width) % 2 == 0) {
  double indices = 1;
  for (Group& group : groups) {
    const double arrangements = group.arrangements();
    indices *= arrangements;
    if (indices > kMostIndices || indices < 1 || men_ + group.count() > kMostMen) {
      throw std::invalid_argument("these pieces cannot have a table");
    }
    frame_digits_ += indices <= kMostFrames && frame_digits_ < most_frame_digits;
    is_folded_ &= group.is_symmetric();
    signature_ += group.count() * signature_of(group.piece());
    digit_of_[group.piece()] = static_cast<int>(digits_.size());
    const int first_man = std::exchange(men_, men_ + group.count());
    digits_.push_back({std::move(group), first_man, static_cast<Index>(arrangements + 0.5)});
  }
  Index codes = 1;
  for (int d = static_cast<int>(digits_.size()); d-- > 0;) {
    Index& weight = d < frame_digits_ ? codes : frame_weight_;
    digits_[d].weight = std::exchange(weight, weight * digits_[d].size);
  }
  list_frames(codes);
}

Material Material::without(Piece piece, bool may_fold) const {
  std::vector<Group> groups;
  int framed = 0;
  for (const Digit& digit : digits_) {
    const bool loses_one = digit.group.piece() == piece;
    if (loses_one && digit.group.count() == 1) continue;
    groups.push_back(loses_one ? digit.group.one_fewer() : digit.group);
    framed += &digit - digits_.data() < frame_digits_;
  }
  return {shape_, std::move(groups), framed, may_fold && is_folded_};
}

void Material::list_frames(Index codes) {
  frames_.resize(codes);
  for (Index code = 0; code < codes; ++code) {
    std::array<Point, kMostMen> points;
    std::array<int, kMostInGroup> places;
    auto end = points.begin();
    Index image = 0;
    bool collide = false;
    for (const Digit& digit : std::span(digits_).first(frame_digits_)) {
      digit.group.decode(code / digit.weight % digit.size, places.data());
      if (is_folded_) image += digit.group.mirrored_code_of(places.data()) * digit.weight;
      for (int i = 0; i < digit.group.count(); ++i, ++end) {
        *end = digit.group.point_at(places[i]);
        collide |= std::find(points.begin(), end, *end) != end;
      }
    }
    if (collide || (is_folded_ && image < code)) continue;
    frames_[code].own = static_cast<int>(frame_codes_.size());
    if (is_folded_) frames_[image].image = frames_[code].own;
    frame_codes_.push_back(code);
  }
}

std::optional<Index> Material::index_of(std::span<const Man> men, bool exchanged) const {
  const Series series(*this, men.first(men.size() - 1), men.back().piece, exchanged);
  return series.has(men.back()) ? std::optional(series[men.back()]) : std::nullopt;
}

Series::Series(const Material& material, std::span<const Man> men, Piece piece, bool exchanged)
    : material_(material), group_(material.digit_of(piece ^ 8 * exchanged).group) {
  const Shape& shape = material.shape();
  corner_ = shape.point(0, exchanged ? shape.ranks - 1 : 0);
  rank_step_ = exchanged ? -shape.stride() : shape.stride();
  std::array<int, kMostMen> places;
  std::array<std::uint8_t, kPieceCodes> seen{};
  for (const Man& man : men) {
    const Material::Digit& digit = material.digit_of(man.piece ^ 8 * exchanged);
    const int place = digit.group.place_of(corner_ + man.file + man.rank * rank_step_);
    if (place < 0) return;
    Group::insert(&places[digit.first_man], seen[man.piece]++, place);
  }
  is_whole_ = true;

  const Material::Digit& last = material.digit_of(group_.piece());
  const auto digits = std::span(material.digits());
  const auto sum_of = [&](std::span<const Material::Digit> some, bool mirrored) {
    Index sum = 0;
    for (const Material::Digit& digit : some) {
      if (&digit == &last) continue;
      const int* own = &places[digit.first_man];
      sum +=
          (mirrored ? digit.group.mirrored_code_of(own) : digit.group.code_of(own)) * digit.weight;
    }
    return sum;
  };
  const auto below = digits.subspan(material.frame_digits());
  bool mirrored = false;
  weight_ = last.weight;
  in_frame_ = &last - digits.data() < material.frame_digits();
  sum_ = sum_of(digits.first(material.frame_digits()), false);
  if (in_frame_) {
    rest_ = sum_of(below, false);
    if (material.is_folded()) mirrored_rest_ = sum_of(below, true);
  } else {
    const auto [own, image] = material.frame(sum_);
    mirrored = own < 0;
    sum_ = (mirrored ? image : own) * material.frame_weight() + sum_of(below, mirrored);
  }
  if (mirrored) corner_ += shape.files - 1, file_step_ = -1;
  for (int i = 0; i + 1 < group_.count(); ++i) {
    const int place = places[last.first_man + i];
    Group::insert(places_.data(), i, mirrored ? group_.image_of(place) : place);
  }
}

}  // namespace qipan::xiangqi::endings
