// The last move of a mate, found without generating every move.
#pragma once

#include "position.hpp"

namespace satranj {

// A move that mates at once, or `no_move`. `attacked` is what the side to move attacks.
Move mate_in_one(const Position& position, Bitboard attacked);

inline Move mate_in_one(const Position& position) {
    return mate_in_one(position, position.attacked_by(position.turn));
}

}  // namespace satranj
