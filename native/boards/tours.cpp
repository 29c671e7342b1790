#include "tours.hpp"

#include <array>

namespace satranj::boards {
namespace {

// The unvisited squares a leap away, those with the fewest exits first.
class Steps {
public:
    void insert(int square, const Squares& exits) {
        int at = size_++;
        for (; at > 0 && exits[squares_[at - 1]] > exits[square]; --at)
            squares_[at] = squares_[at - 1];
        squares_[at] = square;
    }
    int size() const { return size_; }
    const int* begin() const { return squares_.data(); }
    const int* end() const { return begin() + size_; }

private:
    std::array<int, 8> squares_;
    int size_ = 0;
};

class Tours {
public:
    Tours(SubtreeSearch& search, const Graph& leaps, bool closed)
        : thread_(search), leaps_(leaps), closed_(closed), visited_(leaps.size()) {
        for (const Squares& targets : leaps) exits_.push_back(static_cast<int>(targets.size()));
    }

    void between(const std::vector<Ends>& ends) {
        for (const auto& [first, last, weight] : ends) {
            weight_ = weight;
            thread_.branch(static_cast<int>(ends.size()), [&] { visit(first, last); });
        }
    }

private:
    void visit(int square, int last) {
        path_.push_back(square);
        if (path_.size() == leaps_.size())
            thread_.found(path_, weight_);
        else if (square != last)
            try_steps(square, last);
        path_.pop_back();
    }

    void try_steps(int square, int last) {
        Steps steps;
        visited_[square] = true;
        for (const int step : leaps_[square])
            if (!visited_[step]) {
                --exits_[step];
                steps.insert(step, exits_);
            }
        for (const int step : steps) {
            if (closed_ && path_.size() == 1 && step > last) continue;
            if (int end = last; can_still_finish(steps, step, end))
                thread_.branch(steps.size(), [&] { visit(step, end); });
        }
        for (const int step : steps) ++exits_[step];
        visited_[square] = false;
    }

    // Can the tour still be finished after the step `taken`? A neighbour with at most one exit
    // that is not entered now can only be the tour's last square, so it becomes `last`.
    bool can_still_finish(const Steps& steps, int taken, int& last) const {
        for (const int other : steps) {
            if (exits_[other] > 1) break;
            if (other == taken) continue;
            if (last != anywhere && last != other) return false;
            last = other;
        }
        return last == anywhere || last == taken || exits_[last] > 0;
    }

    SearchThread thread_;
    const Graph& leaps_;
    const bool closed_;
    std::vector<char> visited_;
    Squares exits_;  // how many unvisited squares are a leap from each
    Squares path_;
    int weight_ = 1;
};

}  // namespace

void tours(SubtreeSearch& search, const Graph& leaps, const std::vector<Ends>& ends, bool closed) {
    Tours(search, leaps, closed).between(ends);
}

}  // namespace satranj::boards
