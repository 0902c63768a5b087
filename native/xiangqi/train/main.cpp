// Trains the mate search's network from nothing, on its own searches of random positions.
//
//   train OUTPUT MILLIONS_OF_STEPS [ban]
//
// With `ban`, a win by the ban on perpetual check counts as a mate does.
#include <cstdio>
#include <fstream>
#include <random>
#include <string>

#include "xiangqi/mate/proof_numbers.hpp"
#include "xiangqi/train/learner.hpp"
#include "xiangqi/train/marker.hpp"
#include "xiangqi/train/random_problem.hpp"

namespace qipan::xiangqi {
namespace {

using Move = StandardPosition::Move;

constexpr std::uint64_t kFirstSlice = 100;
constexpr std::uint64_t kLastSlice = 3200;
constexpr std::uint64_t kHardSteps = 200;
constexpr std::size_t kKeptLessons = 400'000;
constexpr int kStepsPerLesson = 3;
constexpr std::uint64_t kStepsPerRefresh = 200'000;
constexpr float kFirstRate = 0.13f;

// Estimates as the network does, and notes what the network saw at each node.
class RecordingGuide {
 public:
  struct Sight {
    Key key;
    std::size_t first_row, first_move, row_count;
  };

  explicit RecordingGuide(const Network& network) : network_(network) {}

  void estimate(StandardPosition& position, Color attacker, std::span<Candidate<Move>> moves) {
    const Features features(position, attacker, moves);
    network_.estimate(features, moves);
    const auto seen = features.position_rows();
    sights.push_back({position.key(), rows.size(), move_rows.size(), seen.size()});
    rows.insert(rows.end(), seen.begin(), seen.end());
    for (const auto& move : moves) move_rows.push_back(features.move_rows(move));
  }

  void clear() {
    sights.clear();
    rows.clear();
    move_rows.clear();
  }

  std::vector<Sight> sights;
  std::vector<Row> rows;
  std::vector<MoveRows> move_rows;

 private:
  const Network& network_;
};

class Trainer {
 public:
  explicit Trainer(Aim aim) : aim_(aim) {}

  std::vector<std::int8_t> run(std::uint64_t steps) {
    for (std::uint64_t done = 0, refreshed = 0, reported = 0; done < steps;) {
      const std::uint64_t spent = study(problems_.next());
      done += spent;
      practise(spent / kStepsPerLesson, kFirstRate * (1 - 0.97f * float(done) / float(steps)));
      if (done - refreshed > kStepsPerRefresh) {
        network_ = Network(learner_.weights());
        refreshed = done;
      }
      if (done - reported > steps / 20) {
        std::fprintf(stderr, "%5.1f M steps: %d problems, %d proved, %d hard, error %.4f\n",
                     double(done) / 1e6, tally_.problems, tally_.proved, tally_.hard,
                     tally_.loss / tally_.results);
        tally_ = {};
        reported = done;
      }
    }
    return learner_.weights();
  }

 private:
  // Searches for longer while a mate looks likely enough. Returns the steps spent.
  std::uint64_t study(const StandardPosition& position) {
    Problem problem(position, false, SIZE_MAX);
    problem.aim = aim_;
    Expander expander(problem, guide_);
    ProofNumberSearch search(problem, expander);
    guide_.clear();
    const NodeId root = problem.graph.find_or_add(position.key());
    const float patience = (problems_.last_is_variant() ? 6 : 3) + float(random_() % 60) / 10;
    Stop never;
    for (std::uint64_t slice = kFirstSlice;; slice *= 2) {
      problem.begin_slice(slice, never);
      search.run();
      const Marker marks(problem.graph, root);
      const bool goes_on = problem.paused && !problem.graph[root].is_settled();
      if (goes_on && slice < kLastSlice && marks.promise(root) > std::exp2(-patience)) continue;
      keep_lessons(problem.graph, marks);
      // Composed problems have small proofs that are hard to find.
      const bool is_proved = problem.graph[root].is_proved();
      const bool is_hard =
          is_proved && problem.steps > kHardSteps && marks[root].size < 2.0 * problem.steps;
      if (is_hard) problems_.keep_last();
      ++tally_.problems;
      tally_.proved += is_proved;
      tally_.hard += is_hard;
      return problem.steps;
    }
  }

  // Nodes with more below them know more, and are kept more often.
  void keep_lessons(Graph<Move>& graph, const Marker& marks) {
    for (const auto& sight : guide_.sights) {
      const NodeId id = graph.find(sight.key);
      if (marks[id].nodes < 2 + int(random_() % 12)) continue;
      if (lessons_.size() < kKeptLessons) lessons_.emplace_back();
      Lesson& lesson = lessons_[lessons_made_++ % kKeptLessons];
      const auto rows = std::span(guide_.rows).subspan(sight.first_row, sight.row_count);
      lesson.rows.assign(rows.begin(), rows.end());
      lesson.results.clear();
      const MoveRows* move_rows = &guide_.move_rows[sight.first_move];
      for (const Edge<Move>& edge : graph[id].edges()) {
        if (edge.child != kNoNode)
          lesson.results.push_back({*move_rows, marks.promise(edge.child)});
        ++move_rows;
      }
    }
  }

  void practise(std::uint64_t count, float rate) {
    for (; count > 0 && !lessons_.empty(); --count) {
      const Lesson& lesson = lessons_[random_() % lessons_.size()];
      tally_.loss += learner_.learn(lesson, rate);
      tally_.results += lesson.results.size();
    }
  }

  struct Tally {
    int problems = 0, proved = 0, hard = 0;
    double loss = 0, results = 0;
  };

  const Aim aim_;
  std::mt19937 random_;
  Learner learner_{random_};
  Network network_{learner_.weights()};
  RecordingGuide guide_{network_};
  RandomProblems problems_{1};
  std::vector<Lesson> lessons_;
  std::size_t lessons_made_ = 0;
  Tally tally_;
};

}  // namespace
}  // namespace qipan::xiangqi

int main(int count, char** arguments) {
  using namespace qipan::xiangqi;
  const bool with_ban = count == 4 && std::string(arguments[3]) == "ban";
  if (count != 3 + with_ban) return std::puts("usage: train OUTPUT MILLIONS_OF_STEPS [ban]"), 2;
  const auto weights =
      Trainer(with_ban ? Aim::kWin : Aim::kMate).run(std::uint64_t(std::stod(arguments[2]) * 1e6));
  std::ofstream file(arguments[1], std::ios::binary);
  file.write(reinterpret_cast<const char*>(weights.data()), std::streamsize(weights.size()));
  return file.flush() ? 0 : 1;
}
