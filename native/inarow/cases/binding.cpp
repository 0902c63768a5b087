#include "common/binding.hpp"

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <numeric>

#include "common/arrays.hpp"
#include "inarow/cases/tree.hpp"

namespace nb = nanobind;
using namespace qipan;
using namespace qipan::inarow;

namespace {

template <class T>
using Output = nb::ndarray<T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

void require(bool holds, const char* message) {
  if (!holds) throw nb::value_error(message);
}

void construct(Covering* self, std::vector<int> weights, Input<int, 2> rules, Input<int> minimums,
               const std::vector<int>& kept, std::vector<std::vector<int>> symmetries,
               std::vector<float> preferences) {
  const std::size_t cells = weights.size();
  const auto is_cell = [cells](int cell) { return static_cast<std::size_t>(cell) < cells; };
  require(cells > 0 && cells <= kMostCells && preferences.size() == cells, "too many cells");
  require(rules.shape(0) == minimums.size() && rules.shape(1) == cells,
          "the rules need one row a minimum and one column a weight");
  require(std::ranges::all_of(kept, is_cell), "no such cell");
  for (const std::vector<int>& image : symmetries) {
    require(image.size() == cells && std::ranges::all_of(image, is_cell), "no such symmetry");
  }
  Covering problem;
  problem.unit = std::max(1.0f, std::accumulate(weights.begin(), weights.end(), 0.0f) / cells);
  problem.weights = std::move(weights);
  problem.places.resize(cells);
  problem.symmetries = std::move(symmetries);
  problem.preferences = std::move(preferences);
  for (const int cell : kept) problem.root.settle(cell, false);
  for (std::size_t number = 0; number < minimums.size(); ++number) {
    Rule rule{{}, {}, minimums(number)};
    for (int cell = 0; cell < problem.cells(); ++cell) {
      if (rules(number, cell) == 0) continue;
      rule.cells.push_back(cell);
      rule.factors.push_back(rules(number, cell));
    }
    problem.add_rule(std::move(rule));
  }
  new (self) Covering(std::move(problem));
}

// The cell, the `like` and the symmetry of one step after another.
std::vector<int> steps(const Tree& tree) {
  std::vector<int> numbers;
  for (const auto [cell, like, symmetry] : tree.steps()) {
    numbers.insert(numbers.end(), {cell, like, symmetry});
  }
  return numbers;
}

// Fills each row of `table` with the scale and the multipliers of one of the sums.
void copy_sums(const Tree& tree, const std::vector<int>& numbers, Output<std::uint16_t> table) {
  require(table.shape(0) == numbers.size(), "the table needs one row a sum");
  for (std::size_t row = 0; row < numbers.size(); ++row) {
    const Sum& sum = tree.sum(numbers[row]);
    require(table.shape(1) == 1 + sum.times.size(), "the table needs one column a number");
    table(row, 0) = sum.scale;
    std::ranges::copy(sum.times, &table(row, 0) + 1);
  }
}

}  // namespace

NB_MODULE(_cases, module) {
  module.attr("MOST_CELLS") = kMostCells;
  nb::class_<Covering>(module, "Covering")
      .def("__init__", construct)
      .def("estimate", [](const Covering& problem) {
        return Splitter(problem, 0).estimate(problem.root).bound;
      });
  nb::enum_<Tree::Keep>(module, "Keep")
      .value("OUTLINE", Tree::Keep::kOutline)
      .value("COUNT", Tree::Keep::kCount)
      .value("SUMS", Tree::Keep::kSums);
  nb::class_<Tree>(module, "Tree")
      .def(nb::init<const Covering&, double, Tree::Keep, float>(), nb::keep_alive<1, 2>())
      .def("follow",
           [](Tree& tree, Input<int> outline) { tree.follow({outline.data(), outline.size()}); })
      .def("narrow", [](Tree& tree, Input<int> outline,
                        int end) { tree.narrow({outline.data(), outline.size()}, end); })
      .def("grow",
           [](Tree& tree, std::int64_t most, nb::handle deadline) {
             run_released(deadline, [&](Stop& stop) { tree.grow(most, stop); });
             return tree.is_closed();
           })
      .def("closed_cases", &Tree::closed_cases)
      .def("board", &Tree::board)
      .def("outline", &Tree::outline)
      .def("steps", steps)
      .def("sum_numbers", &Tree::sum_numbers)
      .def("copy_sums", copy_sums);
}
