// How many moves a man needs to reach a goal, on an otherwise empty board.
#pragma once

#include "chess/position.hpp"

namespace satranj {

// A square, and the piece that a man is when it stands there.
using Goal = std::uint16_t;

constexpr Goal no_goal = 6 * 64;
constexpr Goal goal_of(Piece piece, Square square) {
    return static_cast<Goal>(piece * 64 + square);
}

// By goal. `no_goal` takes no move, and one out of reach takes more than any problem has.
using Distances = std::array<std::uint8_t, no_goal + 1>;

// A pawn may capture, wherever it likes, as many men as there are `victims`.
const Distances& distances(Colour colour, Piece piece, Square from, int victims);

// The same for a man of a position, where castling may take it further. The rook's move is free.
Distances distances_with_castling(const Position& position, Square from, int victims);

}  // namespace satranj
