// Which defence to try first. The best is one that holds, and leaves the attacker little to try.
#pragma once

#include "context.hpp"

namespace satranj {

struct Defence {
    Move move;
    int score;
};

// What the search remembers of defences like these.
struct DefenceHistory {
    const SuccessRates& holds;
    std::uint16_t held_at_shorter_length;  // as `Move::squares`
};

// Every legal defence. `moves` is as in `DepthFirst::defend`.
List<Defence> rate_defences(const Position& position, const Mobility& mobility, Ending ending,
                            int moves, const DefenceHistory& history);

}  // namespace satranj
