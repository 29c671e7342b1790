// Who wins a position, and how fast, in a directmate, a selfmate or a forced stalemate. Python
// builds a composition's keys, tries and variations from these answers.
#pragma once

#include "depth_first.hpp"

namespace satranj {

class Game {
public:
    Game(std::shared_ptr<Table> table, const Rules& rules, Poll poll);

    // The fewest moves in which the attacker, who is to move, wins. 0 if that is over `moves`.
    int length(const Position& position, int moves);

    // Does the attacker win against every defence? The attacker has just moved, and that move
    // counts among `moves`.
    bool is_won(const Position& position, int moves);

    // Does `defence` refute that move?
    bool holds(const Position& position, Move defence, int moves);

private:
    std::shared_ptr<Table> table_;
    Rules rules_;
    Budget budget_;
    DepthFirst search_;
};

// The legal moves, first those after which the other side has least to try.
MoveList most_forcing_first(const Position& position);

}  // namespace satranj
