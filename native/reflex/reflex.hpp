// Reflex play: a selfmate in which the defender must mate at once whenever it can.
#pragma once

#include <memory>

#include "forced/defence_order.hpp"

namespace satranj {

// Each thread needs its own. Those of one problem may share a table.
class Reflex {
public:
    // If the duty `binds_both`, an attacker that can mate must do so too, and has then failed.
    Reflex(std::shared_ptr<Table> table, Aim aim, bool binds_both, Poll poll);

    // The fewest moves in which the attacker, who is to move, wins. 0 if that is over `moves`.
    int length(const Position& position, int moves);

    // The attacker's move that led here counts among `moves`.
    bool is_won(const Position& position, int moves);

private:
    bool wins_in_one(const Position& position) const;
    bool every_defence_loses(const Position& position, int moves);

    std::shared_ptr<Table> table_;
    const Aim aim_;
    const bool binds_both_;
    Poller poller_;
    // By the moves that are left, and by whether the defender is in check.
    std::array<std::array<Move, 2>, never + 1> killers_{};
    std::array<DefenceHistory, 4> histories_;
};

}  // namespace satranj
