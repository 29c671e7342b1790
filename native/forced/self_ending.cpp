// In a selfmate every defence must mate, so one that gives no check spoils the attacker's move.
// Most moves leave such a defence in plain sight, and those are never played.
#include "self_ending.hpp"

#include <algorithm>
#include <span>

#include "chess/flights.hpp"

namespace satranj {
namespace {

// Could the defender's man on `from` uncover a check to a king on `target`, whatever else moves?
bool may_discover(const Position& position, Square from, Square target) {
    const Bitboard sliders =
        position.enemy() & line(from, target) &
        ((reach(Bishop, target) & position.diagonal) | (reach(Rook, target) & position.straight));
    for (const Square slider : each{sliders})
        if (between(slider, target) & bit(from)) return true;
    return false;
}

// A step by one of the defender's men other than the king. The attacker is to move.
struct SpareMove {
    SpareMove() = default;
    SpareMove(const Position& position, Square its_from)
        : piece(position.piece_on(its_from)),
          from(its_from),
          pins(line(position.king[!position.turn], from)) {
        // A piece takes whatever comes to a square next to it, but a pawn can be blocked.
        steps = piece == Pawn
                    ? advance(!position.turn, bit(from)) & ~position.occupied() & ~back_ranks
                    : attacks(piece, from, everywhere) & ~position.enemy();
    }

    bool is_quiet(const Position& position, Square king) const {
        const Bitboard checks = attacks(position.turn, piece, king, 0) | bit(king);
        return steps & ~checks && !may_discover(position, from, king);
    }

    // Where a man must go from `origin` to stop it, by a capture, a block or a pin.
    Bitboard stopped_from(Square origin) const {
        return pins & bit(origin) ? everywhere : pins | bit(from) | (piece == Pawn ? steps : 0);
    }

    Piece piece;
    Square from;
    Bitboard pins;
    Bitboard steps;
};

// The attacker's moves that may leave the defender nothing but checks.
class Candidates {
public:
    explicit Candidates(const Position& position)
        : position_(position),
          own_king_(position.king[position.turn]),
          king_(position.king[!position.turn]),
          checks_(position),
          shields_(position.shields(position.turn, king_)),
          flights_(position.flights(!position.turn)),
          king_may_check_(may_discover(position, king_, own_king_)) {
        for (const Square from : each{position.enemy() & ~bit(king_) & ~shields_}) {
            spares_[spare_count_] = SpareMove(position, from);
            spare_count_ += spares_[spare_count_].is_quiet(position, own_king_);
            if (spare_count_ == spares_.size()) break;
        }
    }

    Bitboard among(Piece piece, Square from, Bitboard targets) const {
        const Bitboard special = targets & special_targets(position_, piece);
        if (piece == King) return special | among_steps_of_the_king(targets);
        if (!(shields_ & bit(from))) {
            Bitboard stopping = everywhere;
            for (const SpareMove& spare : spares()) stopping &= spare.stopped_from(from);
            targets &= stopping | checks_.direct(piece);
        }
        return special |
               (king_may_check_ ? targets : covering(position_, flights_, piece, from, targets));
    }

private:
    std::span<const SpareMove> spares() const { return {spares_.data(), spare_count_}; }

    Bitboard among_steps_of_the_king(Bitboard targets) const {
        const Bitboard closing = covering(position_, flights_, King, own_king_, targets);
        for (const Square to : each{targets}) {
            const auto survives = [&](const SpareMove& spare) {
                return !(spare.stopped_from(own_king_) & bit(to)) && spare.is_quiet(position_, to);
            };
            const bool king_flees = !(closing & bit(to)) && !may_discover(position_, king_, to);
            if (king_flees ||
                (!(shields_ & bit(own_king_)) && std::ranges::any_of(spares(), survives)))
                targets ^= bit(to);
        }
        return targets;
    }

    const Position& position_;
    const Square own_king_, king_;
    const Checks checks_;
    const Bitboard
        shields_;  // the attacker's that may uncover a check, and the defender's pinned men
    const Bitboard flights_;
    const bool king_may_check_;
    std::array<SpareMove, 3> spares_;  // hardly any move stops three
    std::size_t spare_count_ = 0;
};

bool has_move_without_check(const Position& position, const Mobility& mobility) {
    const Checks checks(position);
    const Bitboard discoverers = position.shields(position.turn, position.king[!position.turn]);
    return mobility.any_piece([&](Piece piece, Square from, Bitboard targets) {
        return !(discoverers & bit(from)) && targets & ~checks.possible(position, piece);
    });
}

}  // namespace

bool must_end(const Position& position, Aim aim) {
    const Mobility mobility(position);
    if (aim == Aim::Mate && has_move_without_check(position, mobility)) return false;
    bool can_move = false;
    const bool escapes = mobility.any_piece([&](Piece piece, Square from, Bitboard targets) {
        can_move |= targets != 0;
        return any_move(piece, from, targets,
                        [&](Move move) { return !has_ended(position.after(move), aim); });
    });
    return can_move && !escapes;
}

MoveList moves_that_force_the_end(const Position& position, Aim aim) {
    const Candidates candidates(position);
    MoveList moves;
    Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
        if (aim == Aim::Mate && targets) targets = candidates.among(piece, from, targets);
        return any_move(piece, from, targets, [&](Move move) {
            if (must_end(position.after(move), aim)) moves.add(move);
            return false;
        });
    });
    return moves;
}

}  // namespace satranj
