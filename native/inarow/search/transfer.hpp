// Three in a row on a full rectangle, by dynamic programming over pairs of rows.
//
// A row is a mask of kept stones without three together. For each pair of rows the table holds the
// most stones that the rows above the pair can keep. To move on from (old, middle) to (middle,
// new), the old row is exchanged for the new one a cell at a time. That walk is the same for every
// middle row, so 64 of them go through it together, one in each byte of a vector. A pair and its
// mirror image share an entry.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/pages.hpp"

namespace qipan::inarow {

class Transfer {
 public:
  using Row = std::uint32_t;
  static constexpr int kLanes = 64;
  static constexpr int kWidest = 22;

  struct alignas(kLanes) Lanes {
    std::array<std::uint8_t, kLanes> of;
  };

  // The two middle rows of a best board. `total` is their stones and the table's values on both
  // sides, and `above` is the value on the upper side.
  struct Meeting {
    int total = -1;
    Row upper = 0, lower = 0;
    int above = 0;
  };

  explicit Transfer(int width);

  // The middle rows, which come in blocks of kLanes. The last block is filled with empty rows.
  const std::vector<Row>& middle_rows() const { return rows_by_slot_[0]; }

  // Adds a row to one block of the table, and `shift` to its values, which must stay in a byte.
  // Returns each middle row's value when the new row is empty. Blocks may run on several threads.
  Lanes advance(int block, int shift);
  // To be called once every block has advanced.
  void finish_row() { turned_ = !turned_; }

  // Joins the table to its own image turned upside down, with one more row below if `longer`, and
  // finds the best board whose lower middle row is in `block`.
  Meeting meet(int block, bool longer) const;

 private:
  using Tile = std::array<Lanes, kLanes>;
  class Exchange;

  Tile& tile(int mirrored, int block, int other_block) const;
  Exchange exchange(int block) const;
  void check(int block) const;

  int width_;
  std::vector<Row> rows_;  // every row, rising
  // The rows no greater than their mirror images, and then those images; and their places in rows_.
  std::array<std::vector<Row>, 2> rows_by_slot_;
  std::array<std::vector<int>, 2> rank_by_slot_;
  int blocks_;
  bool turned_ = false;
  Pages<Tile> tiles_{0};
};

}  // namespace qipan::inarow
