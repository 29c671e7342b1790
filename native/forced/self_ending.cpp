// In a selfmate every defence must mate, so one that gives no check spoils the attacker's move.
// Most moves leave such a defence in plain sight, and those are never played.
#include "self_ending.hpp"

#include <span>

#include "chess/flights.hpp"

namespace satranj {
namespace {

// The attacker is to move in all these positions.

// Each defending man that is the only one between `target` and a slider of `by`.
Bitboard lone_defenders(const Position& position, Colour by, Square target) {
    Bitboard found = 0;
    for (const Square slider : each{position.aimed_at(by, target)}) {
        const Bitboard defenders = between(slider, target) & position.enemy();
        if (!several(defenders)) found |= defenders;
    }
    return found;
}

// The defender's men that could uncover a check to a king on `target`, once the attacker's men
// have stepped aside.
Bitboard defending_batteries(const Position& position, Square target) {
    return lone_defenders(position, !position.turn, target);
}

// The defender's men that are pinned, or would be once the attacker's men have stepped aside.
Bitboard pinnable_defenders(const Position& position) {
    return lone_defenders(position, position.turn, position.king[!position.turn]);
}

// Where a defending man cannot give a direct check to a king on `target`, whatever else moves.
Bitboard quiet_squares(const Position& position, Piece piece, Square target) {
    return ~(piece == Pawn ? pawn_attacks(position.turn, target) | back_ranks
                           : reach(piece, target));
}

// Up to three of the defender's men, other than the king, that have a step without check.
class SpareMoves {
public:
    // Takes them from `men`, which must not be pinned or the front of a battery.
    SpareMoves(const Position& position, Bitboard men) : position_(position) {
        const Bitboard in_line = reach(Queen, position.king[!position.turn]);
        // Those that cannot be pinned come first.
        if (!add(men & ~in_line)) add(men & in_line);
    }

    // Where one man could stop them all.
    Bitboard stops() const { return stops_; }

    // Is one of them still a step without check when the attacker's king has gone to `to`?
    // `batteries` are those against that square.
    bool survive(Square to, Bitboard batteries) const {
        for (const Spare& spare : std::span(spares_.data(), count_))
            if (!(spare.stops & bit(to)) && !(batteries & bit(spare.from)) &&
                spare.steps & quiet_squares(position_, spare.piece, to) & ~bit(to))
                return true;
        return false;
    }

private:
    struct Spare {
        Piece piece;
        Square from;
        Bitboard steps;
        Bitboard stops;  // where an attacking man could capture, block or pin it
    };

    // Says whether the list is full.
    bool add(Bitboard men) {
        const Colour turn = position_.turn;
        const Bitboard free_pawns = position_.pawns & advance(turn, ~position_.occupied());
        for (const Square from : each{men & (~position_.pawns | free_pawns)}) {
            const Piece piece = position_.piece_on(from);
            // A piece takes whatever comes to a square next to it, but a pawn can be blocked.
            const Bitboard blocks = piece == Pawn ? advance(!turn, bit(from)) : 0;
            const Bitboard steps =
                piece == Pawn ? blocks : attacks(piece, from, everywhere) & ~position_.enemy();
            const Square king = position_.king[turn];
            if (!(steps & quiet_squares(position_, piece, king) & ~bit(king))) continue;
            const Bitboard stops = bit(from) | blocks | line(position_.king[!turn], from);
            spares_[count_++] = {piece, from, steps, stops};
            stops_ &= stops;
            if (count_ == spares_.size()) return true;
        }
        return false;
    }

    const Position& position_;
    std::array<Spare, 3> spares_;  // hardly any move stops three
    std::size_t count_ = 0;
    Bitboard stops_ = everywhere;
};

// Finds the moves after which every defence mates.
class SelfmateFinder {
public:
    SelfmateFinder(const Position& position, Bitboard attacked)
        : position_(position),
          turn_(position.turn),
          own_king_(position.king[turn_]),
          king_(position.king[!turn_]),
          checks_(position),
          discoverers_(position.shields(turn_, king_) & position.own()),
          batteries_(defending_batteries(position, own_king_)),
          flights_(reach(King, king_) & ~position.enemy() & ~attacked),
          parriers_(position.enemy() & ~bit(king_) & ~batteries_ & ~pinnable_defenders(position)),
          spares_(position, parriers_) {}

    void find(MoveList& found) const {
        by<Queen>(found);
        by<Rook>(found);
        by<Knight>(found);
        by<Bishop>(found);
        by_pawn(found);
        by_king(found);
    }

private:
    template <Piece piece>
    void by(MoveList& found) const {
        for (const Square from : each{position_.pieces(piece) & position_.own()}) {
            const Bitboard targets = attacks(piece, from, position_.occupied()) & ~position_.own();
            play(piece, piece, from, candidates(piece, from, targets, checks_.direct(piece)),
                 found);
        }
    }

