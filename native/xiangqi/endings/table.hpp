// Finished tables, and the probe. Another kernel that includes this needs group.cpp, material.cpp
// and table.cpp.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <unordered_map>

#include "xiangqi/endings/material.hpp"

namespace qipan::xiangqi::endings {

// What best play gives the side to move, if one who alone checks for ever loses.
//
// Stage 0 is a mate in `plies`. In a higher stage the loser could hold out by checking for ever:
// - in an odd one, `plies` lead to a lower stage or past a capture;
// - in an even one, each move of the loser checks, captures or leads to a lower stage, and within
//   `plies` the winner makes a move that is no check.
// So the winner always has a move, and the loser has only moves, that capture or lower the pair
// (stage, plies). The one exception is `is_parry`.
struct Value {
  int stage = 0;
  int plies = -1;

  bool is_draw() const { return plies < 0; }
  bool is_win() const { return plies % 2 == 1; }
  bool is_loss() const { return plies % 2 == 0; }
  // The winner is in check, and must answer without a check, to a loss in this same stage.
  bool is_parry() const { return stage > 0 && stage % 2 == 0 && plies == 1; }
};

// Numbers the values that occur in one table, in their order. 0 is a draw, and odd levels lose.
using Level = std::uint16_t;

inline constexpr Index kBlockSize = 1 << 15;

// The levels of one material. Red's blocks come first, and then as many with Black to move.
class Table {
 public:
  using Levels = std::unique_ptr<Level[]>;
  // Fills in a block. It may be called from several threads at once, and may throw.
  using Loader = std::function<void(std::size_t block, std::span<Level> levels)>;

  // `stages` has the level at which each begins. `levels` has all of Red's, then all of Black's.
  Table(Material material, std::vector<int> stages, Levels levels);
  Table(Material material, std::vector<int> stages, Loader loader);
  ~Table() { unload(); }

  static std::size_t blocks_a_side(const Material& material) {
    return (material.size() + kBlockSize - 1) / kBlockSize;
  }

  const Material& material() const { return material_; }
  const std::vector<int>& stages() const { return stages_; }
  std::size_t blocks() const { return blocks_.size(); }
  std::span<const Level> block(std::size_t number) const;
  Level level(Color turn, Index index) const {
    const std::size_t number = turn * blocks() / 2 + index / kBlockSize;
    const Level* levels = blocks_[number].load(std::memory_order_acquire);
    // Under UBSan, GCC 12 gets this wrong as a subscript of a conditional expression.
    if (!levels) levels = block(number).data();
    return levels[index % kBlockSize];
  }
  bool is_by_rule(Level level) const { return stages_.size() > 1 && level >= stages_[1]; }
  Value value(Color turn, Index index) const;

  std::size_t loaded_bytes() const { return loaded_ * kBlockSize * sizeof(Level); }
  // Frees what the loader has filled in. No other thread may be probing.
  void unload();

 private:
  Material material_;
  std::vector<int> stages_;
  Levels levels_;
  Loader loader_;
  mutable std::vector<std::atomic<const Level*>> blocks_;
  mutable std::atomic<std::size_t> loaded_ = 0;
};

// The tables of one shape of board. Any number of threads may probe, while none adds or trims.
class Tablebase {
 public:
  struct View {
    std::shared_ptr<Table> table;
    bool exchanged;
  };

  // The table also serves with the colours exchanged, if the river is in the middle.
  void add(std::shared_ptr<Table> table);

  // The table for all that is left of a material when it loses such a piece. Throws without one.
  const View& after_losing(const Material& material, Piece piece) const;
  // Nothing if no table has the position, which must be legal. The men may be in any order.
  std::optional<Value> probe(std::span<const Man> men, Color turn) const;

  // Frees the blocks that were read from files, if they fill more than `bytes`.
  void trim(std::size_t bytes);

 private:
  std::unordered_map<Signature, std::vector<View>> tables_;
};

}  // namespace qipan::xiangqi::endings
