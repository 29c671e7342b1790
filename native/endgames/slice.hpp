// The up to 64 positions of one placement, and their moves.
#pragma once

#include "material.hpp"

namespace satranj::endgames {

// Every result is a set of squares for the loser's king.
class Slice {
public:
    Slice(const Material& material, std::size_t index, Colour winner);

    // Where the position is legal with `side` to move.
    Bitboard legal(Colour side) const;

    // Where the loser's king is in check.
    Bitboard attacked() const;

    // Of the `wanted` squares, those where `side` has a move to a position in `set`.
    Bitboard moves_into(Set set, Colour side, Bitboard wanted) const;

private:
    static constexpr int nobody = Material::nobody;

    Bitboard by_winners_king(Set set) const;
    Bitboard by_losers_king(Set set) const;
    Bitboard by_piece(Set set, int man) const;
    Bitboard by_pawn(Set set, int man) const;
    Bitboard after(Set set, int man, Square to, Piece becomes, int taken) const;
    int man_on(Square square) const;

    const Material& material_;
    Colour winner_;
    Placement placement_;            // with every pawn where it really stands
    std::size_t index_;              // of that placement
    std::array<Bitboard, 2> men_{};  // by colour, without the kings
    std::array<Bitboard, 2> pawns_{};
    Bitboard occupied_;
    int passed_ = nobody;  // the pawn that may be taken en passant
    bool is_possible_ = true;
};

}  // namespace satranj::endgames
