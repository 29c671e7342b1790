#include "slice.hpp"

namespace satranj::endgames {
namespace {

constexpr Bitboard home_rank(Colour colour) { return rank_for(colour, 1); }

}  // namespace

Slice::Slice(const Material& material, std::size_t index, Colour winner)
    : material_(material),
      winner_(winner),
      placement_(material.placement(index)),
      index_(index),
      occupied_(bit(placement_.king)) {
    for (int man = 0; man < material.size(); ++man) {
        const auto [colour, piece] = material.men[man];
        Square& square = placement_.squares[man];
        if (piece == Pawn && bit(square) & back_ranks) {
            is_possible_ &= passed_ == nobody && bit(square) & home_rank(colour);
            if (!is_possible_) return;
            passed_ = man;
            square += 3 * forward(colour);
            index_ = material.index(placement_, Symmetry(placement_.king, true));
        }
        is_possible_ &= !(occupied_ & bit(square));
        occupied_ |= bit(square);
        men_[colour] |= bit(square);
        if (piece == Pawn) pawns_[colour] |= bit(square);
    }
}

Bitboard Slice::legal(Colour side) const {
    if (!is_possible_) return 0;
    Bitboard squares = ~occupied_;
    if (passed_ != nobody) {
        const Bitboard pawn = bit(placement_.squares[passed_]), skipped = advance(side, pawn);
        if (pawn & men_[side] || !(beside(pawn) & pawns_[side]) || skipped & occupied_) return 0;
        squares &= ~skipped;
    }
    if (side == winner_) return squares & ~attacked();
    // The loser's king itself may shield the other king.
    const Square king = placement_.king;
    for (int man = 0; man < material_.size(); ++man) {
        const auto [colour, piece] = material_.men[man];
        const Square from = placement_.squares[man];
        if (colour == side && attacks(colour, piece, from, occupied_) & bit(king))
            squares &= between(from, king);
    }
    return squares & ~reach(King, king);
}

Bitboard Slice::attacked() const {
    Bitboard squares = reach(King, placement_.king);
    for (int man = 0; man < material_.size(); ++man)
        if (const auto [colour, piece] = material_.men[man]; colour == winner_)
            squares |= attacks(colour, piece, placement_.squares[man], occupied_);
    return squares;
}

// Every set holds only legal positions, so a move into one is legal.
Bitboard Slice::moves_into(Set set, Colour side, Bitboard wanted) const {
    Bitboard found = side == winner_ ? 0 : by_losers_king(set);
    for (int man = 0; man < material_.size() && wanted & ~found; ++man)
        if (const auto [colour, piece] = material_.men[man]; colour == side)
            found |= piece == Pawn ? by_pawn(set, man) : by_piece(set, man);
    if (side == winner_ && wanted & ~found) found |= by_winners_king(set);
    return found & wanted;
}

Bitboard Slice::by_winners_king(Set set) const {
    Bitboard found = 0;
    Placement next = placement_;
    for (const Square to : each{reach(King, placement_.king) & ~men_[winner_]}) {
        next.king = to;
        found |= bit(to) & occupied_ ? material_.links[nobody][King][man_on(to)].look_up(set, next)
                                     : material_.look_up(set, next);
    }
    return found;
}

Bitboard Slice::by_losers_king(Set set) const {
    Bitboard targets = material_.sets(set)[index_];
    for (const Square to : each{men_[winner_]})
        targets |= bit(to) & material_.links[nobody][King][man_on(to)].look_up(set, placement_);
    return around(targets);
}

Bitboard Slice::by_piece(Set set, int man) const {
    const auto [colour, piece] = material_.men[man];
    const Square from = placement_.squares[man];
    const Bitboard targets = attacks(piece, from, occupied_);
    const Bitboard* const row = material_.sets(set) + index_ - (std::size_t(from) << 6 * man);
    Bitboard found = 0;
    for (const Square to : each{targets & ~occupied_})
        found |= row[std::size_t(to) << 6 * man] & ~between(from, to);
    for (const Square to : each{targets & men_[!colour]})
        found |= after(set, man, to, piece, man_on(to)) & ~between(from, to);
    return found;
}

Bitboard Slice::by_pawn(Set set, int man) const {
    const Colour colour = material_.men[man].colour;
    const Square from = placement_.squares[man];
    const Bitboard step = advance(colour, bit(from)) & ~occupied_;
    const Bitboard diagonals = pawn_attacks(colour, from);
    Bitboard found = 0;
    for (const Square to : each{step | (diagonals & men_[!colour])}) {
        if (bit(to) & back_ranks) {
            for (const Piece becomes : {Queen, Rook, Bishop, Knight})
                found |= after(set, man, to, becomes, man_on(to));
        } else {
            found |= after(set, man, to, Pawn, man_on(to));
        }
    }
    if (bit(from) & advance(colour, home_rank(colour))) {
        if (const Bitboard leap = advance(colour, step) & ~occupied_) {
            const bool may_be_taken = beside(leap) & pawns_[!colour];
            const Square to = may_be_taken ? from - forward(colour) : first(leap);
            found |= after(set, man, to, Pawn, nobody) & ~step;
        }
    }
    if (passed_ != nobody) {
        const Square to = placement_.squares[passed_] + forward(colour);
        if (diagonals & bit(to)) found |= after(set, man, to, Pawn, passed_);
    }
    return found;
}

Bitboard Slice::after(Set set, int man, Square to, Piece becomes, int taken) const {
    Placement next = placement_;
    next.squares[man] = to;
    return material_.links[man][becomes][taken].look_up(set, next);
}

int Slice::man_on(Square square) const {
    for (int man = 0; man < material_.size(); ++man)
        if (placement_.squares[man] == square) return man;
    return nobody;
}

}  // namespace satranj::endgames
