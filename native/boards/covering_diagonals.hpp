// The sets of diagonals that cover the needy squares, and that the queens might occupy.
#pragma once

#include "queens_on_lines.hpp"

namespace satranj::boards {

// Of the coordinates of some lines: their sum, and the sum of their squares.
struct Moments {
    int sum = 0, squares = 0;
};

class CoveringDiagonals {
public:
    CoveringDiagonals(const QueenTask& task, const SearchThread& thread, QueensOnLines& queens)
        : task_(task), thread_(thread), queens_(queens) {}

    // Places queens on each such set. No cover belongs to two of them.
    void explore(const NeedySquares& needy, const Matching& matching);

private:
    // Diagonals of one colour. Those that are neither required nor empty may be occupied or not.
    struct Choice {
        LineSet diagonals = 0, antidiagonals = 0, empty_diagonals = 0;
        int queens = 0;  // the fewest that could occupy them
        Moments rising{}, falling{};
    };
    struct Colour {
        LineSet diagonals = 0, antidiagonals = 0;
        int most_queens = 0;
        std::vector<Choice> choices;
    };

    void list_choices(Colour& colour, Choice choice, LineSet undecided) const;
    int fewest_queens(const Colour& colour, const Choice& choice) const;
    void combine(const Choice& dark, const Choice& light);
    bool balances(const Choice& both) const;

    const QueenTask& task_;
    const SearchThread& thread_;
    QueensOnLines& queens_;
    const NeedySquares* needy_ = nullptr;
    const Matching* matching_ = nullptr;
    Lines occupiable_;
    std::array<Colour, 2> colours_;
    // For each way to give the occupied ranks, or files, to the queens.
    std::vector<Moments> rank_moments_, file_moments_;
};

}  // namespace satranj::boards
