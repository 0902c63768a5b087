// A bit for each of the positions of one row. See rover.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

namespace qipan::xiangqi::endings {

inline constexpr int kLanes = 128;

struct Lanes {
  std::uint64_t low = 0, high = 0;

  explicit operator bool() const { return (low | high) != 0; }
  Lanes operator~() const { return {~low, ~high}; }
  Lanes operator&(Lanes other) const { return {low & other.low, high & other.high}; }
  Lanes operator|(Lanes other) const { return {low | other.low, high | other.high}; }
  Lanes operator-(Lanes other) const { return *this & ~other; }
  Lanes& operator&=(Lanes other) { return *this = *this & other; }
  Lanes& operator|=(Lanes other) { return *this = *this | other; }
  Lanes& operator-=(Lanes other) { return *this = *this - other; }

  // Both take 1 to 127.
  Lanes operator<<(int by) const {
    return by < 64 ? Lanes{low << by, high << by | low >> (64 - by)} : Lanes{0, low << (by - 64)};
  }
  Lanes operator>>(int by) const {
    return by < 64 ? Lanes{low >> by | high << (64 - by), high >> by} : Lanes{high >> (by - 64), 0};
  }

  int count() const { return std::popcount(low) + std::popcount(high); }

  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint64_t rest = low; rest; rest &= rest - 1) visit(std::countr_zero(rest));
    for (std::uint64_t rest = high; rest; rest &= rest - 1) visit(64 + std::countr_zero(rest));
  }
};

inline constexpr Lanes kAllLanes{~0ULL, ~0ULL};

inline constexpr auto kSingleLanes = [] {
  std::array<Lanes, kLanes + 1> single{};
  for (int lane = 0; lane < 64; ++lane) single[lane].low = single[64 + lane].high = 1ULL << lane;
  return single;
}();

// Empty if there is no such lane.
inline Lanes only_lane(int lane) { return kSingleLanes[std::min<unsigned>(lane, kLanes)]; }

}  // namespace qipan::xiangqi::endings
