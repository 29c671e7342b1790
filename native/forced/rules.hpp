// What a search of forced play is asked: the ending, the attacker, and the limits on its moves.
#pragma once

#include "chess/aim.hpp"
#include "chess/table.hpp"

namespace satranj {

constexpr int max_flights = 8;

// Limits on the attacker's moves. The defaults are off.
struct Restrictions {
    int flights = max_flights;
    int threat = 0;
    bool checks_only = false;
    int defences = max_moves;

    bool operator==(const Restrictions&) const = default;

    // The moves to try. Only `checks_only` is applied here; see `DepthFirst::is_allowed`.
    MoveList attacking_moves(const Position& position) const {
        return checks_only ? checking_moves(position) : legal_moves(position);
    }
};

struct Rules {
    Ending ending;
    Colour attacker;
    Restrictions limits;

    Rules of_a_threat() const { return {ending, attacker, {.checks_only = true}}; }

    // Keeps apart in the table what holds under different rules.
    Salt salt() const {
        const auto packed = limits.flights | limits.threat << 4 | limits.checks_only << 12 |
                            attacker << 13 | limits.defences << 14 | ending.is_self << 24 |
                            (ending.aim == Aim::Stalemate) << 25;
        return Salt(Salt::ForcedPlay, packed);
    }

    // A king alone cannot even give check.
    bool is_hopeless(const Position& position) const {
        const Colour mating = ending.is_self ? !attacker : attacker;
        return ending.aim == Aim::Mate && !several(position.side[mating]);
    }

    // Has the defence that led here lost at once, by ending a selfmate?
    bool is_ended_by_defence(const Position& position) const {
        return ending.is_self && has_ended(position, ending.aim);
    }

    // Of an attacking move that leaves the defender no move.
    Bounds without_defence(bool is_check) const {
        const bool wins = !ending.is_self && is_check == (ending.aim == Aim::Mate);
        return wins ? Bounds::mate(1) : Bounds::refuted(never);
    }
};

}  // namespace satranj
