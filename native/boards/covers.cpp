// Dominating sets, by branching on the uncovered square that has the fewest coverers: the allowed
// squares from which a piece would cover it.
#include <algorithm>

#include "placement_state.hpp"

namespace satranj::boards {
namespace {

struct Option {
    int gain;
    int square;
    bool operator<(const Option& other) const {
        return gain != other.gain ? gain > other.gain : square < other.square;
    }
};

template <class Set>
class Covers {
public:
    Covers(SubtreeSearch& search, const Task& task) : board_(search, task) {}

    void extend(Set allowed, const Set& uncovered) {
        const int left = board_.task.most - board_.placed();
        if (!uncovered) return add_spare_pieces(allowed);
        if (left == 0) return;
        Set choices = left == 1 ? covering_all(allowed, uncovered)
                                : fewest_coverers(allowed, uncovered, left);
        if (!choices || (left > 1 && !enough_reach(allowed, uncovered, left))) return;
        std::vector<Option> options;
        by_gain(choices, uncovered, options);
        for (const auto [gain, square] : options) {
            if (!allowed.has(square)) continue;
            const Set& reach = board_.reach[square];
            board_.place(square, static_cast<int>(options.size()), allowed, [&] {
                extend(board_.task.independent ? allowed - reach : allowed, uncovered - reach);
            });
        }
    }

private:
    void add_spare_pieces(Set allowed) {
        const int missing = board_.task.least - board_.placed();
        if (missing <= 0) return board_.thread.found(board_.pieces);
        for (int spare = allowed.size(); spare >= missing && allowed; --spare)
            board_.place(allowed.first(), spare, allowed, [&] { add_spare_pieces(allowed); });
    }

    Set covering_all(Set allowed, const Set& uncovered) const {
        for (const int square : uncovered)
            if (!(allowed = allowed & board_.reach[square])) break;
        return allowed;
    }

    // The coverers of the uncovered square that has fewest. Empty if more than `left` squares
    // share no coverer with each other, since each of those needs a piece of its own.
    Set fewest_coverers(const Set& allowed, const Set& uncovered, int left) const {
        Set fewest = allowed, used;
        for (int size = allowed.size(); const int square : uncovered) {
            const Set coverers = board_.reach[square] & allowed;
            if (!(coverers & used)) {
                if (!coverers || --left < 0) return {};
                used = used | coverers;
            }
            if (coverers.size() < size) size = (fewest = coverers).size();
        }
        return fewest;
    }

    // Can `left` pieces cover enough? If a square's best coverer newly covers g squares, then
    // covering that square costs at least 1/g of a piece.
    bool enough_reach(const Set& allowed, Set uncovered, int left) {
        constexpr std::int64_t whole_piece = 1 << 20;
        by_gain(allowed, uncovered, ranking_);
        std::int64_t cost = 0;
        for (const auto [gain, square] : ranking_) {
            cost += (uncovered & board_.reach[square]).size() * (whole_piece / gain);
            if (cost > left * whole_piece) return false;
            if (!(uncovered = uncovered - board_.reach[square])) break;
        }
        return true;
    }

    void by_gain(const Set& squares, const Set& uncovered, std::vector<Option>& options) const {
        options.clear();
        for (const int square : squares)
            if (const int gain = (board_.reach[square] & uncovered).size())
                options.push_back({gain, square});
        std::sort(options.begin(), options.end());
    }

    PlacementState<Set> board_;
    std::vector<Option> ranking_;
};

}  // namespace

void covers(SubtreeSearch& search, const Task& task) { run<Covers>(search, task); }

}  // namespace satranj::boards
