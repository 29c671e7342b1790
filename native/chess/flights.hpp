// Which moves could take away every flight of the other king.
#pragma once

#include "position.hpp"

namespace satranj {

// Keeps the `targets` from which `piece` could attack all the `flights`, apart from those on a line
// that it opens by leaving `from`. This does not allow for en passant or castling.
inline Bitboard covering(const Position& position, Bitboard flights, Piece piece, Square from,
                         Bitboard targets) {
    if (!targets) return 0;
    for (const Square slider : each{position.aimed_at(position.turn, from)})
        if (!(between(slider, from) & position.occupied())) flights &= ~line(slider, from);
    for (const Square flight : each{flights})
        targets &= piece == Pawn ? pawn_attacks(!position.turn, flight) : reach(piece, flight);
    return targets;
}

}  // namespace satranj