    void by_pawn(MoveList& found) const {
        const Bitboard special = special_targets(position_, Pawn);
        const Bitboard behind = advance(!turn_, checks_.direct(Pawn) | special | spares_.stops());
        const Bitboard near = behind | beside(behind) | advance(!turn_, behind) | discoverers_;
        for (const Square from : each{position_.pawns & position_.own() & near}) {
            const Bitboard targets = pawn_moves(position_, from);
            if (targets & back_ranks) {
                for (const Piece becomes : {Queen, Knight, Rook, Bishop})
                    play(Pawn, becomes, from,
                         candidates(becomes, from, targets, reach(becomes, king_)), found);
            } else {
                const Bitboard tried = candidates(Pawn, from, targets, checks_.direct(Pawn));
                play(Pawn, Pawn, from, tried | (targets & special), found);
            }
        }
    }

    void by_king(MoveList& found) const {
        Bitboard targets = reach(King, own_king_) & ~position_.own() & ~reach(King, king_);
        const Bitboard closing = covering(position_, flights_, King, own_king_, targets);
        for (const Square to : each{targets}) {
            const Bitboard batteries = defending_batteries(position_, to);
            const bool king_flees = !(closing & bit(to)) && !(batteries & bit(king_));
            if (king_flees || (!(discoverers_ & bit(own_king_)) && spares_.survive(to, batteries)))
                targets ^= bit(to);
        }
        if (position_.castling_rooks())
            targets |= Mobility(position_).king_targets() & ~reach(King, own_king_);
        play(King, King, own_king_, targets, found);
    }

    // Keeps the `targets` from which a man may leave the defender nothing but checks. It may give
    // check from the squares in `checks`.
    Bitboard candidates(Piece piece, Square from, Bitboard targets, Bitboard checks) const {
        const bool discovers = discoverers_ & bit(from);
        if (!discovers) targets &= checks | spares_.stops();
        if (!(batteries_ & bit(king_)))
            targets = covering(position_, flights_, piece, from, targets);
        if (discovers) return targets;
        for (const Square to : each{targets})
            if (is_taken_without_check(to)) targets ^= bit(to);
        return targets;
    }

    bool is_taken_without_check(Square square) const {
        const Bitboard men = parriers_ & position_.attackers(!turn_, square, position_.occupied());
        for (const Square from : each{men})
            if (quiet_squares(position_, position_.piece_on(from), own_king_) & bit(square))
                return true;
        return false;
    }

    // `targets` may ignore pins and checks.
    void play(Piece piece, Piece becomes, Square from, Bitboard targets, MoveList& found) const {
        for (const Square to : each{targets}) {
            const Move move = make_move(from, to, piece, becomes);
            const Position next = position_.after(move);
            if (!next.left_in_check() && must_end(next, Aim::Mate)) found.add(move);
        }
    }

    const Position& position_;
    const Colour turn_;
    const Square own_king_, king_;
    const Checks checks_;
    const Bitboard discoverers_;
    const Bitboard batteries_;
    const Bitboard flights_;
    const Bitboard parriers_;  // the defender's men that can neither be pinned nor uncover a check
    const SpareMoves spares_;
};

MoveList selfstalemates_in_one(const Position& position) {
    MoveList moves = legal_moves(position);
    moves.keep([&](Move move) { return must_end(position.after(move), Aim::Stalemate); });
    return moves;
}

}  // namespace

bool must_end(const Position& position, Aim aim) {
    const Bitboard discoverers = position.shields(position.turn, position.king[!position.turn]);
    bool can_move = false;
    const bool escapes =
        Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
            if (!targets) return false;
            can_move = true;
            const bool has_quiet_move =
                !(discoverers & bit(from)) && targets & ~Checks(position).possible(position, piece);
            return (aim == Aim::Mate && has_quiet_move) ||
                   any_move(piece, from, targets,
                            [&](Move move) { return !has_ended(position.after(move), aim); });
        });
    return can_move && !escapes;
}

MoveList selfmates_in_one(const Position& position, Bitboard attacked) {
    MoveList moves;
    SelfmateFinder(position, attacked).find(moves);
    return moves;
}

MoveList moves_that_force_the_end(const Position& position, Aim aim) {
    return aim == Aim::Mate ? selfmates_in_one(position, position.attacked_by(position.turn))
                            : selfstalemates_in_one(position);
}

}  // namespace satranj
