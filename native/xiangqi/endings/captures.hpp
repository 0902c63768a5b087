// Looks up what the captures of a row lead to, in the smaller tables.
#pragma once

#include <utility>

#include "xiangqi/endings/row.hpp"
#include "xiangqi/endings/table.hpp"

namespace qipan::xiangqi::endings {

// What a capture gives the side that makes it: a mate, as the level at which it wins or loses,
// or...
using Outcome = int;
inline constexpr Outcome kDraws = 0, kWinsByRule = -1, kLosesByRule = -2;

class Captures {
 public:
  Captures(const Material& material, const Tablebase& smaller) {
    for (const Material::Digit& digit : material.digits()) {
      const Piece piece = digit.group.piece();
      if (kind_of(piece) != kGeneral) after_losing_[piece] = &smaller.after_losing(material, piece);
    }
  }

  // Calls `visit(outcome, lanes)`, so that each position with a capture is told its best one.
  template <class Visit>
  void for_each_best(Row& row, Color mover, Lanes lanes, Visit visit) {
    row.for_each_capture(mover, lanes,
                         [&](const Row::Capture& capture) { note(row, mover, capture); });
    std::ranges::sort(met_, {}, rank_of);
    for (const Outcome outcome : met_) {
      const Lanes best = lanes & std::exchange(lanes_by_outcome_[outcome - kLosesByRule], {});
      lanes -= best;
      if (best) visit(outcome, best);
    }
    met_.clear();
  }

 private:
  // The best comes first.
  static int rank_of(Outcome outcome) {
    constexpr int kFar = 1 << 20;
    if (outcome <= kDraws) return outcome == kWinsByRule ? -1 : outcome == kLosesByRule;
    return outcome % 2 == 0 ? outcome - kFar : kFar - outcome;
  }

  void note(const Row& row, Color mover, const Row::Capture& capture) {
    const Tablebase::View& view = *after_losing_[capture.victim];
    const Table& table = *view.table;
    const Color turn = view.exchanged ? mover : !mover;
    const Series series(table.material(), capture.men, capture.last, view.exchanged);
    const auto note_at = [&](const Man& last, Lanes lanes) {
      const Level level = table.level(turn, series[last]);
      const Outcome by_rule = level % 2 ? kWinsByRule : kLosesByRule;
      add(level == 0 ? kDraws : table.is_by_rule(level) ? by_rule : level + 1, lanes);
    };
    if (capture.fixed) return note_at(*capture.fixed, capture.lanes);
    capture.lanes.for_each([&](int lane) { note_at(row.rover_at(lane), only_lane(lane)); });
  }

  void add(Outcome outcome, Lanes lanes) {
    const std::size_t slot = outcome - kLosesByRule;
    if (slot >= lanes_by_outcome_.size()) lanes_by_outcome_.resize(2 * slot + 64);
    if (!lanes_by_outcome_[slot]) met_.push_back(outcome);
    lanes_by_outcome_[slot] |= lanes;
  }

  std::array<const Tablebase::View*, kPieceCodes> after_losing_{};
  std::vector<Lanes> lanes_by_outcome_;
  std::vector<Outcome> met_;
};

}  // namespace qipan::xiangqi::endings
