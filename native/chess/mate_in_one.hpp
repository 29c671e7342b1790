// The last move of a mate, found without generating every move.
#pragma once

#include "aim.hpp"

namespace satranj {

// A move that mates at once, or `no_move`. `attacked` is what the side to move attacks.
Move mate_in_one(const Position& position, Bitboard attacked);

inline Move mate_in_one(const Position& position) {
    return mate_in_one(position, position.attacked_by(position.turn));
}

// Can the side to move mate at once, or stalemate, as `aim` asks?
bool can_end(const Position& position, Aim aim);

}  // namespace satranj
