#include "failures.hpp"

#include "game.hpp"

namespace satranj {
namespace {

UciMoves holding_defences(DepthFirst& search, const Position& position, int moves) {
    UciMoves holding;
    for (const Move defence : most_forcing_first(position)) {
        if (search.attack(position.after(defence), moves).proves(moves)) continue;
        holding.push_back(defence.uci());
        if (moves > 1) break;
    }
    return holding;
}

}  // namespace

Failures failures(const Search& search, int moves, const UciMoves& skipped, Poll poll) {
    Budget budget(std::move(poll));
    const Position& position = search.position;
    Restrictions simple = search.restrictions;
    simple.threat = 0;
    DepthFirst within_all(*search.table, budget, search.restrictions, position.turn);
    DepthFirst within_simple(*search.table, budget, simple, position.turn);
    const bool is_free = static_cast<bool>(search.given);
    Failures found;
    for (const Move move : legal_moves(position)) {
        const std::string uci = move.uci();
        if (std::ranges::count(skipped, uci) || (is_free && move != search.given)) continue;
        const Position next = position.after(move);
        const Mobility mobility(next);
        if (!is_free && !within_simple.is_allowed(next, mobility)) continue;
        if (!mobility.in_check() && !has_move(mobility))
            found.has_stalemate = true;
        else if (!is_free && !within_all.is_allowed(next, mobility))
            found.harmless.push_back(uci);
        else if (UciMoves holding = holding_defences(within_all, next, moves - 1); !holding.empty())
            found.defences.emplace_back(uci, std::move(holding));
        else
            found.mates.push_back(uci);
    }
    return found;
}

}  // namespace satranj
