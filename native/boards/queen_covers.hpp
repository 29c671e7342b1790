// Covers of a whole square board by few queens, found by their lines before their squares.
//
// A square whose rank and file are both empty is needy: only a diagonal can cover it. The search
// chooses the empty ranks and files (queen_covers.cpp), then diagonals that cover the needy squares
// (covering_diagonals.cpp), and last the queens that occupy those lines (queens_on_lines.cpp).
#pragma once

#include "subtree_search.hpp"

namespace satranj::boards {

struct QueenTask {
    int side = 0;    // at most 32
    int queens = 0;  // at most `side` - 2
    bool independent = false;
    // Only covers whose empty files are all even or all odd, and whose empty ranks are too.
    // Most known minimum covers are such, so they are tried first when one is enough.
    bool one_parity = false;
};

void queen_covers(SubtreeSearch& search, const QueenTask& task);

}  // namespace satranj::boards
