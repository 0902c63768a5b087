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

// Writes a letter or a dot for each point of the rank, and returns the place after them.
template <class Position>
char* spell_rank(const Position& position, int rank, char* next) {
  const Point start = position.point_at(0, rank);
  const int files = position.geometry().files;
  for (int file = 0; file < files; ++file) *next++ = kLetters[position.at(start + file)];
  return next;
}

template <class Position>
std::string grid_of(const Position& position) {
  const Geometry geometry = position.geometry();
  std::string grid(std::size_t(geometry.files) * geometry.ranks, '.');
  char* next = grid.data();
  for (int rank = 0; rank < geometry.ranks; ++rank) next = spell_rank(position, rank, next);
  return grid;
}

}  // namespace qipan::xiangqi
