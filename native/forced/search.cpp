#include "search.hpp"

#include "proof_number.hpp"

namespace satranj {
namespace {

template <class Method>
Outcome settle(const Search& search, Method& method, Move first_move, int moves, Budget& budget) {
    const Position& position = search.position;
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

template <class Method>
std::optional<Outcome> settle_within_budget(const Search& search, Method& method, Move first_move,
                                            int moves, Budget& budget) {
    try {
        return settle(search, method, first_move, moves, budget);
    } catch (const OutOfBudget&) {
        return std::nullopt;
    }
}

}  // namespace

std::optional<Outcome> Search::run(Move first_move, int moves, Method method,
                                   Budget& budget) const {
    if (method == Method::ProofNumber) {
        ProofNumber proof_number(*table, budget, rules);
        return settle_within_budget(*this, proof_number, first_move, moves, budget);
    }
    DepthFirst depth_first(*table, budget, rules);
    depth_first.histories() = experience->read();
    const auto outcome = settle_within_budget(*this, depth_first, first_move, moves, budget);
    experience->write(depth_first.histories());
    return outcome;
}

}  // namespace satranj
