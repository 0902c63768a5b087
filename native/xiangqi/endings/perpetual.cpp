// Wins by the ban on perpetual check.
//
// The winner needs a play in which the loser at last does nothing but check, while he himself does
// not. That is a parity game with three priorities, and is solved by three nested fixed points:
// 1. Of the open positions, take those in which the loser has only checks left, and those in which
//    the winner, in check, can move to one of them.
// 2. Drop those from which the loser can leave the set, or the winner must, until none is left.
// 3. Drop those from which the winner cannot force his way to a move that is no check, since mutual
//    perpetual check is a draw. If there were any, go back to 2.
// The rest are won, and so is what leads to them. That may leave the loser with only checks
// elsewhere, so it all begins again.
#include "xiangqi/endings/builder.hpp"

namespace qipan::xiangqi::endings {

void Builder::settle_perpetual_checks() {
  for (Side& side : sides_) {
    for (Marks* marks : {&side.waiting, &side.cornered, &side.cycle, &side.unreached}) {
      *marks = Marks(rover_.rows(), true);
    }
  }
  for (const Color turn : {kRed, kBlack}) note_cornered(turn, sides_[turn].open, false);
  notes_changes_ = true;
  // A side that gains nothing in one round gains nothing in the next.
  std::array<bool, 2> gains{true, true};
  while (true) {
    const int first = begin_stage();
    for (const Color winner : {kRed, kBlack}) {
      gains[winner] = gains[winner] && find_cycles(winner);
      if (gains[winner]) rank_cycles(winner, first + 1);
    }
    if (!gains[kRed] && !gains[kBlack]) return;
    spread_from(begin_stage() + 1);
    for (const Color turn : {kRed, kBlack}) note_cornered(turn, sides_[turn].waiting, true);
  }
}

void Builder::note_cornered(Color turn, Marks& among, bool clear) {
  Side &own = sides_[turn], &other = sides_[!turn];
  const auto is_idle = [&](Index next) { return other.open[next] - other.in_check[next]; };
  for_each(among, clear, [&](Row& row, Index number, Lanes lanes) {
    lanes &= own.open[number] - own.held[number];
    if (!lanes) return;
    row.show(number);
    own.cornered.add(number, row.without_move_to(is_idle, turn, lanes));
  });
}

// Leaves the set in `cycle`, and says whether it has anything.
bool Builder::find_cycles(Color winner) {
  Side &won = sides_[winner], &lost = sides_[!winner];
  for_each(lost.cornered, false, [&](Row& row, Index number, Lanes lanes) {
    lost.cornered.remove(number, ~lost.open[number]);
    if (!(lanes &= lost.open[number])) return;
    lost.cycle.add(number, lanes);
    lost.waiting.add(number, lanes);
    row.show(number);
    row.for_each_predecessor(winner, lanes, [&](Index before, Lanes origins) {
      won.cycle.add(before, origins & won.open[before] & won.in_check[before]);
    });
  });
  do {
    drop_escapes(winner);
    rank_cycles(winner, 0);
    for_each(lost.unreached, true,
             [&](Row&, Index number, Lanes lanes) { lost.waiting.add(number, lanes); });
    for_each(won.unreached, true,
             [&](Row&, Index number, Lanes lanes) { won.cycle.remove(number, lanes); });
  } while (!lost.waiting.batches().empty());
  return !won.cycle.batches().empty();
}

// Takes positions out of one of a side's sets. Those of the other side's that lead to them wait.
void Builder::withdraw(Marks Side::* set, const Row& row, Color turn, Lanes lanes) {
  if (!lanes) return;
  (sides_[turn].*set).remove(row.number(), lanes);
  Side& other = sides_[!turn];
  row.for_each_predecessor(!turn, lanes, [&](Index before, Lanes origins) {
    other.waiting.add(before, origins & (other.*set)[before]);
  });
}

// Step 2, beginning with the loser's positions that wait.
void Builder::drop_escapes(Color winner) {
  Side &won = sides_[winner], &lost = sides_[!winner];
  const auto escapes = [&](Index next) { return won.unwon[next] - won.cycle[next]; };
  const auto stays = [&](Index next) { return lost.cycle[next]; };
  while (!lost.waiting.batches().empty()) {
    for_each(lost.waiting, true, [&](Row& row, Index number, Lanes lanes) {
      row.show(number);
      withdraw(&Side::cycle, row, !winner, lanes - row.without_move_to(escapes, !winner, lanes));
    });
    for_each(won.waiting, true, [&](Row& row, Index number, Lanes lanes) {
      row.show(number);
      withdraw(&Side::cycle, row, winner, row.without_move_to(stays, winner, lanes));
    });
  }
}

// Step 3, which leaves what it would drop in `unreached`. Given a level, it moves the set into the
// table instead, in the order in which the positions are reached.
void Builder::rank_cycles(Color winner, int first_level) {
  Side &won = sides_[winner], &lost = sides_[!winner];
  const auto parries = [&](Index next) { return lost.cycle[next] - lost.in_check[next]; };
  for_each(lost.cycle, false,
           [&](Row&, Index number, Lanes lanes) { lost.unreached.add(number, lanes); });
  for_each(won.cycle, false, [&](Row& row, Index number, Lanes lanes) {
    won.unreached.add(number, lanes);
    row.show(number);
    won.waiting.add(number, lanes - row.without_move_to(parries, winner, lanes));
  });
  const auto reach = [&](const Row& row, Color turn, Lanes lanes, int level) {
    withdraw(&Side::unreached, row, turn, lanes);
    if (first_level == 0 || !lanes) return;
    settle(row, turn, lanes, level);
    sides_[turn].cycle.remove(row.number(), lanes);
  };
  const auto is_unreached = [&](Index next) { return won.unreached[next]; };
  for (int level = first_level; !won.waiting.batches().empty(); level += 2) {
    for_each(won.waiting, true, [&](Row& row, Index number, Lanes lanes) {
      row.show(number);
      reach(row, winner, lanes, level);
    });
    for_each(lost.waiting, true, [&](Row& row, Index number, Lanes lanes) {
      row.show(number);
      reach(row, !winner, row.without_move_to(is_unreached, !winner, lanes), level + 1);
    });
  }
}

}  // namespace qipan::xiangqi::endings
