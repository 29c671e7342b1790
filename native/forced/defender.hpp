// Why each attacking move fails. Certificates that there is no win are built from this.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "game.hpp"

namespace satranj {

using UciMoves = std::vector<std::string>;

// The attacker's moves, by result. A move that breaks a restriction other than the threat is left
// out.
struct Failures {
    std::vector<std::pair<std::string, UciMoves>> defences;  // moves, with defences that hold
    UciMoves harmless;                                       // moves that lack the required threat
    bool has_dead_end = false;  // some move leaves the defender no move, and does not win
    UciMoves wins;
};

// Chooses the defences that make a refutation quick to replay. It remembers where they lead, since
// a position that is reached twice is replayed once.
class Defender {
public:
    Defender(std::shared_ptr<Table> table, const Rules& rules, Poll poll);

    // Of the `attacks`, each with one defence or, if `lists_all`, with every one that holds. If
    // `is_free`, the attacks need not keep to the restrictions.
    Failures failures(const Position& position, int moves, const MoveList& attacks, bool is_free,
                      bool lists_all);

private:
    struct Choice {
        Move defence;
        int cost;
    };

    // These take the position after an attacking move, which counts among `moves`.
    UciMoves every_defence(const Position& position, int moves);
    UciMoves choose_defence(const Position& position, int moves);
    std::vector<Choice> cheapest_defences(const Position& position, int moves, int wanted);

    // These take a position with the attacker to move, and count the moves that a replay must try:
    // in that position, or in those that follow it.
    int cost(const Position& position, int moves) const;
    int cost_a_move_later(const Position& position, int moves);

    Ending ending_;
    bool checks_only_;
    Game game_;
    Budget budget_;
    DepthFirst within_all_;
    DepthFirst within_all_but_threat_;
    std::map<Key, int> reached_;  // with the most moves that the attacker had left there
};

}  // namespace satranj
