// Every placement of n queens. A square's number is n * file + rank.
#pragma once

#include "subtree_search.hpp"

namespace satranj::boards {

using Ranks = std::uint32_t;  // a bit for each rank
constexpr int most_queens = 32;

// `allowed` has an entry for each file. `symmetries` are those that map `allowed` onto itself,
// the identity first. A search that lists its solutions must be given the identity alone.
void queens(SubtreeSearch& search, const std::vector<Ranks>& allowed,
            const std::vector<Symmetry>& symmetries);

}  // namespace satranj::boards
