#include "mate_in_one.hpp"

#include "flights.hpp"
#include "moves.hpp"

namespace satranj {
namespace {

// A mating move attacks the king and each of its flights: with the piece that moves, or with
// a slider whose line that piece opens. Few moves can do so, and only those are played.
class MateFinder {
public:
    MateFinder(const Position& position, Bitboard attacked)
        : position_(position),
          king_(position.king[!position.turn]),
          flights_(reach(King, king_) & ~position.enemy() & ~attacked),
          discoverers_(position.shields(position.turn, king_)) {}

    Move mating_move() const {
        const Bitboard occupied = position_.occupied();
        const Bitboard diagonal = bishop_attacks(king_, occupied);
        const Bitboard straight = rook_attacks(king_, occupied);
        if (const Move move = by<Queen>(diagonal | straight)) return move;
        if (const Move move = by<Rook>(straight)) return move;
        if (const Move move = by<Knight>(reach(Knight, king_))) return move;
        if (const Move move = by<Bishop>(diagonal)) return move;
        if (const Move move = by_pawn()) return move;
        return by_king();
    }

private:
    template <Piece piece>
    Move by(Bitboard checking) const {
        for (const Square from : each{position_.pieces(piece) & position_.own()}) {
            Bitboard targets = discoverers_ & bit(from) ? everywhere : checking;
            targets &= reach(piece, from) & ~position_.own();
            targets = covering(position_, flights_, piece, from, targets);
            if (!targets) continue;
            targets &= attacks(piece, from, position_.occupied());
            if (const Move move = first_mate(piece, from, targets)) return move;
        }
        return no_move;
    }

    Move by_pawn() const {
        const Colour turn = position_.turn;
        const Bitboard checking = pawn_attacks(!turn, king_);
        const Bitboard last_rank = rank_for(turn, 8);
        const Bitboard behind = advance(!turn, checking | last_rank | position_.en_passant());
        const Bitboard near = behind | beside(behind) | advance(!turn, behind) | discoverers_;
        for (const Square from : each{position_.pawns & position_.own() & near}) {
            const Bitboard moves = pawn_moves(position_, from);
            const auto as = [&](Piece piece, Bitboard checks) {
                const Bitboard targets = discoverers_ & bit(from) ? moves : moves & checks;
                return covering(position_, flights_, piece, from, targets);
            };
            // En passant opens lines that `covering` misses, so it is always tried.
            const Bitboard targets =
                moves & last_rank
                    ? as(Queen, reach(Queen, king_)) | as(Knight, reach(Knight, king_))
                    : as(Pawn, checking) | (moves & position_.en_passant());
            if (const Move move = first_mate(Pawn, from, targets)) return move;
        }
        return no_move;
    }

    Move by_king() const {
        const Square from = position_.king[position_.turn];
        if (!(discoverers_ & bit(from)) && !position_.castling_rooks()) return no_move;
        return first_mate(King, from, Mobility(position_).king_targets());
    }

    // The first move to one of `targets` that mates and is legal. `targets` may ignore pins.
    Move first_mate(Piece piece, Square from, Bitboard targets) const {
        Move found = no_move;
        any_move(piece, from, targets, [&](Move move) {
            const Position next = position_.after(move);
            if (!is_checkmate(next) || next.left_in_check()) return false;
            found = move;
            return true;
        });
        return found;
    }

    const Position& position_;
    Square king_;
    Bitboard flights_;
    Bitboard discoverers_;
};

}  // namespace

Move mate_in_one(const Position& position, Bitboard attacked) {
    return MateFinder(position, attacked).mating_move();
}

bool can_end(const Position& position, Aim aim) {
    if (aim == Aim::Mate) return static_cast<bool>(mate_in_one(position));
    return Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
        return any_move(piece, from, targets,
                        [&](Move move) { return has_ended(position.after(move), aim); });
    });
}

}  // namespace satranj
