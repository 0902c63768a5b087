// How points and moves cross to Python, the same for both representations: a point's index is
// `rank * files + file`, and a move's code is its two indices, 32 bits each.
#pragma once

#include <cstdint>
#include <string>

#include "xiangqi/rules/pieces.hpp"

namespace qipan::xiangqi {

using Code = std::uint64_t;

template <class Position>
Code index_of(const Position& position, Point point) {
  return Code(position.rank_of(point)) * position.geometry().files + position.file_of(point);
}

template <class Position>
Point point_of(const Position& position, Code index) {
  const int files = position.geometry().files;
  return position.point_at(int(index % files), int(index / files));
}

template <class Position>
Code encode(const Position& position, typename Position::Move move) {
  return index_of(position, move.from) << 32 | index_of(position, move.to);
}

template <class Position>
typename Position::Move decode(const Position& position, Code code) {
  return position.move_between(point_of(position, code >> 32),
                               point_of(position, code & 0xFFFFFFFF));
}

// A letter or a dot for each point.
template <class Position>
std::string grid_of(const Position& position) {
  std::string grid;
  for (int rank = 0; rank < position.geometry().ranks; ++rank) {
    for (int file = 0; file < position.geometry().files; ++file) {
      grid += kLetters[position.at(position.point_at(file, rank))];
    }
  }
  return grid;
}

}  // namespace qipan::xiangqi
