// Every way to place queens so that given lines are occupied.
#pragma once

#include <functional>
#include <utility>

#include "needy_squares.hpp"
#include "queen_covers.hpp"

namespace satranj::boards {

struct Lines {
    LineSet files = 0, ranks = 0, diagonals = 0, antidiagonals = 0;
};

struct Queen {
    int file, rank;
};

class QueensOnLines {
public:
    using Found = std::function<void(const std::vector<Queen>&)>;

    QueensOnLines(const QueenTask& task, const SearchThread& thread, Found found)
        : task_(task), thread_(thread), found_(std::move(found)) {}

    // No other rank or file is occupied, and no diagonal of `empty_diagonals`.
    void place(const Lines& required, LineSet empty_diagonals);

private:
    using FreeRanks = std::array<std::uint32_t, 32>;  // by file

    void extend(FreeRanks free, const Lines& unmet);
    LineSet ranks_on(const Lines& lines, int file) const;
    bool choose_line(const FreeRanks& free, const Lines& unmet, Lines& chosen) const;

    const QueenTask& task_;
    const SearchThread& thread_;
    const Found found_;
    std::vector<Queen> queens_;
};

}  // namespace satranj::boards
