// Placements that leave many squares safe: empty, and attacked by no piece.
#include <limits>

#include "placement_state.hpp"

namespace satranj::boards {
namespace {

template <class Set>
class SafePlacements {
public:
    SafePlacements(SubtreeSearch& search, const Task& task) : board_(search, task) {}

    void extend(Set allowed, Set safe) {
        const int missing = board_.task.least - board_.placed();
        if (missing == 0) {
            if (safe.size() >= board_.task.leave) board_.thread.found(board_.pieces);
            return;
        }
        for (const int branches = allowed.size(); narrow(allowed, safe, missing);) {
            const int square = least_attacking(allowed, safe);
            board_.place(square, branches, allowed,
                         [&] { extend(allowed, safe - board_.reach[square]); });
            if (board_.thread.stopped()) return;
        }
    }

private:
    // Drops each allowed square from which a piece would leave too few squares safe, and each safe
    // square that too few of the allowed squares leave alone. False if no solution remains.
    bool narrow(Set& allowed, Set& safe, int missing) const {
        const int leave = board_.task.leave;
        keep_if_out_of_reach(leave, safe, allowed);
        while (allowed.size() >= missing && keep_if_out_of_reach(missing, allowed, safe) &&
               keep_if_out_of_reach(leave, safe, allowed)) {
        }
        return allowed.size() >= missing && safe.size() >= leave;
    }

    // Keeps the `squares` that have `enough` of `others` out of their reach. True if any was
    // dropped.
    bool keep_if_out_of_reach(int enough, const Set& others, Set& squares) const {
        const int before = squares.size();
        for (const int square : squares)
            if ((others - board_.reach[square]).size() < enough) squares.remove(square);
        return squares.size() < before;
    }

    int least_attacking(const Set& allowed, const Set& safe) const {
        int best = 0, least_loss = std::numeric_limits<int>::max();
        for (const int square : allowed)
            if (const int loss = (safe & board_.reach[square]).size(); loss < least_loss) {
                least_loss = loss;
                best = square;
            }
        return best;
    }

    PlacementState<Set> board_;
};

}  // namespace

void safe_placements(SubtreeSearch& search, const Task& task) { run<SafePlacements>(search, task); }

}  // namespace satranj::boards
