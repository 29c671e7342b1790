// Independent sets. The free squares are split greedily into cliques: groups of squares that all
// attack each other, and so hold at most one piece.
#include "placement_state.hpp"

namespace satranj::boards {
namespace {

template <class Set>
class IndependentSets {
public:
    IndependentSets(SubtreeSearch& search, const Task& task) : board_(search, task) {}

    void extend(Set allowed, const Set& /*uncovered*/ = {}) {
        const int missing = board_.task.least - board_.placed();
        if (missing <= 0) return finish_greedily(allowed);
        // Set aside one clique fewer than the pieces missing. At least one piece must then stand
        // outside them, so it is enough to branch on the squares that remain.
        Set choices = allowed;
        for (int cliques = 1; cliques < missing && choices; ++cliques) remove_clique(choices);
        for (const int branches = choices.size(); const int square : choices)
            if (allowed.has(square))
                board_.place(square, branches, allowed,
                             [&] { extend(allowed - board_.reach[square]); });
    }

private:
    void remove_clique(Set& squares) const {
        for (Set common = squares; common;) {
            const int square = common.first();
            squares.remove(square);
            common = common & squares & board_.reach[square];
        }
    }

    void finish_greedily(Set allowed) {
        Squares& pieces = board_.pieces;
        const std::size_t before = pieces.size();
        while (allowed && board_.placed() < board_.task.most) {
            pieces.push_back(allowed.first());
            allowed = allowed - board_.reach[pieces.back()];
        }
        board_.thread.found(pieces);
        pieces.resize(before);
    }

    PlacementState<Set> board_;
};

}  // namespace

void independent_sets(SubtreeSearch& search, const Task& task) {
    run<IndependentSets>(search, task);
}

}  // namespace satranj::boards
