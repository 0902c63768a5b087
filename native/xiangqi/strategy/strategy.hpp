// One side's move in every position that the other side can bring about, and the numbers that show
// its cycles to be safe. docs/proofs.md says what they mean.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "xiangqi/rules/codes.hpp"
#include "xiangqi/strategy/groups.hpp"

namespace qipan::xiangqi {

struct Strategy {
  // A position with the holder to move.
  struct Entry {
    std::string ranks;
    bool in_check;
    bool gives_check = false;
    Code move = 0;
    Stretch following{};  // In `answers`: the entries to which the replies lead.
  };

  std::vector<Entry> entries;
  std::vector<Number> answers;
};

// A column has a number for each entry.
using Columns = std::vector<std::vector<Number>>;

// Nothing unless, in every cycle, the loser always checks and the holder does not.
std::optional<Columns> numbers_of_win(const Strategy& strategy);
// Nothing if, in some cycle, the holder always checks and the other side does not.
std::optional<Columns> numbers_of_draw(const Strategy& strategy);

}  // namespace qipan::xiangqi
