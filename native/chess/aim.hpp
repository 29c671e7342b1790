// How the play of a stipulation must end.
#pragma once

#include "moves.hpp"

namespace satranj {

enum class Aim { Mate, Stalemate };

struct Ending {
    Aim aim;
    bool is_self;  // the defender is forced to mate or stalemate the attacker

    bool is_directmate() const { return aim == Aim::Mate && !is_self; }
};

// Is the side to move mated, or stalemated, as `aim` asks?
inline bool has_ended(const Position& position, Aim aim) {
    return (position.checkers() != 0) == (aim == Aim::Mate) && !has_move(Mobility(position));
}

}  // namespace satranj
