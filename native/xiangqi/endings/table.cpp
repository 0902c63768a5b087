#include "xiangqi/endings/table.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace qipan::xiangqi::endings {

Table::Table(Material material, std::vector<int> stages, Loader loader)
    : material_(std::move(material)),
      stages_(std::move(stages)),
      loader_(std::move(loader)),
      blocks_(2 * blocks_a_side(material_)) {}

Table::Table(Material material, std::vector<int> stages, Levels levels)
    : Table(std::move(material), std::move(stages), Loader()) {
  levels_ = std::move(levels);
  const std::size_t half = blocks() / 2;
  for (std::size_t number = 0; number < blocks(); ++number) {
    blocks_[number] = &levels_[number / half * material_.size() + number % half * kBlockSize];
  }
}

std::span<const Level> Table::block(std::size_t number) const {
  const Index first = (number < blocks() / 2 ? number : number - blocks() / 2) * kBlockSize;
  const std::size_t length = std::min(kBlockSize, material_.size() - first);
  const Level* levels = blocks_.at(number).load();
  if (levels == nullptr) {
    // Two threads may both read a block. A lock could deadlock with one that the loader takes.
    Levels fresh = std::make_unique<Level[]>(length);
    loader_(number, {fresh.get(), length});
    if (blocks_[number].compare_exchange_strong(levels, fresh.get())) {
      levels = fresh.release();
      ++loaded_;
    }
  }
  return {levels, length};
}

Value Table::value(Color turn, Index index) const {
  const int level = this->level(turn, index);
  if (level == 0) return {};
  if (!is_by_rule(static_cast<Level>(level))) return {0, level - 1};
  const auto stage = std::upper_bound(stages_.begin(), stages_.end(), level) - 1;
  return {static_cast<int>(stage - stages_.begin()), level - *stage};
}

void Table::unload() {
  if (loaded_.exchange(0) == 0) return;
  for (std::atomic<const Level*>& block : blocks_) delete[] block.exchange(nullptr);
}

void Tablebase::add(std::shared_ptr<Table> table) {
  const Material& material = table->material();
  tables_[material.signature()].push_back({table, false});
  if (2 * material.shape().river == material.shape().ranks) {
    tables_[with_colors_exchanged(material.signature())].push_back({table, true});
  }
}

const Tablebase::View& Tablebase::after_losing(const Material& material, Piece piece) const {
  const Shape& shape = material.shape();
  for (const View& view : tables_.at(material.signature() - signature_of(piece))) {
    const auto is_covered = [&](const Material::Digit& digit) {
      const Group& group = digit.group;
      if (group.piece() == piece && group.count() == 1) return true;
      const Group& theirs =
          view.table->material().digit_of(group.piece() ^ 8 * view.exchanged).group;
      for (int place = 0; place < group.places(); ++place) {
        const Man man = group.man_at(place);
        const int rank = view.exchanged ? shape.ranks - 1 - man.rank : man.rank;
        if (theirs.place_of(shape.point(man.file, rank)) < 0) return false;
      }
      return true;
    };
    if (std::ranges::all_of(material.digits(), is_covered)) return view;
  }
  throw std::out_of_range("a smaller table is missing");
}

std::optional<Value> Tablebase::probe(std::span<const Man> men, Color turn) const {
  Signature pieces = 0;
  for (const Man& man : men) pieces += signature_of(man.piece);
  const auto found = tables_.find(pieces);
  if (found == tables_.end()) return std::nullopt;
  for (const auto& [table, exchanged] : found->second) {
    // Sixteen like pieces would spill into the next count.
    if (std::ssize(men) != table->material().men()) continue;
    if (const auto index = table->material().index_of(men, exchanged)) {
      return table->value(exchanged ? !turn : turn, *index);
    }
  }
  return std::nullopt;
}

void Tablebase::trim(std::size_t bytes) {
  std::size_t loaded = 0;
  for (const auto& [pieces, views] : tables_) {
    for (const View& view : views) loaded += view.exchanged ? 0 : view.table->loaded_bytes();
  }
  if (loaded <= bytes) return;
  for (const auto& [pieces, views] : tables_) {
    for (const View& view : views) view.table->unload();
  }
}

}  // namespace qipan::xiangqi::endings
