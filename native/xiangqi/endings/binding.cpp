#include "common/binding.hpp"

#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "xiangqi/endings/builder.hpp"

namespace nb = nanobind;
using namespace qipan;
using namespace qipan::xiangqi;
using namespace qipan::xiangqi::endings;

namespace {

// Files, ranks, the palace's width and height, and the river.
using Sides = std::array<int, 5>;
// A FEN letter's code, how many there are, and their domain.
using Groups = std::vector<std::tuple<int, int, nb::bytes>>;

std::string_view view(const nb::bytes& data) { return {data.c_str(), data.size()}; }

Shape shape_of(const Sides& sides) { return {{sides[0], sides[1], sides[2], sides[3], sides[4]}}; }

Material material_of(const Sides& sides, const Groups& described) {
  std::vector<Group> groups;
  for (const auto& [letter, count, domain] : described) {
    groups.emplace_back(shape_of(sides), piece_named(char(letter)), count, view(domain));
  }
  return {shape_of(sides), std::move(groups)};
}

// A block travels as the low bytes of its levels and then, unless they are all 0, the high bytes.
nb::bytes packed(std::span<const Level> levels) {
  std::string bytes(2 * levels.size(), 0);
  char *const low = bytes.data(), *const high = low + levels.size();
  Level all = 0;
  for (std::size_t at = 0; at < levels.size(); ++at) {
    const Level level = levels[at];
    low[at] = static_cast<char>(level);
    high[at] = static_cast<char>(level >> 8);
    all |= level;
  }
  return nb::bytes(low, all > 0xFF ? bytes.size() : levels.size());
}

void unpack(std::string_view bytes, std::span<Level> levels) {
  const std::size_t size = levels.size();
  if (bytes.size() != size && bytes.size() != 2 * size) {
    throw std::invalid_argument("a block has the wrong length");
  }
  const auto* const low = reinterpret_cast<const unsigned char*>(bytes.data());
  std::copy_n(low, size, levels.begin());
  for (std::size_t at = size; at < bytes.size(); ++at) levels[at - size] |= low[at] << 8;
}

std::shared_ptr<Table> build(const Sides& sides, const Groups& groups, Tablebase& smaller,
                             int threads, nb::handle should_stop) {
  Material material = material_of(sides, groups);
  const double work = 4.0 * static_cast<double>(material.size());
  std::atomic<Index> done = 0;
  const nb::object ask =
      nb::cpp_function([&] { return should_stop(static_cast<double>(done) / work); });
  return run_released(ask, [&](Stop& stop) -> std::shared_ptr<Table> {
    try {
      return Builder(std::move(material), smaller, threads, stop, done).build();
    } catch (const Stopped&) {
      return nullptr;
    }
  });
}

std::optional<std::pair<int, int>> probe(const Tablebase& tables, const nb::bytes& grid, int files,
                                         bool black_to_move) {
  std::vector<Man> men;
  const std::string_view points = view(grid);
  for (int at = 0; at < std::ssize(points); ++at) {
    if (const Piece piece = piece_named(points[at])) men.push_back({piece, at % files, at / files});
  }
  const std::optional<Value> value = tables.probe(men, black_to_move ? kBlack : kRed);
  return value ? std::optional(std::pair(value->stage, value->plies)) : std::nullopt;
}

}  // namespace

NB_MODULE(_retrograde, module) {
  module.attr("MOST_IN_GROUP") = kMostInGroup;
  module.attr("MOST_MEN") = kMostMen;

  nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
    try {
      std::rethrow_exception(thrown);
    } catch (const TooManyLevels& error) {
      PyErr_SetString(PyExc_OverflowError, error.what());
    }
  });

  module.def("domain", [](const Sides& sides, int letter, const nb::bytes& starts) {
    const Shape shape = shape_of(sides);
    const std::string points =
        Group(shape, piece_named(char(letter)), 1, view(starts)).domain(shape);
    return nb::bytes(points.data(), points.size());
  });
  module.def("positions", [](const Sides& sides, const Groups& groups) {
    return 2 * material_of(sides, groups).size();
  });
  module.def("working_bytes", [](const Sides& sides, const Groups& groups) {
    return Builder::working_bytes(material_of(sides, groups));
  });
  module.def("build", &build);

  nb::class_<Table>(module, "Table")
      .def("__init__",
           [](Table* self, const Sides& sides, const Groups& groups, std::vector<int> stages,
              nb::callable read_block) {
             new (self) Table(material_of(sides, groups), std::move(stages),
                              [read_block](std::size_t block, std::span<Level> levels) {
                                const nb::gil_scoped_acquire acquired;
                                unpack(view(nb::cast<nb::bytes>(read_block(block))), levels);
                              });
           })
      .def_prop_ro("stages", &Table::stages)
      .def_prop_ro("blocks", &Table::blocks)
      .def("block", [](const Table& table, std::size_t at) { return packed(table.block(at)); });

  nb::class_<Tablebase>(module, "Tablebase")
      .def(nb::init<>())
      .def("add", &Tablebase::add)
      .def("probe", &probe)
      .def("trim", &Tablebase::trim);
}
