// The builder takes one man, the rover, on all of its points at once.
//
// A *row* is the positions that differ only in where the rover stands, and a set of them is two
// words. Another man's move leads from row to row, and only bars the lanes in which the rover is in
// its way. The rover's own moves stay in the row, as shifts. So a row costs little more than a
// single position would.
//
// Lanes number the points of the box around the rover's domain, rank by rank. On a large board the
// box is cut into *tiles* of `kLanes` points, with a row for each.
#pragma once

#include "xiangqi/endings/lanes.hpp"
#include "xiangqi/endings/material.hpp"

namespace qipan::xiangqi::endings {

class Rover {
 public:
  // Picks the man that fills its rows best. Two bare generals have none, and rows of one lane.
  explicit Rover(const Material& material);
  Rover(Material&&) = delete;

  bool exists() const { return group_ != nullptr; }
  const Group& group() const { return *group_; }
  Piece piece() const { return group_ ? group_->piece() : kEmpty; }
  bool belongs_to(Color color) const { return group_ && color_of(piece()) == color; }

  // The other men. If it has like pieces, each position lies in as many rows as there are of them.
  const Material& others() const { return others_; }
  Index rows() const { return others_.size() * tiles(); }

  int tiles() const { return static_cast<int>(domain_.size()); }
  Lanes domain(int tile) const { return domain_[tile]; }
  // These lanes count on through the tiles. A point outside the box has a negative one.
  int lane_of(Point point) const { return lanes_[point]; }
  const Man& man_at(int lane) const { return men_[lane]; }

  // The rest is for a single tile.
  Lanes mirrored(Lanes lanes) const;
  // From where a quiet move leads to one of `ends`.
  Lanes origins(Lanes ends, Lanes vacant) const;

 private:
  struct Box {
    int file = 0, rank = 0, files = 1, ranks = 1;
    int tiles() const { return (files * ranks + kLanes - 1) / kLanes; }
  };
  struct Shift {
    Lanes from;
    int offset, blocker, longest;
  };

  static Box box_of(const Group* group);
  static const Group* choose(const Material& material);
  void list_shifts(const Shape& shape);

  const Group* group_;
  Box box_;
  Material others_;
  std::vector<Lanes> domain_, files_;
  std::vector<int> lanes_;
  std::vector<Man> men_;
  std::vector<Shift> shifts_;
};

}  // namespace qipan::xiangqi::endings
