// Which defence to try first. The best is one that holds, and leaves the attacker little to try.
#pragma once

#include "context.hpp"

namespace satranj {

// Points for a defence. Those "per doubled" count are given each time that the count doubles.
// docs/search.md says how they were fitted.
struct Points {
    // Direct play with three moves left, with four, with more; and self play.
    using Row = std::array<float, 4>;

    Row often_held{24, 35, 34, 39};
    Row held_last{8, 8, 7, 7};
    Row held_at_shorter_length{17, 10, 20, 12};
    Row check{83, 175, 155, 216};
    Row per_point_taken{7, 8, 4, 5};
    Row per_point_risked{0, -3, -3, 1};
    Row queening{30, 21, 27, 8};
    Row king_move{-9, -12, -2, 2};
    Row queen_move{12, 11, 8, 4};
    Row per_step_nearer{4, 3, 2, 1};  // to the attacker's king

    // These are known only once the defence is played.
    Row per_doubled_evasion{0, -32, -22, -36};
    Row per_doubled_attacking_move{0, -13, -31, -24};
    Row per_doubled_safe_attacking_check{0, -15, -9, -4};
    Row check_in_hand{0, 25, 49, 35};
    Row per_doubled_safe_check_in_hand{0, 9, 8, 6};
    Row per_doubled_defending_move{0, 19, 6, 4};
    Row per_flight{0, 5, 0, 2};
    Row per_pawn_about_to_queen{0, 7, 5, 2};
    Row pin{0, 3, 8, 16};
};

#ifdef SATRANJ_TUNING
inline Points points;  // set by benchmarks/tune_defences.cpp
#else
inline constexpr Points points;
#endif

struct Defence {
    Move move;
    float score;
};

// What the search remembers of the defences in positions like this one.
struct DefenceHistory {
    SuccessRates holds;
    Move held_last = no_move;

    void held(Move defence) {
        holds.succeeded(defence, 0.2f);
        held_last = defence;
    }
    void failed(Move defence) { holds.failed(defence, 0.4f); }
};

// By the moves left, and by whether the defender is in check.
using DefenceHistories = std::array<std::array<DefenceHistory, 2>, 6>;

// Rates the defences of one position.
class DefenceOrder {
public:
    // `moves` is as in `DepthFirst::defend`, and `held_at_shorter_length` as `Move::squares`.
    DefenceOrder(const Position& position, const Mobility& mobility, Ending ending, int moves,
                 const DefenceHistory& history, std::uint16_t held_at_shorter_length);

    // Every legal defence.
    List<Defence> rate_all() const;

    // The best of a few promising defences, or `no_move`. This is far quicker than rating all.
    Move guess() const;

private:
    bool gives_check(Move move) const;
    float at_a_glance(Move move) const;
    float by_playing(Move move) const;

    const Position& position_;
    const Mobility& mobility_;
    const std::size_t column_;  // of the points
    const DefenceHistory& history_;
    const Square king_;  // the attacker's
    const Checks checks_;
    const Bitboard discoverers_;
    const std::uint16_t held_at_shorter_length_;
    const bool plays_checks_, plays_all_;
};

}  // namespace satranj
