// What the orthodox stipulations play for.
#pragma once

#include "moves.hpp"

namespace satranj {

enum class Ending { Mate, Stalemate };

struct Aim {
    Ending ending;
    bool is_self;  // the defender is forced to bring it about
};

// Is the side to move mated, or stalemated, as `ending` asks?
inline bool has_ended(const Position& position, Ending ending) {
    return (position.checkers() != 0) == (ending == Ending::Mate) && !has_move(Mobility(position));
}

}  // namespace satranj
