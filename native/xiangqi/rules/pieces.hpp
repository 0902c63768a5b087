// The vocabulary that both board representations share.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace qipan::xiangqi {

enum Color : std::uint8_t { kRed, kBlack };
enum Kind : std::uint8_t { kGeneral = 1, kAdvisor, kElephant, kHorse, kChariot, kCannon, kSoldier };

// A kind, plus 8 for Black.
using Piece = std::uint8_t;
constexpr Piece kEmpty = 0;
constexpr int kPieceCodes = 16;

// A place on the board. Each representation numbers them in its own way, rank by rank.
using Point = int;
using Key = std::uint64_t;

constexpr Color operator!(Color color) { return Color(color ^ 1); }
constexpr Piece piece_of(Color color, Kind kind) { return Piece(color * 8 + kind); }
constexpr Kind kind_of(Piece piece) { return Kind(piece & 7); }
constexpr Color color_of(Piece piece) { return Color(piece >> 3); }

constexpr std::string_view kLetters = ".KABNRCP.kabnrcp";

inline constexpr auto kPiecesByLetter = [] {
  std::array<Piece, 256> table{};
  for (Piece piece = 0; piece < kPieceCodes; ++piece) {
    if (kind_of(piece) != 0) table[kLetters[piece]] = piece;
  }
  return table;
}();

// Any other character is an empty point.
constexpr Piece piece_named(char letter) {
  return kPiecesByLetter[static_cast<unsigned char>(letter)];
}

// A Zobrist number, computed (by SplitMix64's finaliser) because a large board has too many to
// keep.
constexpr Key zobrist(Piece piece, Point point) {
  Key key = (Key(point) * kPieceCodes + piece) * 0x9E3779B97F4A7C15;
  key = (key ^ (key >> 30)) * 0xBF58476D1CE4E5B9;
  key = (key ^ (key >> 27)) * 0x94D049BB133111EB;
  return key ^ (key >> 31);
}
constexpr Key kBlackToMove = zobrist(kEmpty, 1);

struct Geometry {
  int files = 9;
  int ranks = 10;
  int palace_width = 3;
  int palace_height = 3;
  int river = 5;

  bool operator==(const Geometry&) const = default;
  constexpr bool contains(int file, int rank) const {
    return file >= 0 && file < files && rank >= 0 && rank < ranks;
  }
  constexpr bool in_palace(Color color, int file, int rank) const {
    const int first_file = (files - palace_width) / 2;
    const int depth = color == kRed ? rank : ranks - 1 - rank;
    return file >= first_file && file < first_file + palace_width && depth >= 0 &&
           depth < palace_height;
  }
  constexpr bool at_home(Color color, int rank) const { return (rank < river) == (color == kRed); }
};

}  // namespace qipan::xiangqi
