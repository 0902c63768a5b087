// Like pieces of one side: where they can ever stand, how they move, and how their places are
// numbered.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "xiangqi/rules/pieces.hpp"

namespace qipan::xiangqi::endings {

using Index = std::uint64_t;

inline constexpr int kMostInGroup = 8;

// Points are numbered inside a margin, so that no step needs a test for the board's edge.
struct Shape : Geometry {
  static constexpr int kMargin = 2;

  int stride() const { return files + kMargin; }
  int size() const { return (ranks + 2 * kMargin) * stride() + 2 * kMargin; }
  Point point(int file, int rank) const { return (rank + kMargin) * stride() + file + kMargin; }
  int file_of(Point point) const { return (point - kMargin) % stride(); }
  int rank_of(Point point) const { return (point - kMargin) / stride() - kMargin; }
};

// A piece, and where it stands. Rank 0 is Red's edge.
struct Man {
  Piece piece;
  int file, rank;
};

// A move of a piece that does not slide, or the direction of one that does.
struct Step {
  int offset;
  int blocker;  // The horse's leg or the elephant's eye, from the start. Otherwise the end.
};

// The domain is every point that the pieces could reach on an empty board. Its points are numbered
// as places, and an arrangement of the pieces is numbered by the combinatorial number system.
class Group {
 public:
  // `starts` has a byte for each point, rank by rank, which is not 0 where a piece may begin.
  Group(const Shape& shape, Piece piece, int count, std::string_view starts);

  Piece piece() const { return piece_; }
  int count() const { return count_; }
  bool slides() const { return kind_of(piece_) == kChariot || kind_of(piece_) == kCannon; }

  int steps() const { return static_cast<int>(steps_.size()); }
  const Step& step(int number) const { return steps_[number]; }
  // The steps that stay in the domain, a bit each.
  unsigned steps_from(int place) const { return spots_[place].steps_from; }
  unsigned steps_into(int place) const { return spots_[place].steps_into; }

  std::string domain(const Shape& shape) const;  // In the form of `starts`.
  int places() const { return static_cast<int>(spots_.size()); }
  Point point_at(int place) const { return spots_[place].point; }
  Man man_at(int place) const { return {piece_, spots_[place].file, spots_[place].rank}; }
  int place_of(Point point) const { return places_[point]; }  // Negative outside the domain.
  int image_of(int place) const { return spots_[place].image; }
  // Whether the domain stays the same when left and right are exchanged.
  bool is_symmetric() const;

  // Floating, since it may be astronomical. Codes are valid only if it is not.
  double arrangements() const;

  // `places` are `count()` places in ascending order.
  void decode(Index code, int* places) const;
  Index code_of(const int* places) const {
    Index code = places[0];
    for (int i = 1; i < count_; ++i) code += choose_[i][places[i]];
    return code;
  }
  Index mirrored_code_of(const int* places) const {
    if (count_ == 1) return spots_[places[0]].image;
    std::array<int, kMostInGroup> images{};
    for (int i = 0; i < count_; ++i) insert(images.data(), i, spots_[places[i]].image);
    return code_of(images.data());
  }
  // The code once the piece at `places[moved]` has gone to the empty `place`.
  Index code_after(const int* places, int moved, int place) const {
    if (count_ == 1) return place;
    Index code = 0;
    int below = 0;
    for (int i = 0; i < count_; ++i) {
      if (i == moved) continue;
      code += choose_[i - (i > moved) + (places[i] > place)][places[i]];
      below += places[i] < place;
    }
    return code + choose_[below][place];
  }

  Group one_fewer() const {
    Group fewer = *this;
    --fewer.count_;
    return fewer;
  }

  // Adds to `size` ascending places.
  static void insert(int* places, int size, int place) {
    for (; size > 0 && places[size - 1] > place; --size) places[size] = places[size - 1];
    places[size] = place;
  }

 private:
  struct Spot {
    Point point;
    int file, rank;
    int image;  // The place with left and right exchanged, if there is one.
    std::uint8_t steps_from = 0, steps_into = 0;
  };

  bool may_stand(const Shape& shape, Point point) const;
  bool may_step(const Shape& shape, Point from, const Step& step) const;
  void find_domain(const Shape& shape, std::string_view starts);

  Piece piece_;
  int count_;
  std::vector<Step> steps_;
  std::vector<Spot> spots_;
  std::vector<int> places_;
  std::vector<std::vector<Index>> choose_;  // choose_[i][n] is n choose i + 1.
};

}  // namespace qipan::xiangqi::endings
