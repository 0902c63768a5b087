// Makes the table of one material from those that its captures lead to, by retrograde analysis.
//
// Positions are settled level by level, a row at a time (rover.hpp): one with a move to a lost
// position is won, and one whose moves all lead to won positions is lost. That finds the mates
// (builder.cpp). Then come the positions in which one side can only go on checking (perpetual.cpp),
// and whatever leads to them, stage after stage. What is never settled is a draw.
#pragma once

#include <stdexcept>

#include "xiangqi/endings/captures.hpp"
#include "xiangqi/endings/marks.hpp"
#include "xiangqi/endings/workers.hpp"

namespace qipan::xiangqi::endings {

struct TooManyLevels : std::length_error {
  TooManyLevels() : length_error("its wins are longer than a table can tell") {}
};

class Builder {
 public:
  // About how many bytes a build needs beside the table itself.
  static Index working_bytes(const Material& material);

  // `done` grows to about twice the number of positions.
  Builder(Material material, Tablebase& smaller, int threads, Stop& stop, std::atomic<Index>& done);

  // Throws `Stopped` or `TooManyLevels`.
  std::shared_ptr<Table> build() &&;

 private:
  static constexpr Level kNoPosition = 0xFFFF;

  // The best capture of some positions of a row, kept until its level comes.
  struct Due {
    Lanes lanes;
    Outcome outcome;
    std::uint16_t offset;  // Of the row in its batch.
  };

  // All that is kept of the positions with one side to move.
  struct Side {
    std::vector<std::vector<Due>> captures;  // For each batch. The next one due is last.
    Marks open;                              // Not yet settled.
    Marks unwon;                             // Open or lost.
    Marks held;                              // A capture is not yet known to lose.
    Marks in_check;                          // Whether or not they are legal.
    Marks won;                               // To be settled at the next even level.
    Marks doubted;                           // A move has turned out to lose, so all may.
    Marks waiting;                           // To be looked at again.
    Marks cornered;                          // Every move that is not known to lose is a check.
    Marks cycle;      // The loser can be kept checking from here, as far as is known.
    Marks unreached;  // The winner may have to check for ever too.
  };

  template <class Visit>
  void for_each(Marks& marks, bool clear, Visit visit);

  void begin(std::size_t batch);
  void settle(const Row& row, Color turn, Lanes lanes, int level);
  void write(const Row& row, Color turn, Lanes lanes, int level);
  void release_captures(Outcome outcome);
  void spread(int level);
  void spread_from(int level);
  int begin_stage();
  std::span<Level> levels_in(std::size_t block);
  void finish(std::size_t block);

  void settle_perpetual_checks();
  void note_cornered(Color turn, Marks& among, bool clear);
  void withdraw(Marks Side::* set, const Row& row, Color turn, Lanes lanes);
  bool find_cycles(Color winner);
  void drop_escapes(Color winner);
  void rank_cycles(Color winner, int first_level);

  Material material_;
  const Rover rover_;
  Tablebase& smaller_;
  const Captures captures_;
  Workers workers_;
  std::atomic<Index>& done_;
  const std::size_t batches_;
  Table::Levels levels_;
  std::array<Side, 2> sides_;
  std::vector<int> stages_{1};
  std::atomic<int> last_level_ = 1;
  bool notes_changes_ = false;
};

// Calls `visit(row, number, lanes)`, where `row` is for it to show the number on.
template <class Visit>
void Builder::for_each(Marks& marks, bool clear, Visit visit) {
  const std::vector<std::size_t> batches = marks.batches();
  workers_.run(batches.size(), [&](std::size_t at) {
    Row row(rover_);
    marks.for_each_in(batches[at], clear,
                      [&](Index number, Lanes lanes) { visit(row, number, lanes); });
  });
}

}  // namespace qipan::xiangqi::endings
