#include "defence_order.hpp"

#include <limits>

#include "estimates.hpp"

namespace satranj {
namespace {

// With this many moves left a refutation is large, and it pays to play defences to rate them.
constexpr int checks_played_from = 4;
constexpr int all_played_from = 5;

// What the side to move could try, if it stood in no check and no pin.
struct Room {
    explicit Room(const Position& position) {
        const Checks checks(position);
        const auto add = [&](Piece piece, Bitboard targets) {
            moves += count(targets & ~position.own());
            checking |= targets & ~position.own() & checks.direct(piece);
        };
        const auto add_piece = [&](Piece piece, Bitboard targets) {
            attacked |= targets;
            add(piece, targets);
        };
        const Bitboard own = position.own(), occupied = position.occupied();
        const Bitboard ahead = advance(position.turn, position.pawns & own);
        const Bitboard pawn_targets = (ahead & ~occupied) | (beside(ahead) & position.enemy());
        attacked = beside(ahead);
        add(Pawn, pawn_targets);
        for (const Square to : each{pawn_targets & back_ranks}) {
            moves += 2;
            add(Queen, bit(to));
        }
        add_piece(King, reach(King, position.king[position.turn]));
        for (const Square from : each{position.knights & own})
            add_piece(Knight, reach(Knight, from));
        for (const Piece piece : {Bishop, Rook, Queen})
            for (const Square from : each{position.pieces(piece) & own})
                add_piece(piece, attacks(piece, from, occupied));
    }

    int moves = 0;
    Bitboard attacked;
    Bitboard checking = 0;  // where it can give check
};

}  // namespace

DefenceOrder::DefenceOrder(const Position& position, const Mobility& mobility, Ending ending,
                           int moves, const DefenceHistory& history,
                           std::uint16_t held_at_shorter_length)
    : position_(position),
      mobility_(mobility),
      column_(ending.is_self ? 3 : std::clamp(moves - 3, 0, 2)),
      history_(history),
      king_(position.king[!position.turn]),
      checks_(position),
      discoverers_(position.shields(position.turn, king_)),
      held_at_shorter_length_(held_at_shorter_length),
      plays_checks_(moves >= checks_played_from),
      plays_all_(moves >= all_played_from || ending.is_self) {}

List<Defence> DefenceOrder::rate_all() const {
    const Bitboard guarded = position_.attacked_by(!position_.turn);
    List<Defence> defences;
    mobility_.for_each_move([&](Move move) {
        float score = at_a_glance(move);
        if (guarded & bit(move.to))
            score += points.per_point_risked[column_] * position_.worth(bit(move.from));
        if (plays_all_ || (plays_checks_ && gives_check(move))) score += by_playing(move);
        defences.add({move, score});
    });
    return defences;
}

Move DefenceOrder::guess() const {
    Defence best{no_move, std::numeric_limits<float>::lowest()};
    mobility_.any_piece([&](Piece piece, Square from, Bitboard targets) {
        const Bitboard held = history_.held_last.from == from ? bit(history_.held_last.to) : 0;
        if (piece != King && !(discoverers_ & bit(from)))
            targets &= checks_.possible(position_, piece) | position_.enemy() | held;
        return any_move(piece, from, targets, [&](Move move) {
            if (const float score = at_a_glance(move); score > best.score) best = {move, score};
            return false;
        });
    });
    return best.move;
}

// It misses some checks by special moves, which only costs time.
bool DefenceOrder::gives_check(Move move) const {
    const Bitboard uncovering = discoverers_ & bit(move.from) ? ~line(king_, move.from) : 0;
    return (checks_.direct(move.becomes) | uncovering) & bit(move.to);
}

float DefenceOrder::at_a_glance(Move move) const {
    float score = points.often_held[column_] * history_.holds.of(move);
    if (move == history_.held_last) score += points.held_last[column_];
    if (move.squares() == held_at_shorter_length_) score += points.held_at_shorter_length[column_];
    if (gives_check(move)) score += points.check[column_];
    if (position_.enemy() & bit(move.to))
        score += points.per_point_taken[column_] * position_.worth(bit(move.to));
    if (move.becomes != move.piece)
        score += move.becomes == Queen ? points.queening[column_] : -points.queening[column_];
    if (move.piece == King) score += points.king_move[column_];
    if (move.piece == Queen) score += points.queen_move[column_];
    return score + points.per_step_nearer[column_] *
                       (distance(move.from, king_) - distance(move.to, king_));
}

float DefenceOrder::by_playing(Move move) const {
    const Colour defender = position_.turn;
    const Position next = position_.after(move);
    const Room attack(next), defence(next.after_pass());
    const Bitboard flights = reach(King, next.king[defender]) & ~next.enemy() & ~attack.attacked;
    const Bitboard seventh_rank = rank_for(defender, 7);
    const int barred = count(reach(King, king_) & ~next.own() & defence.attacked);
    float score = points.per_doubled_attacking_move[column_] * doublings(1 + attack.moves - barred);
    if (gives_check(move))
        score += points.per_doubled_evasion[column_] * doublings(1 + Mobility(next).move_count());
    score += points.per_doubled_safe_attacking_check[column_] *
             doublings(1 + count(attack.checking & ~defence.attacked));
    if (defence.checking) score += points.check_in_hand[column_];
    score += points.per_doubled_safe_check_in_hand[column_] *
             doublings(1 + count(defence.checking & ~attack.attacked));
    score += points.per_doubled_defending_move[column_] * doublings(1 + defence.moves);
    score += points.per_flight[column_] * count(flights);
    score +=
        points.per_pawn_about_to_queen[column_] * count(next.pawns & next.enemy() & seventh_rank);
    if (next.shields(defender, king_) & next.own()) score += points.pin[column_];
    return score;
}

}  // namespace satranj
