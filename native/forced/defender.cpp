#include "defender.hpp"

namespace satranj {
namespace {

// A position with so many moves left has a large refutation, so it pays to look a move further and
// compare several defences that lead to one.
constexpr int compared_from = 3;
constexpr int most_compared = 10;

Rules without_threat(Rules rules) {
    rules.limits.threat = 0;
    return rules;
}

}  // namespace

Defender::Defender(std::shared_ptr<Table> table, const Rules& rules, Poll poll)
    : ending_(rules.ending),
      checks_only_(rules.limits.checks_only),
      game_(table, rules, poll),
      budget_(std::move(poll)),
      within_all_(*table, budget_, rules),
      within_all_but_threat_(*table, budget_, without_threat(rules)) {}

Failures Defender::failures(const Position& position, int moves, const MoveList& attacks,
                            bool is_free, bool lists_all) {
    Failures found;
    for (const Move move : attacks) {
        const Position next = position.after(move);
        const Mobility mobility(next);
        if (!is_free && !within_all_but_threat_.is_allowed(next, mobility)) continue;
        if (!has_move(mobility) && !game_.is_won(next, moves)) {
            found.has_dead_end = true;
        } else if (!is_free && !within_all_.is_allowed(next, mobility)) {
            found.harmless.push_back(move.uci());
        } else {
            UciMoves holding = lists_all ? every_defence(next, moves) : choose_defence(next, moves);
            if (holding.empty())
                found.wins.push_back(move.uci());
            else
                found.defences.emplace_back(move.uci(), std::move(holding));
        }
    }
    return found;
}

UciMoves Defender::every_defence(const Position& position, int moves) {
    UciMoves holding;
    for (const Move defence : most_forcing_first(position))
        if (game_.holds(position, defence, moves)) holding.push_back(defence.uci());
    return holding;
}

UciMoves Defender::choose_defence(const Position& position, int moves) {
    const int wanted = moves - 1 < compared_from ? 1 : most_compared;
    std::vector<Choice> choices = cheapest_defences(position, moves, wanted);
    if (choices.empty()) return {};
    if (choices.size() > 1)
        for (Choice& choice : choices)
            choice.cost = cost_a_move_later(position.after(choice.defence), moves - 1);
    const Move defence = std::ranges::min(choices, {}, &Choice::cost).defence;
    int& left = reached_[Key(position.after(defence), {})];
    left = std::max(left, moves - 1);
    return {defence.uci()};
}

std::vector<Defender::Choice> Defender::cheapest_defences(const Position& position, int moves,
                                                          int wanted) {
    std::vector<Choice> legal, holding;
    for (const Move defence : legal_moves(position))
        legal.push_back({defence, cost(position.after(defence), moves - 1)});
    std::ranges::stable_sort(legal, {}, &Choice::cost);
    for (const Choice& choice : legal) {
        if (!game_.holds(position, choice.defence, moves)) continue;
        holding.push_back(choice);
        // Nothing is cheaper than a transposition.
        if (std::ssize(holding) == wanted || choice.cost == 0) break;
    }
    return holding;
}

int Defender::cost(const Position& position, int moves) const {
    const auto found = reached_.find(Key(position, {}));
    if (found != reached_.end() && found->second >= moves) return 0;
    const bool must_check = checks_only_ || (moves == 1 && ending_.is_directmate());
    return 1 + (must_check ? checking_moves(position).size() : Mobility(position).move_count());
}

int Defender::cost_a_move_later(const Position& position, int moves) {
    int total = 0;
    for (const Move move : legal_moves(position)) {
        budget_.tick();
        const Position next = position.after(move);
        if (!within_all_.is_allowed(next, Mobility(next))) continue;
        for (const Choice& choice : cheapest_defences(next, moves, 1)) total += choice.cost;
    }
    return total;
}

}  // namespace satranj
