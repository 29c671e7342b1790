// Hamiltonian paths by backtracking, in Warnsdorff's order with dead ends pruned.
#pragma once

#include <tuple>

#include "subtree_search.hpp"

namespace satranj::boards {

constexpr int anywhere = -1;

// The first square, the last or `anywhere`, and how many tours each one found stands for.
using Ends = std::tuple<int, int, int>;

// A closed tour is found in one direction: that in which its second square has a lower number
// than its last.
void tours(SubtreeSearch& search, const Graph& leaps, const std::vector<Ends>& ends, bool closed);

}  // namespace satranj::boards
