// Why each attacking move fails: the raw material of a refutation.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "search.hpp"

namespace satranj {

using Ucis = std::vector<std::string>;

// A move that breaks a limit other than the threat is in none of these.
struct Failures {
    // With two moves left, all that hold. With more, one that leaves the attacker few moves.
    std::vector<std::pair<std::string, Ucis>> defences;
    Ucis harmless;  // they lack a threat
    bool has_stalemate = false;
    Ucis mates;
};

Failures failures(const Search& search, int moves, const Ucis& skipped);

}  // namespace satranj
