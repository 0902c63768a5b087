// Plays from the tables: it wins what is won, and holds a draw without checking for ever.
//
// Among moves that will do, it takes the one that adds least to a strategy. A draw is held by going
// back to the same few set-ups, since each is met by every placement of the other side's pieces.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "xiangqi/endings/table.hpp"
#include "xiangqi/mate/trail.hpp"

namespace qipan::xiangqi {

template <class Position>
class TablePlayer {
 public:
  using Move = typename Position::Move;
  using Value = endings::Value;

  // `is_listed` says whether the strategy has a position already. In a draw, `thrift` weighs a
  // move's new replies against how often its set-up has been used.
  TablePlayer(const endings::Tablebase& tables, bool draw_will_do, double thrift,
              std::function<bool(Key)> is_listed)
      : tables_(tables),
        draw_will_do_(draw_will_do),
        thrift_(thrift),
        is_listed_(std::move(is_listed)) {}

  // Nothing if the position is lost or in no table.
  std::optional<Move> move(Position& position) {
    const std::optional<Value> value = probe(position);
    if (!value || value->is_loss()) return {};
    std::vector<Option> options = holding(position);
    if (draw_will_do_) {
      for (const Option& option : options) {
        if (option.is_idle() && is_listed_(position.key_after(option.move))) return option.move;
      }
    }
    if (value->is_win()) return winning(position, *value, options);
    if (const auto move = steadiest(position, options)) return move;
    for (int checks = 1; checks <= kMostChecksInARow; ++checks) {
      if (const auto move = check_towards_rest(position, checks)) return move;
    }
    // With no way out, both sides must check for ever.
    return options.empty() ? std::nullopt : std::optional(options.front().move);
  }

 private:
  static constexpr int kMostChecksInARow = 30;

  struct Option {
    Move move;
    Value after;  // For the other side.
    bool captures, checks;

    // Whether it cannot be part of a perpetual check.
    bool is_idle() const { return captures || !checks; }
  };

  std::optional<Value> probe(const Position& position) {
    men_.clear();
    for_each_man(position, [&](Point point) {
      men_.push_back({position.at(point), position.file_of(point), position.rank_of(point)});
    });
    return tables_.probe(men_, position.turn());
  }

  template <class Visit>
  static void for_each_man(const Position& position, Visit visit) {
    if constexpr (requires { position.side(kRed); }) {
      for (auto rest = position.side(kRed) | position.side(kBlack); rest;) visit(rest.pop());
    } else {
      for (int rank = 0; rank < position.geometry().ranks; ++rank) {
        for (int file = 0; file < position.geometry().files; ++file) {
          if (const Point point = position.point_at(file, rank); position.at(point)) visit(point);
        }
      }
    }
  }

  // The moves that do not lose.
  std::vector<Option> holding(Position& position) {
    std::vector<Option> options;
    Trail trail(position);
    position.legal_moves(moves_);
    for (const Move move : moves_) {
      const bool captures = position.at(move.to);
      trail.push(move);
      const std::optional<Value> after = probe(position);
      if (after && !after->is_win())
        options.push_back({move, *after, captures, position.in_check()});
      trail.pop();
    }
    return options;
  }

  // table.hpp says why these make progress.
  std::optional<Move> winning(Position& position, Value value, std::vector<Option>& options) {
    std::erase_if(options, [](const Option& option) { return option.after.is_draw(); });
    const auto distance = [&](const Option& option) {
      if (option.captures && option.after.stage > 0) return std::tuple(1, false, 0);
      return std::tuple(option.after.stage, value.is_parry() && option.checks, option.after.plies);
    };
    if (options.empty()) return {};
    const auto least = distance(*std::ranges::min_element(options, {}, distance));
    std::erase_if(options, [&](const Option& option) { return distance(option) > least; });
    const auto growth = [&](const Option& option) { return new_replies(position, option.move); };
    return std::ranges::min_element(options, {}, growth)->move;
  }

  int new_replies(Position& position, Move move) {
    Trail trail(position);
    trail.push(move);
    position.legal_moves(moves_);
    return int(std::ranges::count_if(
        moves_, [&](Move reply) { return !is_listed_(position.key_after(reply)); }));
  }

  // A capture, or else the move to a set-up that is much used and brings few new positions.
  std::optional<Move> steadiest(Position& position, const std::vector<Option>& options) {
    Key setup = 0;
    for_each_man(position, [&](Point point) {
      const Piece piece = position.at(point);
      if (color_of(piece) == position.turn()) setup ^= zobrist(piece, point);
    });
    const auto uses_after = [&](Move move) -> int& {
      const Piece piece = position.at(move.from);
      return uses_of_setup_[setup ^ zobrist(piece, move.from) ^ zobrist(piece, move.to)];
    };
    std::optional<Move> best;
    std::pair<bool, double> most;
    for (const Option& option : options) {
      if (!option.is_idle()) continue;
      const std::pair liking(option.captures, std::log(uses_after(option.move) + 1) -
                                                  thrift_ * new_replies(position, option.move));
      if (!best || liking > most) best = option.move, most = liking;
    }
    if (best) ++uses_after(*best);
    return best;
  }

  // A check after which, whatever the replies, at most `checks` in all are needed.
  std::optional<Move> check_towards_rest(Position& position, int checks) {
    if (checks <= needs_more_checks_[position.key()]) return {};
    for (const Option& option : holding(position)) {
      Trail trail(position);
      trail.push(option.move);
      typename Position::MoveList replies;
      position.legal_moves(replies);
      const auto rests = [&](Move reply) { return rests_after(position, reply, checks - 1); };
      if (std::ranges::all_of(replies, rests)) return option.move;
    }
    needs_more_checks_[position.key()] = checks;
    return {};
  }

  bool rests_after(Position& position, Move reply, int checks) {
    if (position.at(reply.to)) return true;
    Trail trail(position);
    trail.push(reply);
    return probe(position).value_or(Value{}).is_win() ||
           std::ranges::any_of(holding(position), &Option::is_idle) ||
           check_towards_rest(position, checks);
  }

  const endings::Tablebase& tables_;
  const bool draw_will_do_;
  const double thrift_;
  const std::function<bool(Key)> is_listed_;
  std::unordered_map<Key, int> uses_of_setup_, needs_more_checks_;
  std::vector<endings::Man> men_;
  typename Position::MoveList moves_;
};

}  // namespace qipan::xiangqi
