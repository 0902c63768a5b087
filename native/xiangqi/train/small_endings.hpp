// The tables that a search has time to build within a second, for the trainer's searches to end in.
#pragma once

#include <string>
#include <unordered_set>

#include "xiangqi/endings/builder.hpp"
#include "xiangqi/rules/bitboards.hpp"

namespace qipan::xiangqi {

class SmallEndings {
 public:
  SmallEndings() { add_from(0, {}, 1); }
  const endings::Tablebase& tables() const { return tables_; }

 private:
  static constexpr double kMostPlacements = 8e6;
  static constexpr std::string_view kDigits = "KkAaBbpPnNcCrR";
  static constexpr std::string_view kRedHalf = "RNBAKABNR..........C.....C.P.P.P.P.P.........";

  static endings::Group group_of(char letter, int count) {
    std::string starts(kPoints, 0);
    const Piece piece = piece_named(letter);
    for (Point point = 0; point < kHalf; ++point) {
      const bool is_start = kind_of(piece_named(kRedHalf[point])) == kind_of(piece);
      starts[color_of(piece) == kRed ? point : kPoints - 1 - point] = is_start;
    }
    return {{}, piece, count, starts};
  }

  // Fewer pieces come first, so every table finds those that it needs.
  void add_from(std::size_t digit, std::vector<endings::Group> groups, double placements) {
    if (2 * placements > kMostPlacements) return;
    if (digit == kDigits.size()) return build({{}, std::move(groups)});
    const bool is_general = digit < 2;
    if (!is_general) add_from(digit + 1, groups, placements);
    for (int count = 1; count <= (is_general ? 1 : 2); ++count) {
      groups.push_back(group_of(kDigits[digit], count));
      add_from(digit + 1, groups, placements * groups.back().arrangements());
      groups.pop_back();
    }
  }

  void build(endings::Material material) {
    if (built_.contains(endings::with_colors_exchanged(material.signature()))) return;
    built_.insert(material.signature());
    Stop never;
    std::atomic<endings::Index> done = 0;
    tables_.add(endings::Builder(std::move(material), tables_, 1, never, done).build());
  }

  endings::Tablebase tables_;
  std::unordered_set<endings::Signature> built_;
};

}  // namespace qipan::xiangqi
