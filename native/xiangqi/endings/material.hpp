// Numbers the ways to place one set of pieces.
//
// An index has a digit for each group. The highest few, as a rule the generals and their guards,
// are merged into one, the frame. Frames are listed, which leaves out those whose pieces collide,
// and one of each pair of mirror images. A frame that is its own image keeps both halves of its
// positions: that wastes little, and lets moves be followed without regard to symmetry.
#pragma once

#include <optional>
#include <span>

#include "xiangqi/endings/group.hpp"

namespace qipan::xiangqi::endings {

inline constexpr int kMostMen = 32;

// How many there are of each piece, in four bits each.
using Signature = std::uint64_t;
constexpr Signature signature_of(Piece piece) { return Signature{1} << 4 * piece; }
constexpr Signature with_colors_exchanged(Signature pieces) { return pieces << 32 | pieces >> 32; }

class Material {
 public:
  struct Digit {
    Group group;
    int first_man;  // Men are numbered group by group.
    Index size = 0, weight = 0;
  };

  // The numbers of a frame and of its mirror image. Each is negative if it is not listed.
  struct Frame {
    int own = -1, image = -1;
  };

  // The groups come in the order of their digits, the highest first. The generals lead.
  Material(const Shape& shape, std::vector<Group> groups)
      : Material(shape, std::move(groups), kPieceCodes, true) {}

  // With one such piece fewer. Its frame has no man that this one's lacks, so that both halves of a
  // frame that is its own image are still listed.
  Material without(Piece piece, bool may_fold) const;

  const Shape& shape() const { return shape_; }
  Signature signature() const { return signature_; }
  int men() const { return men_; }
  Index size() const { return frame_codes_.size() * frame_weight_; }

  const Digit& digit_of(Piece piece) const { return digits_[digit_of_[piece]]; }
  // The digits below `frame_digits()` have weights within a frame's code, and the rest in an index.
  const std::vector<Digit>& digits() const { return digits_; }
  int frame_digits() const { return frame_digits_; }
  Index frame_weight() const { return frame_weight_; }
  Index frame_code(Index number) const { return frame_codes_[number]; }
  Frame frame(Index code) const { return frames_[code]; }
  bool is_folded() const { return is_folded_; }

  // The men must have this signature. With `exchanged`, that is once the sides have changed places.
  // There is no index if one of them stands outside its domain.
  std::optional<Index> index_of(std::span<const Man> men, bool exchanged) const;

 private:
  Material(const Shape& shape, std::vector<Group> groups, int most_frame_digits, bool may_fold);
  void list_frames(Index codes);

  Shape shape_;
  std::vector<Digit> digits_;
  std::array<int, kPieceCodes> digit_of_{};
  Signature signature_ = 0;
  int men_ = 0, frame_digits_ = 0;
  bool is_folded_;
  Index frame_weight_ = 1;
  std::vector<Frame> frames_;
  std::vector<Index> frame_codes_;
};

// The indices of the positions that differ only in where one more man stands.
class Series {
 public:
  // The men, with `piece`, and `exchanged` are as for `Material::index_of`.
  Series(const Material& material, std::span<const Man> men, Piece piece, bool exchanged);

  // Whether all the men, and this last one, stand within their domains.
  bool has(const Man& man) const { return is_whole_ && place_of(man) >= 0; }

  Index operator[](const Man& man) const {
    const Index sum =
        sum_ + group_.code_after(places_.data(), group_.count() - 1, place_of(man)) * weight_;
    if (!in_frame_) return sum;
    const auto [own, image] = material_.frame(sum);
    return own >= 0 ? own * material_.frame_weight() + rest_
                    : image * material_.frame_weight() + mirrored_rest_;
  }

 private:
  int place_of(const Man& man) const {
    return group_.place_of(corner_ + man.file * file_step_ + man.rank * rank_step_);
  }

  const Material& material_;
  const Group& group_;
  bool is_whole_ = false, in_frame_;
  Point corner_;
  int file_step_ = 1, rank_step_;
  std::array<int, kMostInGroup> places_;  // Of the last man's like pieces.
  Index weight_, sum_ = 0, rest_ = 0, mirrored_rest_ = 0;
};

}  // namespace qipan::xiangqi::endings
