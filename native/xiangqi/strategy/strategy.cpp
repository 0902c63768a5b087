#include "xiangqi/strategy/strategy.hpp"

#include <utility>

namespace qipan::xiangqi {
namespace {

using Entry = Strategy::Entry;

// Numbers that never rise along an edge that `counts`, and fall if it ends where they `must_fall`.
template <class Counts, class MustFall>
std::optional<std::vector<Number>> levels(const Strategy& strategy, Counts counts,
                                          MustFall must_fall) {
  std::vector<Number> ends;
  std::vector<Stretch> edges;
  for (Number node = 0; node < strategy.entries.size(); ++node) {
    const Number first = Number(ends.size());
    const Stretch following = strategy.entries[node].following;
    for (Number at = following.first; at < following.last; ++at) {
      if (counts(node, strategy.answers[at])) ends.push_back(strategy.answers[at]);
    }
    edges.push_back({first, Number(ends.size())});
  }
  std::vector<Number> found(edges.size());
  std::vector<bool> has_level(edges.size());
  bool is_sound = true;
  const auto close = [&](std::span<const Number> group) {
    Number level = 0;
    for (const Number node : group) {
      for (Number at = edges[node].first; at < edges[node].last; ++at) {
        const Number later = ends[at];
        const bool falls = must_fall(strategy.entries[later]);
        if (has_level[later]) level = std::max(level, found[later] + falls);
        is_sound &= has_level[later] || !falls;
      }
    }
    for (const Number node : group) found[node] = level, has_level[node] = true;
  };
  GroupFinder finder(ends, [&](Number node) { return edges[node]; }, close);
  for (Number node = 0; node < edges.size(); ++node) finder.walk_from(node);
  return is_sound ? std::optional(std::move(found)) : std::nullopt;
}

bool follows_no_check(const Entry& entry) { return !entry.in_check; }

}  // namespace

std::optional<Columns> numbers_of_win(const Strategy& strategy) {
  const auto first = levels(strategy, [](Number, Number) { return true; }, follows_no_check);
  if (!first) return {};
  const auto is_level_check = [&](Number node, Number later) {
    return strategy.entries[node].gives_check && (*first)[node] == (*first)[later];
  };
  const auto second = levels(strategy, is_level_check, [](const Entry&) { return true; });
  return second ? std::optional(Columns{*first, *second}) : std::nullopt;
}

std::optional<Columns> numbers_of_draw(const Strategy& strategy) {
  const auto is_check = [&](Number node, Number) { return strategy.entries[node].gives_check; };
  const auto only = levels(strategy, is_check, follows_no_check);
  return only ? std::optional(Columns{*only}) : std::nullopt;
}

}  // namespace qipan::xiangqi
