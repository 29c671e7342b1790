// Who wins a position, and how fast, in a directmate, a selfmate or a forced stalemate. Python
// builds a composition's keys, tries and variations from these answers.
#pragma once

#include "chess/aim.hpp"
#include "depth_first.hpp"

namespace satranj {

class Game {
public:
    // `restrictions` apply only to a directmate.
    Game(std::shared_ptr<Table> table, Ending ending, const Restrictions& restrictions,
         Colour attacker, Poll poll);

    // The fewest moves in which the attacker, who is to move, wins. 0 if that is over `moves`.
    int length(const Position& position, int moves);

    // Does the attacker win against every defence? The attacker has just moved, and that move
    // counts among `moves`.
    bool is_won(const Position& position, int moves);

    // Does `defence` refute that move?
    bool holds(const Position& position, Move defence, int moves);

private:
    bool is_directmate() const { return ending_.aim == Aim::Mate && !ending_.is_self; }
    bool can_win(const Position& position, int moves);

    std::shared_ptr<Table> table_;
    Ending ending_;
    Salt salt_;
    Budget budget_;
    DepthFirst mates_;
    // The defence that last held, by the moves left and by whether the defender was in check.
    std::array<std::array<Move, 2>, never> last_held_{};
};

// The legal moves, first those after which the other side has least to try.
MoveList most_forcing_first(const Position& position);

}  // namespace satranj
