// Turns a proved mate into its strategy, with equal branches shared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search.hpp"

namespace satranj {

// Moves are in UCI. Nodes refer to each other by their index in a list, in which a node comes
// after all those that it refers to.
struct StrategyNode {
    std::string move;
    std::vector<std::pair<std::string, int>> replies;
    std::optional<int> threat;
    // Set only where the strategy is cut short: one sample line to mate, and the most moves that
    // any line takes.
    std::vector<std::string> line;
    int length = 0;

    auto operator<=>(const StrategyNode&) const = default;
};

// The last node is the key. If the whole strategy has more than `max_positions`, it is cut short:
// the key has all its replies, and each of the attacker's second moves has one sample line.
std::vector<StrategyNode> strategy(const Search& search, const Outcome& mate,
                                   std::size_t max_positions, const Poll& poll);

// One line from `key`, which must be proved to mate in `moves`, to the mate. Unlike the sample line
// of a strategy, it has as many moves as are proved to be enough against every defence.
std::vector<std::string> main_line(const Search& search, Move key, int moves, const Poll& poll);

}  // namespace satranj
