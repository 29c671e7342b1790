// The last move of a selfmate or selfstalemate, found without playing every move.
#pragma once

#include "chess/aim.hpp"

namespace satranj {

// The side to move has a move, and every one mates or stalemates.
bool must_end(const Position& position, Aim aim);

// The moves after which that is so.
MoveList moves_that_force_the_end(const Position& position, Aim aim);

// Those of a selfmate. `attacked` is what the side to move attacks.
MoveList selfmates_in_one(const Position& position, Bitboard attacked);

}  // namespace satranj
