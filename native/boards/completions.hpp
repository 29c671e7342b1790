// Counts the ways to fill the open files with queens.
//
// The usual recursion mispredicts a branch at nearly every queen. Here each file has a batch of
// partial placements, and one loop without branches adds a queen to all of them.
#pragma once

#include <array>
#include <bit>
#include <functional>

#include "queens.hpp"

namespace satranj::boards {

using Files = std::array<Ranks, most_queens>;

class Completions {
public:
    // Is given the number of completions found since its last call. Returns whether to go on.
    using Report = std::function<bool(std::uint64_t)>;

    // `free` holds the ranks that nothing attacks, and `open` has a bit for each file to fill.
    void count(const Files& free, std::uint32_t open, const Report& report);

private:
    static constexpr int batch = 256;

    struct Partial {
        Ranks ranks, rising, falling;  // attacked on this file, in each direction
        Ranks untried;
    };
    struct Level {
        Ranks free;
        int gap;  // from the file before
        int size;
        std::array<Partial, 2 * batch> partials;
    };

    bool drain(int level, const Report& report);
    static void advance(Level& from, Level& to);

    std::vector<Level> levels_ = std::vector<Level>(most_queens);
    int last_ = 0;
};

}  // namespace satranj::boards
