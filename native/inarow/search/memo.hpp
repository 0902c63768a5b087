// What the search has learnt about frontiers. An entry holds its whole key, so a hit is certain.
#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <utility>

#include "common/pages.hpp"
#include "inarow/search/hitting_set.hpp"
#include "inarow/search/sweep.hpp"

namespace qipan::inarow {

// Costs are noted as slack: what a frontier costs beyond the empty frontier at its position.
constexpr int kSlackBits = 6;
constexpr int kPositionBits = kNoteBits - 2 * kSlackBits;

enum class Known { kNothing, kTooLittle, kEnough };

template <int kWords>
class Memo {
 public:
  // The first word, from its low end: the least slack not known to fail, one more than the slack
  // known to be enough (or 0), the position, the forced elements, and the first lines.
  using Key = std::array<std::uint64_t, kWords>;

  // A third of the memory is left for the old table, while it is copied into the last one.
  explicit Memo(std::size_t most_bytes) : most_buckets_(most_bytes / sizeof(Bucket) / 3 * 2) {}

  static Key key(int position, const typename Sweep<kWords>::Frontier& frontier) {
    Key key = frontier.lines;
    assert(position + 1 < 1 << kPositionBits);
    assert((key[0] & ((std::uint64_t{1} << kNoteBits) - 1)) == 0);
    key[0] |= std::uint64_t{frontier.forced} << kNoteBits;
    key[0] |= static_cast<std::uint64_t>(position + 1) << 2 * kSlackBits;
    return key;
  }

  void prefetch([[maybe_unused]] const Key& key) const {
#ifdef __GNUC__
    __builtin_prefetch(&bucket(key));
#endif
  }

  Known recall(const Key& key, Cost slack) const {
    for (const Key& entry : bucket(key)) {
      if (!same(entry, key)) continue;
      if (slack < needed(entry)) return Known::kTooLittle;
      if (enough(entry) != 0 && slack >= enough(entry) - 1) return Known::kEnough;
    }
    return Known::kNothing;
  }

  void note(const Key& key, Cost slack, Known known) {
    assert(slack >= 0 && known != Known::kNothing);
    const auto mark = static_cast<std::uint64_t>(slack + 1);
    if (mark > kSlackMask) return;
    if (++writes_ > 3 * buckets_.size() && 2 * buckets_.size() <= most_buckets_) grow();
    const int shift = known == Known::kEnough ? kSlackBits : 0;
    Key& entry = place(key);
    entry[0] = (entry[0] & ~(kSlackMask << shift)) | mark << shift;
    assert(enough(entry) == 0 || needed(entry) < enough(entry));
  }

 private:
  static constexpr std::uint64_t kSlackMask = (1 << kSlackBits) - 1;
  static constexpr std::uint64_t kKeyMask = ~std::uint64_t{0} << 2 * kSlackBits;
  static constexpr std::size_t kFirstBuckets = 256, kGrowth = 4;
  using Bucket = std::array<Key, 4>;

  static Cost needed(const Key& entry) { return entry[0] & kSlackMask; }
  static Cost enough(const Key& entry) { return entry[0] >> kSlackBits & kSlackMask; }

  static bool same(const Key& entry, const Key& key) {
    std::uint64_t difference = (entry[0] ^ key[0]) & kKeyMask;
    for (int word = 1; word < kWords; ++word) difference |= entry[word] ^ key[word];
    return difference == 0;
  }

  Bucket& bucket(Key key) const {
    key[0] &= kKeyMask;
    const std::uint64_t hash =
        mix(std::accumulate(key.begin(), key.end(), std::uint64_t{0}, mix), 0);
    const std::size_t index = (hash >> 32) * buckets_.size() >> 32;
    assert(index < buckets_.size());
    return buckets_[index];
  }

  // A full bucket forgets the entry that stands for the least work.
  Key& place(const Key& key) {
    Bucket& entries = bucket(key);
    Key* least = &entries[0];
    for (Key& entry : entries) {
      if (same(entry, key)) return entry;
      if (entry[0] == 0) return entry = key;
      if (needed(entry) <= needed(*least)) least = &entry;
    }
    std::move_backward(entries.data(), least, least + 1);
    return entries[0] = key;
  }

  void grow() {
    const std::size_t size = std::min(buckets_.size() * kGrowth, most_buckets_);
    const auto old = std::exchange(buckets_, Pages<Bucket>(size));
    for (std::size_t index = 0; index < old.size(); ++index) {
      for (const Key& entry : old[index]) {
        if (entry[0] != 0) place(entry) = entry;
      }
    }
  }

  std::size_t most_buckets_, writes_ = 0;
  Pages<Bucket> buckets_{kFirstBuckets};
};

}  // namespace qipan::inarow
