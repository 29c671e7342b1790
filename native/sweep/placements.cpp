// A state says which squares of the frontier are covered. Its last word ends with the number of
// pieces so far, and then their cost.
#include <stdexcept>

#include "layer.hpp"

namespace satranj::sweep {
namespace {

constexpr int counter_bits = 13;
constexpr int cost_shift = 64 - counter_bits, pieces_shift = cost_shift - counter_bits;

constexpr int slots_in(int words) { return 64 * (words - 1) + pieces_shift; }
constexpr int cost_of(Word last) { return static_cast<int>(last >> cost_shift); }
constexpr int pieces_of(Word last) { return static_cast<int>(last << counter_bits >> cost_shift); }

// Puts a piece on one square, and leaves the square empty.
template <std::size_t Words>
class Choose {
public:
    Choose(const PlacementStep& step, PlacementRules rules) : step_(step), rules_(rules) {
        for (const int slot : step.covers) add(covers_, slot);
        for (const auto& [slot, cost] : step.leaving) {
            add(leaving_, slot);
            if (cost) costly_.emplace_back(slot, cost);
        }
    }

    template <class Emit>
    void operator()(State<Words> state, Emit emit) const {
        if (step_.cost_of_none) move_on(state, *step_.cost_of_none, emit);
        if (!step_.cost_of_piece || (step_.blocked_by && has(state, *step_.blocked_by))) return;
        for (std::size_t word = 0; word < Words; ++word) state[word] |= covers_[word];
        state.back() += static_cast<Word>(step_.pieces) << pieces_shift;
        move_on(state, *step_.cost_of_piece, emit);
    }

private:
    static void add(State<Words>& set, unsigned slot) { set[slot / 64] |= Word{1} << slot % 64; }
    static bool has(const State<Words>& set, unsigned slot) {
        return set[Words == 1 ? 0 : slot / 64] >> slot % 64 & 1;
    }

    template <class Emit>
    void move_on(State<Words> state, int cost, Emit& emit) const {
        for (const auto& [slot, if_covered] : costly_) cost += has(state, slot) * if_covered;
        state.back() += static_cast<Word>(cost) << cost_shift;
        const int pieces = pieces_of(state.back());
        if (pieces < step_.fewest_pieces || pieces > rules_.most_pieces) return;
        if (cost_of(state.back()) > rules_.most_cost) return;
        for (std::size_t word = 0; word < Words; ++word) {
            if (rules_.must_cover && (leaving_[word] & ~state[word])) return;
            state[word] &= ~leaving_[word];
        }
        emit(state);
    }

    const PlacementStep& step_;
    const PlacementRules rules_;
    State<Words> covers_{}, leaving_{};
    std::vector<std::pair<int, int>> costly_;
};

template <std::size_t Words>
std::vector<Placements> count_placements(Sweep& sweep, const std::vector<PlacementStep>& steps,
                                         PlacementRules rules) {
    Layer<Words> layer(sweep, ~Word{0} >> (rules.cheapest_only ? counter_bits : 0));
    for (const PlacementStep& step : steps) layer.advance(2, Choose<Words>(step, rules));
    std::vector<Placements> found;
    layer.for_each([&](const State<Words>& state, const Count& count) {
        found.push_back({pieces_of(state.back()), cost_of(state.back()), count});
    });
    return found;
}

}  // namespace

std::vector<Placements> placements(Sweep& sweep, int slots, const std::vector<PlacementStep>& steps,
                                   PlacementRules rules) {
    static_assert(slots_in(4) == most_placement_slots);
    if (slots <= slots_in(1)) return count_placements<1>(sweep, steps, rules);
    if (slots <= slots_in(2)) return count_placements<2>(sweep, steps, rules);
    if (slots <= slots_in(4)) return count_placements<4>(sweep, steps, rules);
    throw std::invalid_argument("the frontier is too wide");
}

}  // namespace satranj::sweep
