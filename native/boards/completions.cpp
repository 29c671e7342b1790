#include "completions.hpp"

#include <algorithm>
#include <utility>

namespace satranj::boards {

void Completions::count(const Files& free, std::uint32_t open, const Report& report) {
    if (!open) {
        report(1);
        return;
    }
    last_ = -1;
    for (int before = 0; open; open &= open - 1) {
        const int file = std::countr_zero(open);
        Level& level = levels_[++last_];
        level.free = free[file];
        level.gap = file - std::exchange(before, file);
        level.size = 0;
    }
    Level& first = levels_[0];
    first.partials[0] = {0, 0, 0, first.free};
    first.size = first.free != 0;
    for (int level = 0; level <= last_ && drain(level, report);) ++level;
}

// Extends every partial placement of a level. A later level is drained only when it holds a whole
// batch. False if `report` said to stop.
bool Completions::drain(int level, const Report& report) {
    // One rank is left for the last file, so a partial placement there is one solution.
    if (level == last_) return report(std::exchange(levels_[level].size, 0));
    while (levels_[level].size) {
        advance(levels_[level], levels_[level + 1]);
        if (levels_[level + 1].size >= batch && !drain(level + 1, report)) return false;
    }
    return level + 4 > last_ || report(0);
}

// Takes a batch of partial placements from the end of `from`, and tries the next rank in each.
// To avoid a branch, a dead end is written like any other result, and then overwritten.
void Completions::advance(Level& from, Level& to) {
    Partial* const end = from.partials.data() + from.size;
    Partial* kept = end - std::min(from.size, batch);
    Partial* added = to.partials.data() + to.size;
    const Ranks free = to.free;
    const int gap = to.gap;
    for (const Partial* next = kept; next != end; ++next) {
        const auto [ranks, rising, falling, untried] = *next;
        const Ranks queen = untried & -untried;
        Partial child{ranks | queen, (rising | queen) << gap, (falling | queen) >> gap, 0};
        child.untried = free & ~(child.ranks | child.rising | child.falling);
        *added = child;
        added += child.untried != 0;
        *kept = {ranks, rising, falling, untried ^ queen};
        kept += untried != queen;
    }
    from.size = static_cast<int>(kept - from.partials.data());
    to.size = static_cast<int>(added - to.partials.data());
}

}  // namespace satranj::boards
