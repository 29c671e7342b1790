#include "reflex.hpp"

#include "chess/mate_in_one.hpp"

namespace satranj {

Reflex::Reflex(std::shared_ptr<Table> table, Aim aim, bool binds_both, Poll poll)
    : table_(std::move(table)), aim_(aim), binds_both_(binds_both), poller_(std::move(poll)) {}

int Reflex::length(const Position& position, int moves) {
    poller_.count(4);
    const bool has_lone_king = aim_ == Aim::Mate && !several(position.enemy());
    if (moves == 0 || has_lone_king || (binds_both_ && can_end(position, aim_))) return 0;
    // Each length is tried in turn, so a win in the table is the quickest.
    const Key key(position, Salt(Salt::ReflexPlay, 0));
    Bounds bounds = table_->find(key).bounds;
    while (!bounds.settles(moves)) {
        const int tried = bounds.refuted_to + 1;
        const auto wins = [&](Move move) {
            return every_defence_loses(position.after(move), tried);
        };
        const bool is_won =
            tried == 1 ? wins_in_one(position) : std::ranges::any_of(legal_moves(position), wins);
        bounds = bounds & (is_won ? Bounds::mate(tried) : Bounds::refuted(tried));
        const auto effort = static_cast<std::uint16_t>(std::min(2 * tried, 15));
        table_->store(key, {.bounds = bounds, .effort = effort});
    }
    return bounds.proves(moves) ? bounds.mate_in : 0;
}

bool Reflex::is_won(const Position& position, int moves) {
    return can_end(position, aim_) || (moves > 1 && every_defence_loses(position, moves));
}

bool Reflex::wins_in_one(const Position& position) const {
    return Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
        return any_move(piece, from, targets,
                        [&](Move move) { return can_end(position.after(move), aim_); });
    });
}

// The defender cannot end the play here, and so may choose freely.
bool Reflex::every_defence_loses(const Position& position, int moves) {
    const Mobility mobility(position);
    Move& killer = killers_[moves][mobility.in_check()];
    // With more moves left, a refutation is large enough for the best defence to be worth finding.
    const bool tries_killer = moves == 2 && killer && mobility.allows(killer);
    if (tries_killer && !length(position.after(killer), moves - 1)) return false;
    DefenceHistory& history = histories_[std::min(moves - 2, 3)];
    List<Defence> defences =
        DefenceOrder(position, mobility, {aim_, true}, moves, history, 0).rate_all();
    // A defence that leaves the attacker a mate wins on the spot.
    for (const Defence& defence : defences)
        if (binds_both_ && moves > 2 && can_end(position.after(defence.move), aim_)) return false;
    for (Defence& next : defences) {
        std::swap(next, *std::ranges::max_element(&next, defences.end(), {}, &Defence::score));
        if (!length(position.after(next.move), moves - 1)) {
            history.held(next.move);
            killer = next.move;
            return false;
        }
        history.failed(next.move);
    }
    return !defences.empty();
}

}  // namespace satranj
