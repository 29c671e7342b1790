// Depth-first search of forced play, shorter lengths first. The fastest way to refute a win.
#pragma once

#include "defence_order.hpp"

namespace satranj {

// Each search returns bounds that prove or refute a mate in `moves`. They may be tighter than that.
class DepthFirst {
public:
    DepthFirst(Table& table, Budget& budget, const Rules& rules);

    // A move that wins at once, or `no_move`.
    Move win_in_one(const Position& position);

    // What the endgame tables know, with the attacker to move.
    Bounds probe(const Position& position, int moves) const;

    // With the attacker to move.
    Bounds attack(const Position& position, int moves);

    // After an attacking move, which counts among `moves` and must keep to the restrictions.
    Bounds defend(const Position& position, int moves);

    // Like `defend`, but the attacking move need not keep to the restrictions.
    Bounds answer_every_defence(const Position& position, int moves);

    // Does the attacking move that led here keep to the restrictions?
    bool is_allowed(const Position& position, const Mobility& mobility);

    // A later search may start with what this one has learnt.
    DefenceHistories& histories() { return histories_; }

private:
    Bounds try_attacks(const Position& position, int moves);
    Bounds try_wins_in_two(const Position& position);
    bool killer_holds(const Position& position, Move killer) const;
    Bounds defend(const Position& position, const Key& key, int moves);
    Bounds defend_last(const Position& position);
    void rate_by_the_table(const Position& position, int moves, List<Defence>& defences) const;
    Bounds try_guess(const Position& position, Move defence);
    Bounds try_defences(const Position& position, const Mobility& mobility, int moves,
                        Entry& entry);

    Table& table_;
    Budget& budget_;
    Rules rules_;
    Salt salt_;
    Endgames* endgames_;
    std::unique_ptr<DepthFirst> threats_;
    std::array<Move, 2> killers_{};  // what last stopped a mate in two: [0] out of check, [1] in it
    DefenceHistories histories_;
};

}  // namespace satranj
