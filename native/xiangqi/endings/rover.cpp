#include "xiangqi/endings/rover.hpp"

#include <cstdlib>

namespace qipan::xiangqi::endings {
namespace {

// The lanes that lie `offset` before those given.
inline Lanes before(Lanes lanes, int offset) {
  return offset > 0 ? lanes >> offset : lanes << -offset;
}

}  // namespace

Rover::Box Rover::box_of(const Group* group) {
  if (!group) return {};
  const Man first = group->man_at(0), last = group->man_at(group->places() - 1);
  int left = first.file, right = first.file;
  for (int place = 0; place < group->places(); ++place) {
    left = std::min(left, group->man_at(place).file);
    right = std::max(right, group->man_at(place).file);
  }
  return {left, first.rank, right - left + 1, last.rank - first.rank + 1};
}

const Group* Rover::choose(const Material& material) {
  const Group* best = nullptr;
  double best_filling = 0;
  for (const Material::Digit& digit : material.digits()) {
    const Group& group = digit.group;
    const double filling = double(group.places()) / group.count() / box_of(&group).tiles();
    if (kind_of(group.piece()) == kGeneral || filling < best_filling) continue;
    best = &group;
    best_filling = filling;
  }
  return best;
}

// A mirror image may lie in another tile, so tiled rows are not folded.
Rover::Rover(const Material& material)
    : group_(choose(material)),
      box_(box_of(group_)),
      others_(material.without(piece(), box_.tiles() == 1)),
      domain_(box_.tiles()),
      lanes_(material.shape().size(), -1) {
  if (!group_) {
    domain_[0] = only_lane(0);
    return;
  }
  for (int lane = 0; lane < box_.files * box_.ranks; ++lane) {
    men_.push_back({piece(), box_.file + lane % box_.files, box_.rank + lane / box_.files});
    const Point point = material.shape().point(men_[lane].file, men_[lane].rank);
    lanes_[point] = lane;
    if (group_->place_of(point) >= 0) domain_[lane / kLanes] |= only_lane(lane % kLanes);
  }
  if (tiles() > 1) return;
  files_.resize(box_.files);
  for (int lane = 0; lane < std::ssize(men_); ++lane) files_[lane % box_.files] |= only_lane(lane);
  list_shifts(material.shape());
}

void Rover::list_shifts(const Shape& shape) {
  for (int number = 0; number < group_->steps(); ++number) {
    const Step step = group_->step(number);
    Shift shift{};
    for (int place = 0; place < group_->places(); ++place) {
      if ((group_->steps_from(place) >> number & 1) == 0) continue;
      const Point from = group_->point_at(place);
      shift.from |= only_lane(lanes_[from]);
      shift.offset = lanes_[from + step.offset] - lanes_[from];
      shift.blocker = lanes_[from + step.blocker] - lanes_[from];
    }
    shift.longest = (std::abs(step.offset) == shape.stride() ? box_.ranks : box_.files) - 1;
    if (shift.from) shifts_.push_back(shift);
  }
}

Lanes Rover::mirrored(Lanes lanes) const {
  if (box_.files == 1) return lanes;
  Lanes image = box_.files % 2 ? lanes & files_[box_.files / 2] : Lanes{};
  for (int file = 0, by = box_.files - 1; by > 0; ++file, by -= 2) {
    image |= (lanes & files_[file]) << by | (lanes >> by & files_[file]);
  }
  return image;
}

Lanes Rover::origins(Lanes ends, Lanes vacant) const {
  Lanes all;
  for (const auto& [from, offset, blocker, longest] : shifts_) {
    Lanes passable = from & vacant, found = passable & before(ends, offset);
    if (blocker != offset) found &= before(vacant, blocker);
    // Kogge and Stone's fill, which doubles the length of a slide each time.
    for (int length = 1; group_->slides() && length < longest; length *= 2) {
      found |= passable & before(found, length * offset);
      passable &= before(passable, length * offset);
    }
    all |= found;
  }
  return all;
}

}  // namespace qipan::xiangqi::endings
