// Help play: both sides cooperate, and the last move mates or stalemates.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "chess/table.hpp"
#include "outlook.hpp"

namespace satranj {

using Line = std::vector<std::string>;

// One serves one thread. Several may share a table.
class Help {
public:
    // Without `prunes` it tries every move, for the tests to compare with.
    Help(std::shared_ptr<Table> table, Colour winner, Ending ending, bool prunes);

    // Those of exactly `plies`, in UCI. It stops at `most`.
    std::vector<Line> solutions(const Position& position, int plies, std::size_t most);

private:
    void search(const Position& position, int plies);
    void try_every_move(const Position& position, int plies);

    std::shared_ptr<Table> table_;
    Ending ending_;
    bool prunes_;
    Outlook outlook_;
    std::vector<Move> line_;
    std::vector<Line> found_;
    std::size_t most_ = 0;
};

}  // namespace satranj
