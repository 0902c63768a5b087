// Looks positions up in the tables, and counts the work that goes into endings that have none yet.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "xiangqi/endings/table.hpp"
#include "xiangqi/rules/codes.hpp"
#include "xiangqi/rules/standard_position.hpp"

namespace qipan::xiangqi {

class KnownEndings {
 public:
  // How often an ending was met, and one position of it: a letter or a dot for each point,
  // and then `w` or `b` for the turn.
  using Wish = std::pair<std::uint64_t, std::string>;

  explicit KnownEndings(const endings::Tablebase& tables) : tables_(tables) {}

  // A large board has tables for so few pieces that they are consulted only before a search.
  template <class Position>
  std::optional<endings::Value> probe(const Position&) {
    return {};
  }

  std::optional<endings::Value> probe(const StandardPosition& position) {
    const Bitboard occupied = position.side(kRed) | position.side(kBlack);
    if (occupied.count() > kMostMen) return {};
    std::array<endings::Man, kMostMen> men;
    std::size_t count = 0;
    endings::Signature pieces = 0;
    for (Bitboard rest = occupied; rest;) {
      const Point point = rest.pop();
      men[count++] = {position.at(point), position.file_of(point), position.rank_of(point)};
      pieces += endings::signature_of(position.at(point));
    }
    const auto value = tables_.probe({men.data(), count}, position.turn());
    if (!value) wish_for(position, pieces);
    return value;
  }

  // The endings that were met most often.
  std::vector<Wish> wishes(std::size_t most) const {
    std::vector<Wish> all;
    for (const auto& [key, wish] : wishes_) all.push_back(wish);
    std::ranges::sort(all, std::greater());
    all.resize(std::min(most, all.size()));
    return all;
  }
  void forget_wish(const std::string& grid) {
    std::erase_if(wishes_, [&](const auto& entry) { return entry.second.second == grid; });
  }

 private:
  static constexpr int kMostMen = 14;

  // A soldier that has come further needs a smaller table, so its rank tells endings apart.
  void wish_for(const StandardPosition& position, endings::Signature pieces) {
    std::uint64_t key = pieces;
    for (const Color color : {kRed, kBlack}) {
      int rear = 0;
      for (Bitboard rest = position.pieces(color, kSoldier); rest;) {
        const int rank = position.rank_of(rest.pop());
        rear = std::max(rear, color == kRed ? kRanks - rank : rank + 1);
      }
      // The generals' counts are always 1, so their bits are free.
      key ^= rear * endings::signature_of(piece_of(color, kGeneral));
    }
    auto& [visits, grid] = wishes_[key];
    if (visits++ == 0) grid = grid_of(position) + (position.turn() == kRed ? 'w' : 'b');
  }

  const endings::Tablebase& tables_;
  std::unordered_map<std::uint64_t, Wish> wishes_;
};

}  // namespace qipan::xiangqi
