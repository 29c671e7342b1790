// The needy squares of a square board, as a bipartite graph: each is an edge between its two
// diagonals. Diagonals that cover them all are a vertex cover, so no fewer than any matching.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace satranj::boards {

// Parallel lines, as bits. On a board of side n, the square (file, rank) lies on the diagonal
// rank - file + n - 1 and on the antidiagonal rank + file.
using LineSet = std::uint64_t;

constexpr LineSet even_lines = 0x5555555555555555;

inline LineSet line(int number) { return LineSet{1} << number; }
inline LineSet lines_below(int number) { return line(number) - 1; }
inline int lowest(LineSet lines) { return std::countr_zero(lines); }
inline int highest(LineSet lines) { return 63 - std::countl_zero(lines); }
inline int count(LineSet lines) { return std::popcount(lines); }

template <class Visit>
void for_each(LineSet lines, Visit visit) {
    for (; lines; lines &= lines - 1) visit(lowest(lines));
}

// Ranks or files, also in the two other forms in which the search shifts them.
struct Parallels {
    void add(int number, int side) {
        plain |= line(number);
        mirrored |= line(side - 1 - number);
        doubled |= line(2 * number);
    }

    LineSet plain = 0, mirrored = 0, doubled = 0;
};

struct NeedySquares {
    void add_empty_file(int file) {
        files.add(file, side);
        diagonals |= ranks.plain << (side - 1 - file);
    }

    void add_empty_rank(int rank) {
        ranks.add(rank, side);
        diagonals |= files.mirrored << rank;
    }

    // The antidiagonals that cross this diagonal on a needy square.
    LineSet crossing(int diagonal) const {
        const int rise = diagonal - (side - 1);
        return rise >= 0 ? files.doubled << rise & ranks.doubled >> rise
                         : files.doubled >> -rise & ranks.doubled << -rise;
    }

    int side = 0;
    Parallels files{}, ranks{};  // the empty ones
    LineSet diagonals = 0;       // those with a needy square
};

// Needy squares of which no two share a diagonal. It stays valid as squares are added.
class Matching {
public:
    // Grows it as far as it goes without the lines left out. False once it has over `most` squares.
    bool stays_within(int most, const NeedySquares& needy, LineSet diagonals_left_out,
                      LineSet antidiagonals_left_out) {
        int size = count(diagonals_);
        LineSet unvisited = ~antidiagonals_left_out;
        LineSet unmatched = needy.diagonals & ~diagonals_left_out & ~diagonals_;
        for (; unmatched && size <= most; unmatched &= unmatched - 1) {
            if (!augment(needy, lowest(unmatched), unvisited)) continue;
            diagonals_ |= line(lowest(unmatched));
            unvisited = ~antidiagonals_left_out;
            ++size;
        }
        return size <= most;
    }

    LineSet antidiagonals() const { return antidiagonals_; }
    int diagonal_of(int antidiagonal) const { return partner_[antidiagonal]; }

private:
    bool augment(const NeedySquares& needy, int diagonal, LineSet& unvisited) {
        LineSet choices = needy.crossing(diagonal) & unvisited;
        if (const LineSet unmatched = choices & ~antidiagonals_)
            return match(diagonal, lowest(unmatched));
        unvisited &= ~choices;
        for (; choices; choices &= choices - 1)
            if (augment(needy, partner_[lowest(choices)], unvisited))
                return match(diagonal, lowest(choices));
        return false;
    }

    bool match(int diagonal, int antidiagonal) {
        partner_[antidiagonal] = static_cast<std::int8_t>(diagonal);
        antidiagonals_ |= line(antidiagonal);
        return true;
    }

    std::array<std::int8_t, 64> partner_{};
    LineSet diagonals_ = 0, antidiagonals_ = 0;
};

}  // namespace satranj::boards
