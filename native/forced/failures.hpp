// Why each first move fails to mate. Certificates that there is no mate are built from this.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "search.hpp"

namespace satranj {

using UciMoves = std::vector<std::string>;

// The attacker's moves, by result. A move that breaks a restriction other than the threat is left
// out.
struct Failures {
    // Moves with the defences that refute them: every such defence in a mate in two, and otherwise
    // one that leaves the attacker few moves.
    std::vector<std::pair<std::string, UciMoves>> defences;
    UciMoves harmless;  // moves that lack the required threat
    bool has_stalemate = false;
    UciMoves mates;  // moves that do force mate
};

Failures failures(const Search& search, int moves, const UciMoves& skipped, Poll poll);

}  // namespace satranj
