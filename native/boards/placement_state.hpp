// What the placement searches have in common: the graph as sets, and the pieces placed so far.
#pragma once

#include "placements.hpp"
#include "square_set.hpp"

namespace satranj::boards {

template <class Set>
struct PlacementState {
    PlacementState(SubtreeSearch& search, const Task& given)
        : thread(search), task(given), reach(given.reach.begin(), given.reach.end()) {}

    int placed() const { return static_cast<int>(pieces.size()); }

    // Tries a piece on `square`, as one of `branches`, and then takes it out of `allowed`,
    // so that no set is met twice. At the root, its images under `task.symmetries` are taken out
    // too; a task has symmetries only when one solution is enough.
    template <class Explore>
    void place(int square, int branches, Set& allowed, Explore explore) {
        allowed.remove(square);
        pieces.push_back(square);
        thread.branch(branches, explore);
        pieces.pop_back();
        if (pieces.empty())
            for (const Symmetry& image : task.symmetries) allowed.remove(image[square]);
    }

    SearchThread thread;
    const Task& task;
    const std::vector<Set> reach;
    Squares pieces;
};

// Calls `Kernel<Set>::extend(allowed, uncovered)`, with the smallest `Set` that holds the board.
template <template <class> class Kernel>
void run(SubtreeSearch& search, const Task& task) {
    with_set_of(task.reach.size(), [&]<class Set>(const Set&) {
        Kernel<Set>(search, task).extend(Set(task.allowed), Set(task.uncovered));
    });
}

}  // namespace satranj::boards
