#include "xiangqi/endings/builder.hpp"

#include <algorithm>
#include <cassert>

namespace qipan::xiangqi::endings {
namespace {

// Captures from neighbouring batches lead to the same few blocks of the smaller tables.
constexpr std::size_t kBatchesBetweenTrims = 256, kBytesOfSmallerTables = 128 << 20;
constexpr int kMostLevels = 0x7FFE;
// Six sets, and room for the captures that wait, whose memory the ban's sets then take over.
constexpr Index kBytesOfARow = 11 * sizeof(Lanes);

void raise_to(std::atomic<int>& highest, int level) {
  int seen = highest.load(kRelaxed);
  while (seen < level && !highest.compare_exchange_weak(seen, level, kRelaxed)) continue;
}

}  // namespace

Index Builder::working_bytes(const Material& material) {
  return 2 * Rover(material).rows() * kBytesOfARow;
}

Builder::Builder(Material material, Tablebase& smaller, int threads, Stop& stop,
                 std::atomic<Index>& done)
    : material_(std::move(material)),
      rover_(material_),
      smaller_(smaller),
      captures_(material_, smaller),
      workers_(threads, stop),
      done_(done),
      batches_((rover_.rows() + kBatch - 1) / kBatch),
      levels_(new Level[2 * material_.size()]) {
  prefer_huge_pages(levels_.get(), 2 * material_.size() * sizeof(Level));
  for (Side& side : sides_) {
    side.captures.resize(batches_);
    for (Marks* marks :
         {&side.open, &side.unwon, &side.held, &side.in_check, &side.won, &side.doubted}) {
      *marks = Marks(rover_.rows());
    }
  }
}

std::shared_ptr<Table> Builder::build() && {
  const std::size_t blocks = Table::blocks_a_side(material_);
  workers_.run(2 * blocks,
               [&](std::size_t block) { std::ranges::fill(levels_in(block), kNoPosition); });
  for (std::size_t first = 0; first < batches_; first += kBatchesBetweenTrims) {
    workers_.run(std::min(kBatchesBetweenTrims, batches_ - first),
                 [&](std::size_t batch) { begin(first + batch); });
    smaller_.trim(kBytesOfSmallerTables);
  }
  spread_from(1);

  const int start = begin_stage();
  release_captures(kLosesByRule);
  release_captures(kWinsByRule);
  spread_from(start + 1);
  for (Side& side : sides_) side.captures = {};
  settle_perpetual_checks();

  for (const Color turn : {kRed, kBlack}) {
    for_each(sides_[turn].open, false, [&](Row& row, Index number, Lanes lanes) {
      row.show(number);
      write(row, turn, lanes, 0);
    });
  }
  workers_.run(2 * blocks, [&](std::size_t block) { finish(block); });
  while (stages_.back() > last_level_) stages_.pop_back();
  return std::make_shared<Table>(std::move(material_), std::move(stages_), std::move(levels_));
}

// Finds the legal positions and their captures. Any of the rest may be mate.
void Builder::begin(std::size_t batch) {
  Row row(rover_);
  Captures captures = captures_;
  const Index first = batch * kBatch, end = std::min(first + kBatch, rover_.rows());
  for (Index number = first; number < end; ++number) {
    if (!row.show(number)) continue;
    const Lanes positions = row.positions(), exposed[] = {row.exposed(kRed), row.exposed(kBlack)};
    for (const Color turn : {kRed, kBlack}) {
      Side& side = sides_[turn];
      const Lanes legal = positions - exposed[!turn];
      if (!legal) continue;
      Lanes held;
      captures.for_each_best(row, turn, legal, [&](Outcome outcome, Lanes lanes) {
        held |= lanes;
        if (outcome == kDraws) return;
        side.captures[batch].push_back(
            {lanes, outcome, static_cast<std::uint16_t>(number - first)});
        raise_to(last_level_, outcome);
      });
      side.open.start(number, legal);
      side.unwon.start(number, legal);
      side.held.start(number, held);
      side.in_check.start(number, exposed[turn]);
      side.doubted.start(number, legal - held);
    }
  }
  // As unsigned numbers the outcomes by rule come after the mates, and a loss before a win.
  for (Side& side : sides_) {
    std::ranges::sort(side.captures[batch], std::greater(),
                      [](const Due& due) { return unsigned(due.outcome); });
    side.captures[batch].shrink_to_fit();
  }
  done_ += 2 * material_.size() / batches_;
}

void Builder::settle(const Row& row, Color turn, Lanes lanes, int level) {
  if (level >= kMostLevels) throw TooManyLevels();
  Side &own = sides_[turn], &other = sides_[!turn];
  assert(!(lanes - own.open[row.number()]));
  write(row, turn, lanes, level);
  raise_to(last_level_, level);
  own.open.remove(row.number(), lanes);
  if (level % 2 == 0) own.unwon.remove(row.number(), lanes);
  Marks& next = level % 2 == 0 ? other.doubted : other.won;
  row.for_each_predecessor(!turn, lanes, [&](Index before, Lanes origins) {
    next.add(before, origins & other.open[before]);
  });
}

void Builder::write(const Row& row, Color turn, Lanes lanes, int level) {
  // Two rows may share an entry, and give it the same level.
  static_assert(sizeof(std::atomic<Level>) == sizeof(Level));
  auto* const entries = reinterpret_cast<std::atomic<Level>*>(&levels_[turn * material_.size()]);
  const auto enter = [&](Index index) {
    entries[index].store(static_cast<Level>(level), kRelaxed);
  };
  if (!rover_.exists()) return enter(row.number());
  const Series series(material_, row.others(), rover_.piece(), false);
  lanes.for_each([&](int lane) { enter(series[row.rover_at(lane)]); });
  // Counting a sample of the rows spares the threads a shared counter.
  constexpr Index kSample = 61;
  if (row.number() % kSample == 0) done_ += kSample * lanes.count() / rover_.group().count();
}

void Builder::release_captures(Outcome outcome) {
  const bool wins = outcome == kWinsByRule || (outcome > 0 && outcome % 2 == 0);
  for (Side& side : sides_) {
    const auto is_due = [&](std::size_t batch) {
      return !side.captures[batch].empty() && side.captures[batch].back().outcome == outcome;
    };
    std::vector<std::size_t> batches;
    for (std::size_t batch = 0; batch < batches_; ++batch) {
      if (is_due(batch)) batches.push_back(batch);
    }
    workers_.run(batches.size(), [&](std::size_t at) {
      const std::size_t batch = batches[at];
      for (; is_due(batch); side.captures[batch].pop_back()) {
        const Due& due = side.captures[batch].back();
        const Index number = batch * kBatch + due.offset;
        if (!wins) side.held.remove(number, due.lanes);
        (wins ? side.won : side.doubted).add(number, due.lanes & side.open[number]);
      }
    });
  }
}

// Even levels win, and odd ones lose. One side is read while the other is written.
void Builder::spread(int level) {
  for (const Color turn : {kRed, kBlack}) {
    Side& side = sides_[turn];
    const bool wins = level % 2 == 0;
    const auto is_unwon = [&](Index next) { return sides_[!turn].unwon[next]; };
    for_each(wins ? side.won : side.doubted, true, [&](Row& row, Index number, Lanes lanes) {
      lanes &= side.open[number];
      if (!wins) lanes -= side.held[number];
      if (!lanes) return;
      row.show(number);
      const Lanes settled = wins ? lanes : row.without_move_to(is_unwon, turn, lanes);
      if (settled) settle(row, turn, settled, level);
      if (notes_changes_) side.waiting.add(number, lanes - settled);
    });
  }
}

// A stage's first two levels are reached from the stage before, so either may be empty.
void Builder::spread_from(int level) {
  for (const int second = level + 1; level <= std::max(last_level_ + 1, second); ++level) {
    if (stages_.size() == 1) release_captures(level);
    spread(level);
  }
}

// Returns its level for 0 plies, which no position has.
int Builder::begin_stage() {
  return stages_.emplace_back(std::max(last_level_ + 1, stages_.back() + 1) | 1);
}

std::span<Level> Builder::levels_in(std::size_t block) {
  const Index first = block / 2 * kBlockSize;
  return {&levels_[block % 2 * material_.size() + first],
          std::min(kBlockSize, material_.size() - first)};
}

// No one asks about an illegal position, so it repeats its neighbour, which compresses best.
void Builder::finish(std::size_t block) {
  Level last = 0;
  for (Level& level : levels_in(block)) level = last = level == kNoPosition ? last : level;
}

}  // namespace qipan::xiangqi::endings
