// One defence refutes most first moves of a mate in two. This tells which, without
// playing them. docs/search.md gives the argument.
#pragma once

#include "chess/moves.hpp"

namespace satranj {

// Every move of some men, and the moves of each kind of piece to some squares.
struct MoveSet {
    Bitboard men = 0;
    std::array<Bitboard, 6> targets{};

    bool contains(Move move) const {
        return (men >> move.from | targets[move.piece] >> move.to) & 1;
    }
    bool is_every_move() const { return men == everywhere; }

    void add_moves_to(Bitboard squares) {
        for (Bitboard& of_a_piece : targets) of_a_piece |= squares;
    }
};

// The attacker is to move. After any move outside this set, `defence` is legal and leaves no mate
// in one. It may be any move that the defender has made somewhere.
MoveSet moves_that_may_beat(const Position& position, Move defence);

}  // namespace satranj
