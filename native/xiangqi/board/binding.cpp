#include "common/binding.hpp"

#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "xiangqi/board/perft.hpp"
#include "xiangqi/board/placement.hpp"
#include "xiangqi/rules/codes.hpp"
#include "xiangqi/rules/large_position.hpp"
#include "xiangqi/rules/standard_position.hpp"

namespace nb = nanobind;
using namespace qipan;
using namespace qipan::xiangqi;

namespace {

std::string_view view(const nb::bytes& data) { return {data.c_str(), data.size()}; }

// A bytes object that `fill(data, stop)` writes in place: a grid may be hundreds of megabytes.
template <class Fill>
nb::bytes filled_bytes(std::size_t size, nb::handle deadline, Fill fill) {
  auto result = nb::steal<nb::bytes>(PyBytes_FromStringAndSize(nullptr, Py_ssize_t(size)));
  if (!result.is_valid()) throw nb::python_error();
  char* data = PyBytes_AsString(result.ptr());
  run_released(deadline, [&](Stop& stop) { fill(data, stop); });
  return result;
}

template <class Position, auto generate>
std::vector<Code> sorted_moves(const Position& position) {
  typename Position::MoveList moves;
  (position.*generate)(moves);
  std::vector<Code> codes;
  codes.reserve(moves.size());
  for (const auto move : moves) codes.push_back(encode(position, move));
  std::ranges::sort(codes);
  return codes;
}

// Lets Python call a test of one move with the move's code.
template <class Position, auto test>
bool test_move(const Position& position, Code code) {
  return (position.*test)(decode(position, code));
}

template <class Position>
nb::bytes grid_bytes(const Position& position, nb::handle deadline) {
  const Geometry geometry = position.geometry();
  const std::size_t points = std::size_t(geometry.files) * geometry.ranks;
  return filled_bytes(points, deadline, [&](char* next, Stop& stop) {
    for (int rank = 0; rank < geometry.ranks; ++rank) {
      stop.requested();
      next = spell_rank(position, rank, next);
    }
  });
}

template <class Position>
void bind_position(nb::module_& module, const char* name) {
  using Self = const Position&;
  nb::class_<Position>(module, name)
      .def("__init__",
           [](Position* self, nb::bytes grid, int files, int ranks, int palace_width,
              int palace_height, int river, bool black_to_move, nb::handle deadline) {
             const Geometry geometry{files, ranks, palace_width, palace_height, river};
             run_released(deadline, [&, points = view(grid)](Stop& stop) {
               new (self) Position(points, geometry, Color(black_to_move), stop);
             });
           })
      .def("copy", [](Self self) { return self; })
      .def("grid", grid_bytes<Position>)
      .def("key", &Position::key)
      .def("at", [](Self self, Code index) { return self.at(point_of(self, index)); })
      .def("general",
           [](Self self, bool black) { return index_of(self, self.general(Color(black))); })
      .def("attackers",
           [](Self self, Code index, bool black) {
             std::vector<Code> found;
             self.for_each_attacker(point_of(self, index), Color(black),
                                    [&](Point from) { found.push_back(index_of(self, from)); });
             return found;
           })
      .def("in_check", &Position::in_check)
      .def("has_legal_move", &Position::has_legal_move)
      .def("legal_moves", sorted_moves<Position, &Position::legal_moves>)
      .def("pseudo_legal_moves", sorted_moves<Position, &Position::pseudo_legal_moves>)
      .def("is_pseudo_legal", test_move<Position, &Position::is_pseudo_legal>)
      .def("is_safe", test_move<Position, &Position::is_safe>)
      .def("gives_check", test_move<Position, &Position::gives_check>)
      .def("play", [](Position& self, Code code) { return self.play(decode(self, code)); })
      .def("undo", [](Position& self, Code code,
                      Piece captured) { self.undo(decode(self, code), captured); })
      .def("pass_turn", &Position::pass)
      .def("perft", [](Position& self, int depth, nb::handle deadline) {
        return run_released(deadline, [&](Stop& stop) { return perft(self, depth, stop); });
      });
}

}  // namespace

NB_MODULE(_rules, module) {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const TooManyMoves& error) {
      PyErr_SetString(nb::module_::import_("qipan.errors").attr("LimitError").ptr(), error.what());
    }
  });
  bind_position<StandardPosition>(module, "StandardPosition");
  bind_position<LargePosition>(module, "LargePosition");
  module.def("measure_placement", [](std::string_view text, nb::handle deadline) {
    return run_released(deadline, [&](Stop& stop) { return measure_placement(text, stop); });
  });
  module.def("expand_placement",
             [](std::string_view text, std::size_t files, std::size_t ranks, nb::handle deadline) {
               return filled_bytes(files * ranks, deadline, [&](char* grid, Stop& stop) {
                 expand_placement(text, files, grid, stop);
               });
             });
  module.def("write_placement",
             [](nb::bytes grid, std::size_t files, bool count_runs, nb::handle deadline) {
               return run_released(deadline, [&, points = view(grid)](Stop& stop) {
                 return write_placement(points, files, count_runs, stop);
               });
             });
}
