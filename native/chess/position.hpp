// A chess position, small enough that making a move is making a copy.
#pragma once

#include <cassert>
#include <string>

#include "bitboard.hpp"

namespace satranj {

// Castling is the king's move. A move with `from == to` stands for none.
struct Move {
    std::uint8_t from;
    std::uint8_t to;
    Piece piece;
    Piece becomes;

    bool operator==(const Move&) const = default;
    explicit operator bool() const { return from != to; }
    std::uint16_t squares() const { return static_cast<std::uint16_t>(from << 6 | to); }
    std::string uci() const;
};

constexpr Move no_move{0, 0, Pawn, Pawn};

constexpr Move make_move(Square from, Square to, Piece piece, Piece becomes) {
    return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), piece, becomes};
}

constexpr bool is_castling(Move move) {
    return move.piece == King && (move.to - move.from == 2 || move.from - move.to == 2);
}

// Which of a position's four sets hold a piece: pawns, knights, diagonal and straight.
constexpr std::array<std::array<Bitboard, 4>, 6> sets_of_a_piece{{{everywhere, 0, 0, 0},
                                                                  {0, everywhere, 0, 0},
                                                                  {0, 0, everywhere, 0},
                                                                  {0, 0, 0, everywhere},
                                                                  {0, 0, everywhere, everywhere},
                                                                  {0, 0, 0, 0}}};

struct Position {
    // The caller has validated `fen`.
    static Position from_fen(const std::string& fen);

    std::array<Bitboard, 2> side{};
    Bitboard pawns = 0;
    Bitboard knights = 0;
    Bitboard diagonal = 0;  // bishops and queens
    Bitboard straight = 0;  // rooks and queens
    Bitboard rights = 0;    // rooks that may castle, and the square for an en passant capture
    std::array<std::uint8_t, 2> king{};
    Colour turn = White;

    Bitboard own() const { return side[turn]; }
    Bitboard enemy() const { return side[!turn]; }
    Bitboard occupied() const { return side[White] | side[Black]; }
    Bitboard en_passant() const { return rights & ~back_ranks; }
    Bitboard castling_rooks() const { return rights & back_ranks & own(); }

    Bitboard pieces(Piece piece) const {
        switch (piece) {
            case Pawn:
                return pawns;
            case Knight:
                return knights;
            case Bishop:
                return diagonal & ~straight;
            case Rook:
                return straight & ~diagonal;
            case Queen:
                return diagonal & straight;
            default:
                return bit(king[White]) | bit(king[Black]);
        }
    }

    // A man must stand there.
    Piece piece_on(Square square) const {
        for (const Piece piece : {Pawn, Knight, Bishop, Rook, Queen})
            if (pieces(piece) & bit(square)) return piece;
        return King;
    }

    // Of the pieces on `squares`, in pawns.
    int worth(Bitboard squares) const {
        return count(squares & pawns) + 3 * count(squares & knights) +
               4 * count(squares & diagonal) + 5 * count(squares & straight);
    }

    Bitboard attackers(Colour by, Square target, Bitboard blockers) const {
        return side[by] & ((pawn_attacks(!by, target) & pawns) | (reach(Knight, target) & knights) |
                           (bishop_attacks(target, blockers) & diagonal) |
                           (rook_attacks(target, blockers) & straight) |
                           (reach(King, target) & bit(king[by])));
    }

    Bitboard checkers() const { return attackers(!turn, king[turn], occupied()); }
    bool left_in_check() const { return attackers(turn, king[!turn], occupied()) != 0; }

    // Every square that `by` attacks. Rays pass through the other king, which cannot hide on them.
    Bitboard attacked_by(Colour by) const {
        const Bitboard blockers = occupied() ^ bit(king[!by]);
        Bitboard attacked = beside(advance(by, pawns & side[by])) | reach(King, king[by]);
        for (const Square from : each{knights & side[by]}) attacked |= reach(Knight, from);
        for (const Square from : each{diagonal & side[by]})
            attacked |= bishop_attacks(from, blockers);
        for (const Square from : each{straight & side[by]})
            attacked |= rook_attacks(from, blockers);
        return attacked;
    }

    // Where the king of `colour` could step.
    Bitboard flights(Colour colour) const {
        return reach(King, king[colour]) & ~side[colour] & ~attacked_by(!colour);
    }

    // The sliders of `by` that would attack `target` on an empty board.
    Bitboard aimed_at(Colour by, Square target) const {
        return side[by] & ((reach(Bishop, target) & diagonal) | (reach(Rook, target) & straight));
    }

    // Pieces of either colour that alone stand between a slider of `by` and `target`.
    Bitboard shields(Colour by, Square target) const {
        const Bitboard blockers = occupied() ^ bit(king[!by]);
        Bitboard found = 0;
        for (const Square from : each{aimed_at(by, target)}) {
            const Bitboard in_the_way = between(from, target) & blockers;
            if (!several(in_the_way)) found |= in_the_way;
        }
        return found;
    }

    Position after_pass() const {
        Position next = *this;
        next.rights &= back_ranks;
        next.turn = !turn;
        return next;
    }

    Position after(Move move) const {
        assert(own() & bit(move.from));
        assert(!((own() | pieces(King)) & bit(move.to)));
        const Bitboard to = bit(move.to), kept = ~(bit(move.from) | to);
        const auto& joins = sets_of_a_piece[move.becomes];
        Position next{.side = {side[White] & kept, side[Black] & kept},
                      .pawns = (pawns & kept) | (to & joins[0]),
                      .knights = (knights & kept) | (to & joins[1]),
                      .diagonal = (diagonal & kept) | (to & joins[2]),
                      .straight = (straight & kept) | (to & joins[3]),
                      .rights = rights & kept & back_ranks,
                      .king = king,
                      .turn = !turn};
        next.side[turn] |= to;
        if (move.piece == Pawn) {
            const Square behind = move.to - forward(turn);
            if (bit(move.to) & en_passant()) next.clear(bit(behind));
            // Without a pawn beside it a double step leaves no trace, so transpositions match.
            if (behind - forward(turn) == move.from && beside(bit(move.to)) & pawns & enemy())
                next.rights |= bit(behind);
        } else if (move.piece == King) {
            next.king[turn] = move.to;
            next.rights &= ~own();
            if (is_castling(move)) {
                next.clear(bit(move.to > move.from ? move.from + 3 : move.from - 4));
                next.put(turn, Rook, (move.from + move.to) / 2);
            }
        }
        return next;
    }

    void clear(Bitboard squares) {
        for (Bitboard* set :
             {&side[White], &side[Black], &pawns, &knights, &diagonal, &straight, &rights})
            *set &= ~squares;
    }

    void put(Colour colour, Piece piece, Square square) {
        side[colour] |= bit(square);
        const auto& joins = sets_of_a_piece[piece];
        pawns |= bit(square) & joins[0];
        knights |= bit(square) & joins[1];
        diagonal |= bit(square) & joins[2];
        straight |= bit(square) & joins[3];
        if (piece == King) king[colour] = static_cast<std::uint8_t>(square);
    }
};

}  // namespace satranj
