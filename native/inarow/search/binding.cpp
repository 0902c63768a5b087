#include "common/binding.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/unique_ptr.h>

#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "common/arrays.hpp"
#include "inarow/search/cover.hpp"
#include "inarow/search/dolls.hpp"
#include "inarow/search/transfer.hpp"

namespace nb = nanobind;
using namespace qipan;
using namespace qipan::inarow;

namespace {

template <class T, int kAxes>
std::span<const T> view(const Input<T, kAxes>& array) {
  return {array.data(), array.size()};
}

template <class T>
nb::ndarray<nb::numpy, T> to_numpy(std::vector<T> values) {
  auto* held = new std::vector<T>(std::move(values));
  const nb::capsule owner(held, [](void* p) noexcept { delete static_cast<std::vector<T>*>(p); });
  return {held->data(), {held->size()}, owner};
}

HittingSet hitting_set(const Input<int, 2>& lines, const Input<Cost>& costs) {
  return {view<int, 2>(lines), lines.shape(1), view<Cost, 1>(costs)};
}

void bind_cover(nb::module_& module) {
  nb::class_<Cover>(module, "Cover")
      .def("__init__",
           [](Cover* self, Input<int, 2> lines, Input<Cost> costs, Input<int> start,
              std::uint64_t seed) {
             nb::gil_scoped_release released;
             new (self) Cover(hitting_set(lines, costs), view<int, 1>(start), seed);
           })
      .def("run",
           [](Cover& cover, std::int64_t steps, nb::handle deadline, Cost target) {
             run_released(deadline, [&](Stop& stop) { cover.run(steps, target, stop); });
           })
      .def(
          "restart", [](Cover& cover) { cover.restart(); },
          nb::call_guard<nb::gil_scoped_release>())
      .def("cost", &Cover::best_cost)
      .def("chosen", [](const Cover& cover) { return to_numpy(cover.best()); });
}

void bind_dolls(nb::module_& module) {
  nb::class_<Dolls>(module, "Dolls")
      .def_static("create",
                  [](Input<int, 2> lines, Input<Cost> costs, std::size_t memory) {
                    nb::gil_scoped_release released;
                    return Dolls::create(hitting_set(lines, costs), memory);
                  })
      .def("grow",
           [](Dolls& dolls, int size, nb::handle deadline) {
             run_released(deadline, [&](Stop& stop) { dolls.grow(size, stop); });
           })
      .def("optimum", &Dolls::optimum)
      .def("nodes", &Dolls::nodes)
      .def("solution",
           [](Dolls& dolls, nb::handle deadline) {
             return to_numpy(
                 run_released(deadline, [&](Stop& stop) { return dolls.solution(stop); }));
           })
      .def("paths", [](Dolls& dolls, nb::handle deadline) {
        Paths paths = run_released(deadline, [&](Stop& stop) { return dolls.paths(stop); });
        return nb::make_tuple(to_numpy(std::move(paths.layer_sizes)),
                              to_numpy(std::move(paths.edges)));
      });
}

// A block takes milliseconds, so the caller watches the deadline between blocks.
void bind_transfer(nb::module_& module) {
  const auto released = [](auto kernel) {
    nb::gil_scoped_release without_gil;
    return kernel();
  };
  nb::class_<Transfer>(module, "Transfer")
      .def(nb::init<int>())
      .def("middle_rows", [](const Transfer& transfer) { return to_numpy(transfer.middle_rows()); })
      .def("advance",
           [=](Transfer& transfer, int block, int shift) {
             const auto values = released([&] { return transfer.advance(block, shift); }).of;
             return to_numpy(std::vector<int>(values.begin(), values.end()));
           })
      .def("finish_row", &Transfer::finish_row)
      .def("meet", [=](const Transfer& transfer, int block, bool longer) {
        const auto best = released([&] { return transfer.meet(block, longer); });
        return nb::make_tuple(best.total, best.upper, best.lower, best.above);
      });
  module.attr("LANES") = Transfer::kLanes;
  module.attr("WIDEST") = Transfer::kWidest;
}

}  // namespace

NB_MODULE(_search, module) {
  bind_cover(module);
  bind_dolls(module);
  bind_transfer(module);
}
