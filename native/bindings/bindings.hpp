// What the Python bindings share. Moves are passed in UCI, positions in FEN, squares by number.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "chess/moves.hpp"
#include "gil.hpp"

namespace satranj::bindings {

namespace nb = nanobind;
using namespace nb::literals;

using MaybeUci = std::optional<std::string>;
using WithoutGil = nb::call_guard<ReleasedGil>;

// `None` in Python is `no_move` here. An illegal move raises ValueError.
Move parse_move(const Position& position, const MaybeUci& uci);
MaybeUci write_move(Move move);
std::vector<std::string> write_moves(const MoveList& moves);

// Each adds the classes and functions of one subject to the module.
void bind_chess(nb::module_& module);
void bind_forced_play(nb::module_& module);
void bind_help_play(nb::module_& module);
void bind_lines(nb::module_& module);
void bind_reflex_play(nb::module_& module);
void bind_board_searches(nb::module_& module);
void bind_sweeps(nb::module_& module);
void bind_proofs(nb::module_& module);

}  // namespace satranj::bindings
