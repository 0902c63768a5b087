// Shares the effort among the three searches, which pool what they learn in one graph.
//
// Effort is counted in steps, not seconds, so a search that ends before its deadline is repeatable.
#pragma once

#include <algorithm>
#include <cstdint>
#include <new>
#include <optional>
#include <unordered_set>

#include "xiangqi/mate/depth_limited.hpp"
#include "xiangqi/mate/fortress.hpp"
#include "xiangqi/mate/known_endings.hpp"
#include "xiangqi/mate/proof.hpp"
#include "xiangqi/mate/proof_numbers.hpp"

namespace qipan::xiangqi {

template <class Position, class Guide>
class Prover {
 public:
  using Move = typename Position::Move;
  using Node = xiangqi::Node<Move>;

  // The side to move at `start` attacks, also after `push`.
  Prover(const Position& start, const Guide& guide, bool checks_only, std::size_t memory)
      : problem_(start, checks_only, memory), expander_(problem_, guide) {}

  // Before any search: aims at a ruling instead of mate, with the help of `endings`.
  void aim_at(Aim aim, Color attacker, KnownEndings& endings, int whim) {
    problem_.whim = whim;
    problem_.attacker = attacker;
    problem_.aim = aim;
    problem_.consult_tables = [this, &endings] {
      if (const auto value = endings.probe(position())) settle_by(*value);
    };
  }

  const Position& position() const { return problem_.position; }
  const Node& here() { return problem_.here(); }
  const Node& at(Key key) { return problem_.graph[problem_.graph.find(key)]; }
  std::uint64_t steps() const { return problem_.steps; }
  int dead_ends() const { return proof_numbers_.dead_ends(); }
  bool is_full() const { return problem_.is_full(); }
  void push(Move move) { trail_.push(move); }
  void pop() { trail_.pop(); }
  // Only while no move is pushed.
  void go_to(const Position& position) { problem_.position = position; }

  // Looks for a mate, or for a proof that there is none.
  void search(std::uint64_t steps, Stop& stop) {
    const Node& root = here();
    const std::uint64_t end = problem_.steps + steps;
    for (std::uint64_t size = kFirstSlice; problem_.steps < end; size += size / 2) {
      const auto take_turn = [&](std::uint64_t length, auto&& work) {
        if (!root.is_settled() && problem_.steps < end) {
          slice(std::min(length, end - problem_.steps), stop, work);
        }
      };
      take_turn(problem_.checks_only ? 8 * size : size / kExactShare, [&] { exact_.deepen(); });
      const NodeId known = problem_.graph.size();
      take_turn(size, [&] { proof_numbers_.run(); });
      // A search that keeps meeting old positions is probably inside a fortress.
      const bool looks_held = problem_.checks_only || problem_.graph.size() - known < size / 4;
      take_turn(looks_held ? size : size / kFortressShare, [&] { fortress_.run(); });
      if (root.is_settled() || stop.stopped() || is_full()) return;
    }
  }

  // Looks for a way to the aim, which is not mate. A fortress would say nothing about that.
  void pursue(std::uint64_t steps, Stop& stop) {
    slice(steps, stop, [&] { proof_numbers_.run(); });
  }

  // Looks for ever shorter mates than the one known, in the way that found it. This is far quicker
  // than `shorten`, but never shows that a mate is the shortest.
  void tighten(std::uint64_t steps, Stop& stop) {
    slice(steps, stop, [&] {
      const Node& root = here();
      const int least = std::max<int>(root.at_least, 1);
      for (int longer = kLongestMate; least < root.mate_in && root.mate_in < longer;) {
        longer = root.mate_in;
        if (!problem_.paused) proof_numbers_.run(longer - 1);
      }
    });
  }

  // Looks for a shorter mate than the one known, or for a proof that there is none.
  void shorten(std::uint64_t steps, Stop& stop) {
    slice(steps, stop, [&] { exact_.deepen(); });
  }

  // Shortens the mates after the longest defences, so that the main line is best play by both
  // sides as far as `steps` for each of its positions can show.
  void polish(std::uint64_t steps, Stop& stop) {
    std::unordered_set<Key> done;
    polish_from(steps, stop, done, 0);
  }

