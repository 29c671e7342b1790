#include "distances.hpp"

#include <algorithm>
#include <memory>

namespace satranj {
namespace {

constexpr int unreachable = 255;
constexpr int most_captures = 6;

Distances nowhere() {
    Distances row;
    row.fill(unreachable);
    row[no_goal] = 0;
    return row;
}

// Allows for first spending some moves, and then going on by `onward`.
void shorten(Distances& row, int moves, const Distances& onward) {
    for (Goal goal = 0; goal < no_goal; ++goal)
        row[goal] = static_cast<std::uint8_t>(std::min<int>(row[goal], moves + onward[goal]));
}

struct Tables {
    Tables() {
        for (const Piece piece : {Knight, Bishop, Rook, Queen, King})
            for (const Square from : each{everywhere})
                of_piece[piece][from] = by_piece(piece, from);
        for (const Colour colour : {White, Black})
            for (int captures = 0; captures <= most_captures; ++captures)
                for (const Square from : each{~back_ranks})
                    of_pawn[colour][captures][from] = by_pawn(colour, from, captures);
    }

    static Distances by_piece(Piece piece, Square from) {
        Distances row = nowhere();
        Bitboard seen = 0, ring = bit(from);
        for (std::uint8_t moves = 0; ring; ++moves) {
            Bitboard next = 0;
            for (const Square square : each{ring}) {
                row[goal_of(piece, square)] = moves;
                next |= reach(piece, square);
            }
            seen |= ring;
            ring = next & ~seen;
        }
        return row;
    }

    Distances by_pawn(Colour colour, Square from, int captures) const {
        Distances row = nowhere();
        const bool may_leap = rank_of(from) == (colour == White ? 1 : 6);
        for (const Square to : each{everywhere}) {
            const int ranks = (rank_of(to) - rank_of(from)) * (colour == White ? 1 : -1);
            const int files = std::abs(file_of(to) - file_of(from));
            if (files > std::min(ranks, captures)) continue;
            const int moves = ranks - (may_leap && ranks - files >= 2);
            if (bit(to) & back_ranks) {
                for (const Piece becomes : {Knight, Bishop, Rook, Queen})
                    shorten(row, moves, of_piece[becomes][to]);
            } else {
                row[goal_of(Pawn, to)] = static_cast<std::uint8_t>(moves);
            }
        }
        return row;
    }

    std::array<BySquare<Distances>, 6> of_piece;
    std::array<std::array<BySquare<Distances>, most_captures + 1>, 2> of_pawn;
};

}  // namespace

const Distances& distances(Colour colour, Piece piece, Square from, int victims) {
    static const auto tables = std::make_unique<const Tables>();
    return piece == Pawn ? tables->of_pawn[colour][std::min(victims, most_captures)][from]
                         : tables->of_piece[piece][from];
}

Distances distances_with_castling(const Position& position, Square from, int victims) {
    const Colour colour = position.side[White] & bit(from) ? White : Black;
    const Square king = position.king[colour];
    Distances row = distances(colour, position.piece_on(from), from, victims);
    for (const Square rook : each{position.rights & back_ranks & position.side[colour]}) {
        const int way = rook > king ? 1 : -1;
        if (from == king) shorten(row, 1, distances(colour, King, king + 2 * way, 0));
        if (from == rook) shorten(row, 0, distances(colour, Rook, king + way, 0));
    }
    return row;
}

}  // namespace satranj
