#include "common/binding.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "xiangqi/rules/large_position.hpp"
#include "xiangqi/rules/standard_position.hpp"
#include "xiangqi/strategy/table_player.hpp"
#include "xiangqi/strategy/unfolder.hpp"

namespace nb = nanobind;
using namespace qipan;
using namespace qipan::xiangqi;

namespace {

template <class Position>
std::optional<typename Position::Move> ask(nb::handle choose, const Position& position) {
  const std::string grid = grid_of(position);
  const nb::gil_scoped_acquire acquired;
  const auto code = nb::cast<std::optional<Code>>(choose(nb::bytes(grid.data(), grid.size())));
  return code ? std::optional(decode(position, *code)) : std::nullopt;
}

template <class Position>
std::optional<Strategy> unfold(const Position& start, bool black_holds, bool checks_only,
                               std::size_t most, const endings::Tablebase& tables,
                               bool draw_will_do, double thrift, nb::handle choose,
                               nb::handle deadline) {
  return run_released(deadline, [&](Stop& stop) {
    Unfolder<Position> unfolder(Color(black_holds), checks_only, most, stop);
    TablePlayer<Position> player(tables, draw_will_do, thrift,
                                 [&](Key key) { return unfolder.has(key); });
    return unfolder.unfold(start, [&](Position& position) {
      const auto move = player.move(position);
      return move ? move : ask(choose, position);
    });
  });
}

template <class Position>
std::optional<Code> table_move(Position position, const endings::Tablebase& tables) {
  const auto move =
      TablePlayer<Position>(tables, true, 0, [](Key) { return false; }).move(position);
  return move ? std::optional(encode(position, *move)) : std::nullopt;
}

template <auto field>
nb::list column(const Strategy& strategy) {
  nb::list values;
  for (const Strategy::Entry& entry : strategy.entries) values.append(entry.*field);
  return values;
}

}  // namespace

NB_MODULE(_unfolding, module) {
  const nb::call_guard<nb::gil_scoped_release> released;
  nb::class_<Strategy>(module, "Strategy")
      .def("__len__", [](const Strategy& strategy) { return strategy.entries.size(); })
      .def("ranks", column<&Strategy::Entry::ranks>)
      .def("moves", column<&Strategy::Entry::move>)
      .def("numbers_of_win", numbers_of_win, released)
      .def("numbers_of_draw", numbers_of_draw, released);
  module.def("unfold", unfold<StandardPosition>).def("unfold", unfold<LargePosition>);
  module.def("table_move", table_move<StandardPosition>)
      .def("table_move", table_move<LargePosition>);
}
