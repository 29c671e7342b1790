// The edges chosen so far make paths. A state says, for each vertex of the frontier, whether it is
// untouched, or inside a path, or else where the other end of its path is: its mate.
#include <stdexcept>

#include "layer.hpp"

namespace satranj::sweep {
namespace {

template <std::size_t Words, unsigned Bits>
struct Mates {
    static constexpr unsigned per_word = 60 / Bits;
    static constexpr int slots = Words * per_word;
    static constexpr int inside = (1 << Bits) - 1;
    static constexpr Word odd = Word{1} << 63;

    // An untouched vertex is its own mate, and is stored as zero.
    int mate(int slot) const {
        return static_cast<int>(state[word_of(slot)] >> shift_of(slot) & inside) ^ slot;
    }

    void set(int slot, int new_mate) {
        Word& word = state[word_of(slot)];
        word &= ~(Word{inside} << shift_of(slot));
        word |= static_cast<Word>(new_mate ^ slot) << shift_of(slot);
    }

    // Takes an edge to a vertex that is not inside a path. Returns the end of the path beyond it.
    int enter(Edge edge) {
        const int end = mate(edge.slot);
        set(edge.slot, inside);
        state.back() ^= edge.is_marked ? odd : 0;
        return end;
    }

    Mates unmarked() const {
        Mates copy = *this;
        copy.state.back() &= ~odd;
        return copy;
    }

    static unsigned word_of(unsigned slot) { return Words == 1 ? 0 : slot / per_word; }
    static unsigned shift_of(unsigned slot) { return (slot - word_of(slot) * per_word) * Bits; }

    State<Words> state{};
};

// Gives one vertex the edges that it lacks, in every way.
template <class M>
class Visit {
public:
    explicit Visit(const TourStep& step) : step_(step) {
        for (const int slot : step.rest.value_or(std::vector<int>{})) closed_.set(slot, M::inside);
    }

    template <class Emit>
    void operator()(const decltype(M::state)& state, Emit emit) const {
        M mates{state};
        const int mate = mates.mate(step_.slot);
        mates.set(step_.slot, step_.slot);
        if (mate == M::inside) {
            if (can_finish(mates)) emit(mates.state);
        } else if (mate != step_.slot) {
            extend(mates, mate, 0, emit);
        } else {
            for (std::size_t first = 0; first + 1 < step_.edges.size(); ++first) {
                M next = mates;
                const int end = next.enter(step_.edges[first]);
                if (end != M::inside) extend(next, end, first + 1, emit);
            }
        }
    }

private:
    // The path from `end` to this vertex goes on by one of the edges from `first`.
    template <class Emit>
    void extend(const M& mates, int end, std::size_t first, Emit& emit) const {
        for (std::size_t index = first; index < step_.edges.size(); ++index) {
            const Edge edge = step_.edges[index];
            M next = mates;
            const int other_end = next.enter(edge);
            if (edge.slot == end) {
                if (step_.rest && next.unmarked().state == closed_.state) emit(next.state);
            } else if (other_end != M::inside) {
                next.set(end, other_end);
                next.set(other_end, end);
                if (can_finish(next)) emit(next.state);
            }
        }
    }

    bool can_finish(const M& mates) const {
        for (const int slot : step_.exhausted)
            if (mates.mate(slot) != M::inside) return false;
        for (const int slot : step_.nearly_exhausted)
            if (mates.mate(slot) == slot) return false;
        return true;
    }

    const TourStep& step_;
    M closed_;
};

template <std::size_t Words, unsigned Bits>
Count count_cycles(Sweep& sweep, const std::vector<TourStep>& steps, bool odd_only) {
    using M = Mates<Words, Bits>;
    Layer<Words> layer(sweep);
    for (const TourStep& step : steps) {
        const std::size_t edges = step.edges.size();
        layer.advance(1 + edges * (edges + 1) / 2, Visit<M>(step));
    }
    Count total;
    layer.for_each([&](const State<Words>& state, const Count& count) {
        if ((state.back() == M::odd) == odd_only) total = count;
    });
    return total;
}

}  // namespace

Count cycles(Sweep& sweep, int slots, const std::vector<TourStep>& steps, bool odd_only) {
    static_assert(Mates<4, 6>::slots == most_tour_slots);
    if (slots <= Mates<1, 4>::slots) return count_cycles<1, 4>(sweep, steps, odd_only);
    if (slots <= Mates<2, 5>::slots) return count_cycles<2, 5>(sweep, steps, odd_only);
    if (slots <= Mates<4, 6>::slots) return count_cycles<4, 6>(sweep, steps, odd_only);
    throw std::invalid_argument("the frontier is too wide");
}

}  // namespace satranj::sweep