  // Whether the attacker's `move` mates in at most `moves`, itself included. Empty past a limit.
  std::optional<bool> mates_by(Move move, int moves, std::uint64_t steps, Stop& stop) {
    if (problem_.checks_only && !position().gives_check(move)) return false;
    if (moves > kDeepest) return {};
    bool mates = false;
    slice(steps, stop,
          [&] { mates = problem_.after(move, [&] { return exact_.mates_within(moves - 1); }); });
    if (!mates && problem_.paused) return {};
    return mates;
  }

  // Makes `move` the proof's move here. It must mate as quickly as the present one.
  void prefer(Move move) { problem_.here().move = move; }

  // Takes over what a prover with the same attacker has proved, with fewer moves or a higher aim.
  void adopt(Prover& other) {
    auto& theirs = other.problem_.graph;
    const bool mates_only = problem_.aim == Aim::kMate && other.problem_.aim != Aim::kMate;
    for (NodeId id = 0; id < theirs.size(); ++id) {
      const Node& node = theirs[id];
      if (node.mates_in(mates_only ? kBeyondMates - 1 : kLongestMate))
        problem_.graph.node_for(node.key).prove(node.mate_in, node.move);
    }
  }

  Proof proof(Stop& stop) { return ProofReader(problem_).read(stop); }

 private:
  static constexpr std::uint64_t kFirstSlice = 256;
  static constexpr std::uint64_t kExactShare = 8;
  static constexpr std::uint64_t kFortressShare = 32;
  static constexpr std::size_t kMostPolished = 400;

  template <class Work>
  void slice(std::uint64_t steps, Stop& stop, Work work) {
    problem_.begin_slice(steps, stop);
    try {
      work();
    } catch (const std::bad_alloc&) {
      problem_.memory = 0;
      problem_.paused = true;
    }
  }

  void settle_by(endings::Value value) {
    Node& node = problem_.here();
    const bool attacker_wins = problem_.attacking() ? value.is_win() : value.is_loss();
    if (attacker_wins || (value.is_draw() && problem_.aim == Aim::kHold)) {
      node.prove(kBeyondMates + std::clamp(value.plies / 2, 0, kDeepest));
    } else {
      node.refute();
    }
  }

  void polish_from(std::uint64_t steps, Stop& stop, std::unordered_set<Key>& done, int depth) {
    Node& node = problem_.here();
    done.insert(node.key);
    if (depth > 0) shorten(steps, stop);
    if (depth == kDeepest) return;
    problem_.after(node.move, [&] {
      for (;;) {
        const auto [reply, mate_in] = longest_reply();
        node.prove(mate_in + 1, node.move);
        if (mate_in == 0 || done.contains(position().key_after(reply))) return;
        const bool is_shortest = node.mate_in == node.at_least;
        if (stop.stopped() || (!is_shortest && done.size() > kMostPolished)) return;
        problem_.after(reply, [&] { polish_from(steps, stop, done, depth + 1); });
      }
    });
  }

  // The first of the longest, in the proof's order.
  std::pair<Move, int> longest_reply() {
    problem_.position.legal_moves(replies_);
    std::pair<Move, int> longest{};
    for (const Move reply : replies_) {
      const int mate_in = problem_.graph.node_for(position().key_after(reply)).mate_in;
      const bool is_earlier =
          std::pair(reply.from, reply.to) < std::pair(longest.first.from, longest.first.to);
      if (mate_in > longest.second || (mate_in == longest.second && is_earlier))
        longest = {reply, mate_in};
    }
    return longest;
  }

  Problem<Position> problem_;
  Expander<Position, const Guide> expander_;
  ProofNumberSearch<Position, const Guide> proof_numbers_{problem_, expander_};
  DepthLimited<Position> exact_{problem_};
  Fortress<Position, const Guide> fortress_{problem_, expander_};
  Trail<Position> trail_{problem_.position};
  typename Position::MoveList replies_;
};

}  // namespace qipan::xiangqi
