// NumPy arrays, as bindings take them.
#pragma once

#include <nanobind/ndarray.h>

namespace qipan {

template <class T, int kAxes = 1>
using Input =
    nanobind::ndarray<const T, nanobind::ndim<kAxes>, nanobind::c_contig, nanobind::device::cpu>;

}  // namespace qipan
