// Help play: both sides cooperate, and the last move mates or stalemates.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "approach.hpp"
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

    // The solutions of exactly `plies` that begin with `first`, in UCI. The search stops once it
    // has `most` of them.
    std::vector<Line> solutions(const Position& start, Move first, int plies, std::size_t most);

    // Later calls of `solutions` are about `start` and `plies`, and go only toward its finales.
    void aim_at(std::shared_ptr<const Finales> finales, const Position& start, int plies);

private:
    // Each collects the lines of exactly `plies`, and says whether any takes that many or fewer.
    bool search(const Position& position, int plies);
    bool search_with_table(const Position& position, int plies);
    bool try_every_move(const Position& position, int plies);
    bool try_move(const Position& position, Move move, int plies);

    std::shared_ptr<Table> table_;
    Colour winner_;
    Aim aim_;
    bool prunes_;
    Endgames* endgames_;
    // One of these two prunes the search.
    ReachBound bound_;
    std::optional<Approach> approach_;
    std::shared_ptr<const Finales> finales_;
    Poller poller_;
    std::vector<Move> line_;
    std::vector<Line> found_;
    std::size_t most_ = 0;
};

}  // namespace satranj
