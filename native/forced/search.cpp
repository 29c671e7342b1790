#include "search.hpp"

#include "proof_number.hpp"

namespace satranj {
namespace {

template <class Method>
Outcome settle(const Search& search, Move first_move, int moves, Budget& budget) {
    const Position& position = search.position;
    Method method(*search.table, budget, search.rules);
    ProofNumber move_finder(*search.table, budget, search.rules);
    if (search.given) {
        const Position next = position.after(search.given);
        const Bounds bounds = method.answer_every_defence(next, moves);
        if (bounds.proves(moves)) return {bounds.mate_in, search.given};
        if (moves == 1 || !has_move(Mobility(next))) return {};
        return {.refutation = move_finder.refuting_move(next, moves)};
    }
    const Bounds bounds = first_move ? method.defend(position.after(first_move), moves)
                                     : method.attack(position, moves);
    if (!bounds.proves(moves)) return {};
    if (first_move) return {bounds.mate_in, first_move};
    return {bounds.mate_in, move_finder.mating_move(position, bounds.mate_in)};
}

}  // namespace

std::optional<Outcome> Search::run(Move first_move, int moves, Method method,
                                   Budget& budget) const {
    try {
        return method == Method::DepthFirst ? settle<DepthFirst>(*this, first_move, moves, budget)
                                            : settle<ProofNumber>(*this, first_move, moves, budget);
    } catch (const OutOfBudget&) {
        return std::nullopt;
    }
}

}  // namespace satranj
