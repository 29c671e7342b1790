// Searches for sets of pieces on a graph. The fields of a task are explained in `backtracking.py`.
#pragma once

#include "subtree_search.hpp"

namespace satranj::boards {

struct Task {
    Graph reach;
    Squares allowed;
    Squares uncovered;
    int least = 0;
    int most = 0;
    bool independent = false;
    bool dominating = false;
    int leave = 0;
    Graph private_squares{};
    std::vector<Symmetry> symmetries{};
};

void covers(SubtreeSearch& search, const Task& task);
void independent_sets(SubtreeSearch& search, const Task& task);
void irredundant_sets(SubtreeSearch& search, const Task& task);
void safe_placements(SubtreeSearch& search, const Task& task);

}  // namespace satranj::boards
