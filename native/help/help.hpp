// Help play: both sides cooperate, and the last move mates or stalemates.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chess/poll.hpp"
#include "chess/table.hpp"
#include "reach_bound.hpp"

namespace satranj {

using Line = std::vector<std::string>;

// Each thread needs its own Help. Several may share a table.
class Help {
public:
    // Without `prunes` it tries every move, for the tests to compare with.
    Help(std::shared_ptr<Table> table, Colour winner, Aim aim, bool prunes, Poll poll);

    // The solutions of exactly `plies`, in UCI. The search stops once it has `most` of them.
    std::vector<Line> solutions(const Position& position, int plies, std::size_t most);

private:
    void search(const Position& position, int plies);
    void try_every_move(const Position& position, int plies);

    std::shared_ptr<Table> table_;
    Colour winner_;
    Aim aim_;
    bool prunes_;
    ReachBound bound_;
    Poller poller_;
    std::vector<Move> line_;
    std::vector<Line> found_;
    std::size_t most_ = 0;
};

}  // namespace satranj
