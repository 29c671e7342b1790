// Turns a proved mate into its strategy, with equal branches shared.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "search.hpp"

namespace satranj {

// Moves are in UCI. Nodes name each other by their place in a list, where each follows all
// that it names.
struct StrategyNode {
    std::string move;
    std::vector<std::pair<std::string, int>> replies;
    std::optional<int> threat;
    // Where the strategy is cut short: one way on to mate, and the most moves that any takes.
    std::vector<std::string> line;
    int length = 0;

    auto operator<=>(const StrategyNode&) const = default;
};

// The last node is the key. Past `max_positions`, only the first two moves branch.
std::vector<StrategyNode> strategy(const Search& search, const Outcome& mate,
                                   std::size_t max_positions);

}  // namespace satranj
