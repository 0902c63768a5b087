// A set of positions, row by row, that threads may add to at once, and whose gaps cost little to
// pass.
#pragma once

#include <atomic>
#include <vector>

#include "common/pages.hpp"
#include "xiangqi/endings/group.hpp"
#include "xiangqi/endings/lanes.hpp"

namespace qipan::xiangqi::endings {

// Within one step, marks only move one way, and the threads meet before the next.
inline constexpr auto kRelaxed = std::memory_order_relaxed;

// The rows that a thread takes at a time.
inline constexpr Index kBatch = 512;

class Marks {
 public:
  Marks() = default;
  explicit Marks(Index rows, bool is_sparse = false)
      : words_(2 * ((rows + kRun - 1) / kRun * kRun), is_sparse),
        used_runs_((rows + kBatch - 1) / kBatch * (kBatch / kRun)),
        used_batches_((rows + kBatch - 1) / kBatch) {}

  Lanes operator[](Index row) const {
    return {words_[2 * row].load(kRelaxed), words_[2 * row + 1].load(kRelaxed)};
  }

  void add(Index row, Lanes lanes) {
    if (!(lanes - (*this)[row])) return;
    words_[2 * row].fetch_or(lanes.low, kRelaxed);
    words_[2 * row + 1].fetch_or(lanes.high, kRelaxed);
    note_use(row);
  }

  // For these two, no other thread may change the row meanwhile.
  void start(Index row, Lanes lanes) {
    set(row, lanes);
    note_use(row);
  }
  void remove(Index row, Lanes lanes) { set(row, (*this)[row] - lanes); }

  // The batches that may have marks.
  std::vector<std::size_t> batches() const {
    std::vector<std::size_t> found;
    for (std::size_t batch = 0; batch < used_batches_.size(); ++batch) {
      if (used_batches_[batch].load(kRelaxed)) found.push_back(batch);
    }
    return found;
  }

  // Calls `visit(row, lanes)`. Nothing may be added to the batch meanwhile.
  template <class Visit>
  void for_each_in(std::size_t batch, bool clear, Visit visit) {
    bool is_used = false;
    for (Index run = batch * kBatch / kRun; run < (batch + 1) * kBatch / kRun; ++run) {
      if (!used_runs_[run].load(kRelaxed)) continue;
      Lanes left;
      for (Index row = run * kRun; row < (run + 1) * kRun; ++row) {
        const Lanes lanes = (*this)[row];
        if (!lanes) continue;
        if (clear) set(row, {});
        visit(row, lanes);
        left |= (*this)[row];
      }
      used_runs_[run].store(bool(left), kRelaxed);
      is_used |= bool(left);
    }
    used_batches_[batch].store(is_used, kRelaxed);
  }

 private:
  static constexpr Index kRun = 16;

  void set(Index row, Lanes lanes) {
    words_[2 * row].store(lanes.low, kRelaxed);
    words_[2 * row + 1].store(lanes.high, kRelaxed);
  }
  void note_use(Index row) {
    if (used_runs_[row / kRun].load(kRelaxed)) return;
    used_runs_[row / kRun].store(true, kRelaxed);
    used_batches_[row / kBatch].store(true, kRelaxed);
  }

  Pages<std::atomic<std::uint64_t>> words_;
  std::vector<std::atomic<bool>> used_runs_, used_batches_;
};

}  // namespace qipan::xiangqi::endings
