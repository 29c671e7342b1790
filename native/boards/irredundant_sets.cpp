// Irredundant sets: each piece keeps a private square, which no other piece reaches.
#include "placement_state.hpp"

namespace satranj::boards {
namespace {

template <class Set>
class IrredundantSets {
public:
    IrredundantSets(SubtreeSearch& search, const Task& task) : board_(search, task) {
        for (const Squares& squares : task.private_squares) private_.emplace_back(squares);
    }

    // `shared` are the squares that two or more of the pieces added here reach.
    void extend(Set allowed, const Set& uncovered, const Set& shared = {}) {
        Set coverable;
        allowed = useful(harmless(allowed, shared), uncovered, coverable);
        if (board_.task.dominating && uncovered - coverable) return;
        const int missing = board_.task.least - board_.placed();
        if (!allowed || board_.placed() == board_.task.most) {
            if (missing <= 0 && !(board_.task.dominating && uncovered))
                board_.thread.found(board_.pieces);
            return;
        }
        // Each further piece needs a square to stand on, and a private one.
        if (coverable.size() < missing) return;
        for (const int branches = allowed.size(); allowed && allowed.size() >= missing;) {
            const int square = allowed.first();
            const Set& reach = board_.reach[square];
            private_.push_back(reach & uncovered);
            board_.place(square, branches, allowed,
                         [&] { extend(allowed, uncovered - reach, shared | (reach - uncovered)); });
            private_.pop_back();
        }
    }

private:
    // The allowed squares on which a new piece would leave every other piece a private square.
    Set harmless(Set allowed, const Set& shared) const {
        for (const Set& at_first : private_) {
            Set harmful = allowed;
            for (const int square : at_first - shared)
                if (!(harmful = harmful & board_.reach[square])) break;
            allowed = allowed - harmful;
        }
        return allowed;
    }

    // The allowed squares on which a new piece would have a private square of its own. Adds the
    // uncovered squares that they reach to `coverable`.
    Set useful(Set allowed, const Set& uncovered, Set& coverable) const {
        for (const int square : allowed) {
            const Set gain = board_.reach[square] & uncovered;
            coverable = coverable | gain;
            if (!gain) allowed.remove(square);
        }
        return allowed;
    }

    PlacementState<Set> board_;
    std::vector<Set> private_;  // each piece's private squares at the time it was placed
};

}  // namespace

void irredundant_sets(SubtreeSearch& search, const Task& task) {
    run<IrredundantSets>(search, task);
}

}  // namespace satranj::boards
