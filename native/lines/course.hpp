// The shape of the lines that solve a series-mover or a help-selfmate.
#pragma once

#include "chess/aim.hpp"
#include "help/schedule.hpp"

namespace satranj {

struct Course {
    // With `ending.is_self`, the line's last move forces a reply that ends the play.
    Ending ending;
    bool is_series;  // else the sides take turns
    bool has_reply;  // the other side makes the last move of a series

    // With any forced reply, which is not one of the `plies`.
    Schedule schedule(Colour first, int plies) const {
        if (!is_series) return Schedule::alternating(first, plies + ending.is_self);
        std::vector<Colour> movers(plies - has_reply, first);
        if (has_reply || ending.is_self) movers.push_back(!first);
        return Schedule(std::move(movers));
    }
};

}  // namespace satranj
