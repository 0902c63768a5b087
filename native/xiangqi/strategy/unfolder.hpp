// Plays one side's moves against every reply, and so writes out a strategy.
//
// The walk is depth first. A part of the strategy from which play cannot come back is *closed*: it
// is sound whatever else is chosen. So a move into such a part is taken without asking, even if it
// is not the quickest, and that keeps a long win small.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "xiangqi/board/placement.hpp"
#include "xiangqi/mate/trail.hpp"
#include "xiangqi/strategy/strategy.hpp"

namespace qipan::xiangqi {

template <class Position>
class Unfolder {
 public:
  using Move = typename Position::Move;
  using Choose = std::function<std::optional<Move>(Position&)>;

  // With `checks_only`, only those replies are answered that check.
  Unfolder(Color holder, bool checks_only, std::size_t most_entries, Stop& stop)
      : holder_(holder), checks_only_(checks_only), most_entries_(most_entries), stop_(stop) {}

  // Nothing if a limit is reached, or if `choose` knows no move somewhere.
  std::optional<Strategy> unfold(Position start, const Choose& choose) {
    geometry_ = start.geometry();
    if (start.turn() == holder_) {
      answer(start);
    } else {
      answer_replies(start);
    }
    const Number roots = Number(strategy_.entries.size());
    GroupFinder finder(
        strategy_.answers, [&](Number entry) { return expand(entry, choose); },
        [&](std::span<const Number> group) {
          for (const Number entry : group) closed_.insert(outcome_of_[entry]);
        });
    for (Number root = 0; root < roots; ++root) finder.walk_from(root);
    return has_gap_ ? std::nullopt : std::optional(std::move(strategy_));
  }

  // Whether the strategy has this position, with either side to move.
  bool has(Key key) const { return outcomes_.contains(key) || numbers_.contains(key); }

 private:
  Stretch expand(Number number, const Choose& choose) {
    has_gap_ |= strategy_.entries.size() > most_entries_ || stop_.requested();
    if (has_gap_) return {};
    Position position = position_of(strategy_.entries[number]);
    std::optional<Move> move = move_into_closed_part(position);
    if (!move) move = choose(position);
    if (!move) return has_gap_ = true, Stretch{};
    position.play(*move);
    const auto [outcome, is_new] = outcomes_.try_emplace(position.key());
    if (is_new) outcome->second = answer_replies(position);
    outcome_of_[number] = position.key();
    Strategy::Entry& entry = strategy_.entries[number];
    entry.move = encode(position, *move);
    entry.gives_check = position.in_check();
    return entry.following = outcome->second;
  }

  std::optional<Move> move_into_closed_part(const Position& position) {
    position.legal_moves(moves_);
    for (const Move move : moves_) {
      if (closed_.contains(position.key_after(move))) return move;
    }
    return {};
  }

  Stretch answer_replies(Position& position) {
    const Number first = Number(strategy_.answers.size());
    checks_only_ ? position.checks(moves_) : position.legal_moves(moves_);
    Trail trail(position);
    for (const Move reply : moves_) {
      trail.push(reply);
      answer(position);
      trail.pop();
    }
    return {first, Number(strategy_.answers.size())};
  }

  void answer(const Position& position) {
    const auto [known, is_new] = numbers_.try_emplace(position.key(), Number(numbers_.size()));
    strategy_.answers.push_back(known->second);
    if (!is_new) return;
    const bool count_runs = geometry_ != Geometry{};
    strategy_.entries.push_back(
        {write_placement(grid_of(position), geometry_.files, count_runs, never_),
         position.in_check()});
    outcome_of_.emplace_back();
  }

  Position position_of(const Strategy::Entry& entry) {
    std::string grid(std::size_t(geometry_.files) * geometry_.ranks, '.');
    expand_placement(entry.ranks, geometry_.files, grid.data(), never_);
    return Position(grid, geometry_, holder_, never_);
  }

  const Color holder_;
  const bool checks_only_;
  const std::size_t most_entries_;
  Stop& stop_;
  Stop never_;
  Geometry geometry_;
  Strategy strategy_;
  bool has_gap_ = false;
  std::unordered_map<Key, Number> numbers_;
  // An outcome is the position after the holder's move. Entries that share one share its answers.
  std::unordered_map<Key, Stretch> outcomes_;
  std::vector<Key> outcome_of_;
  std::unordered_set<Key> closed_;
  typename Position::MoveList moves_;
};

}  // namespace qipan::xiangqi
