#include "estimates.hpp"

#include "chess/mate_in_one.hpp"

namespace satranj {
namespace {

// Counts are measured against typical ones, so that the base weights stay near zero.
float force(const Position& position, Colour colour) {
    return doublings(1 + position.worth(position.side[colour])) - 3.5f;
}

float length(int moves) { return doublings(moves) - 3; }

float how_forcing(const DefenderOptions& left, int moves) {
    const float defences = doublings(left.defences);
    const float flights = doublings(1 + left.flights);
    if (left.in_check)
        return weight.check + weight.check_per_doubled_defences * defences +
               weight.check_per_doubled_flights * flights;
    if (left.faces_mate)
        return weight.threat + weight.threat_per_doubled_defences * defences +
               weight.threat_per_doubled_flights * flights;
    return weight.quiet + weight.quiet_per_doubled_defences * defences +
           weight.quiet_per_doubled_flights * flights +
           weight.quiet_per_doubled_moves_left * length(moves) +
           weight.quiet_against_mobile_pieces * left.has_mobile_piece;
}

}  // namespace

DefenderOptions::DefenderOptions(const Position& position)
    : attacked(position.attacked_by(!position.turn)) {
    const Mobility mobility(position, attacked);
    const Checks checks(position);
    flights = count(reach(King, position.king[position.turn]) & ~attacked & ~position.own());
    in_check = mobility.in_check();
    mobility.any_piece([&](Piece piece, Square, Bitboard targets) {
        defences += count(targets);
        has_mobile_piece |= piece != Pawn && piece != King && targets;
        reached |= targets;
        checking |= targets & checks.direct(piece);
        return false;
    });
    faces_mate = !in_check && mate_in_one(position.after_pass(), attacked);
}

Numbers estimate_attack(const Position& before, Move move, const Position& after,
                        const DefenderOptions& left, int moves, float history) {
    const Square king = after.king[after.turn];
    const Bitboard hanging = left.reached & after.enemy() & ~after.pawns;
    float proof = how_forcing(left, moves) + history;
    proof += weight.pawn_move * (move.piece == Pawn);
    proof += weight.king_move * (move.piece == King);
    proof += weight.queen_move * (move.piece == Queen);
    proof += weight.capture * ((before.enemy() & bit(move.to)) != 0);
    proof += weight.underpromotion * (move.becomes != move.piece && move.becomes != Queen);
    proof += weight.per_step_away * (distance(move.to, king) - distance(move.from, king));
    if (hanging & bit(move.to))
        proof += left.in_check ? weight.sacrifice_with_check : weight.sacrifice_without_check;
    proof += weight.piece_left_hanging * ((hanging & ~left.attacked) != 0);
    proof += weight.safe_check_allowed * ((left.checking & ~left.attacked) != 0);
    proof += weight.king_on_edge * (count(reach(King, king)) < 8);
    proof += weight.attack_per_doubled_defending_force * force(after, after.turn);
    proof += weight.attack_per_doubled_attacking_force * force(after, before.turn);
    const bool is_quiet = !left.in_check && !left.faces_mate;
    return {rough_exp2(proof), rough_exp2(weight.quiet_disproof * is_quiet)};
}

Numbers estimate_defence(const Position& before, Move move, const Position& after, bool evades,
                         int moves, float history) {
    const float flights = doublings(1 + count(after.flights(before.turn)));
    const float gain = doublings(1 + before.worth(bit(move.to)));
    const bool checks = after.checkers();
    float proof = weight.defence;
    proof += weight.per_doubled_flights * flights;
    proof += weight.per_doubled_moves_left * length(moves);
    proof += weight.countercheck * checks;
    proof += weight.evasion * evades;
    proof += weight.per_doubled_gain * gain;
    proof += weight.per_doubled_defending_force * force(after, before.turn);
    proof += weight.per_doubled_attacking_force * force(after, after.turn);
    float disproof = weight.disproof + history;
    disproof += weight.disproof_per_doubled_flights * flights;
    disproof += weight.disproof_countercheck * checks;
    disproof += weight.disproof_per_doubled_gain * gain;
    disproof += weight.disproof_king_move * (move.piece == King);
    return {rough_exp2(proof), rough_exp2(disproof)};
}

Numbers estimate_self_attack(const DefenderOptions& left) {
    return {rough_exp2(1.5f * doublings(left.defences) + !left.in_check), 1};
}

Numbers estimate_self_defence(const Position& after) {
    return {2, static_cast<float>(1 + Mobility(after).move_count())};
}

}  // namespace satranj
