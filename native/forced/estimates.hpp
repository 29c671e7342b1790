// Guesses at the work that a position will take, before it is searched. They steer the
// proof-number search and never decide a result.
#pragma once

#include "chess/moves.hpp"

namespace satranj {

// The work to prove the mate, and to disprove it.
struct Numbers {
    float proof;
    float disproof;
};

// A feature with weight w multiplies a proof or disproof number by 2^w. A weight "per doubled"
// count does so each time that the count doubles. docs/search.md says how they were fitted.
struct Weights {
    // The proof number after an attacking move, by how forcing the move is.
    float check = 0.26f;
    float threat = -0.75f;
    float quiet = -0.34f;
    float check_per_doubled_defences = 1.03f;
    float threat_per_doubled_defences = 0.56f;
    float quiet_per_doubled_defences = 1.03f;
    float check_per_doubled_flights = 1.08f;
    float threat_per_doubled_flights = 0.87f;
    float quiet_per_doubled_flights = 1.25f;
    float quiet_per_doubled_moves_left = 0.37f;
    float quiet_against_mobile_pieces = 0.30f;
    // By what the move does.
    float pawn_move = -0.06f;
    float king_move = -0.34f;
    float queen_move = -0.35f;
    float capture = -0.19f;
    float underpromotion = 0.92f;
    float per_step_away = 0.05f;
    float sacrifice_with_check = 1.20f;
    float sacrifice_without_check = 0.20f;
    float piece_left_hanging = 0.70f;
    float safe_check_allowed = 0.80f;
    float king_on_edge = 0.41f;
    float attack_per_doubled_defending_force = 0.63f;
    float attack_per_doubled_attacking_force = -0.44f;
    float often_won = -1.09f;
    float won_last = -0.55f;
    // The disproof number after an attacking move.
    float quiet_disproof = -0.20f;

    // The proof number after a defence.
    float defence = 0.63f;
    float per_doubled_flights = 1.12f;
    float per_doubled_moves_left = 0.48f;
    float countercheck = -0.50f;
    float evasion = 0.85f;
    float per_doubled_gain = 0.37f;
    float per_doubled_defending_force = 0.44f;
    float per_doubled_attacking_force = -0.04f;
    // The disproof number after a defence.
    float disproof = 4.27f;
    float disproof_per_doubled_flights = -0.66f;
    float disproof_countercheck = -2.32f;
    float disproof_per_doubled_gain = -0.60f;
    float disproof_king_move = 0.57f;
    float often_held = -0.90f;

    // Parameters of the search itself. These are used as they stand, not as powers of two.
    float proof_growth = 1.08f;       // a longer line must be more forcing to compete
    float proof_step = 0.28f;         // added at each move, so that forced lines grow too
    float disproof_decay = 0.67f;     // favours a defence that has held for many moves
    float attack_patience = 1.26f;    // how far past the runner-up an attacking move is followed
    float defence_patience = 2.79f;   // the same for a defence
    float hard_defence_bias = 0.25f;  // prefers the defence that is hardest to answer
    float busy = 2.0f;                // the penalty for a move that is being searched already
};

#ifdef SATRANJ_TUNING
inline Weights weight;  // set by benchmarks/tune_weights.cpp
#else
inline constexpr Weights weight;
#endif

// What an attacking move leaves the defender.
struct DefenderOptions {
    explicit DefenderOptions(const Position& position);

    Bitboard attacked;
    int flights;
    bool in_check;
    bool faces_mate = false;
    bool has_mobile_piece = false;
    int defences = 0;       // a promotion counts once
    Bitboard reached = 0;   // where the defender can move
    Bitboard checking = 0;  // where the defender can give check
};

// The numbers of the position after a move. `history` is added to an exponent, and says how
// well the same move has done elsewhere in the search.
Numbers estimate_attack(const Position& before, Move move, const Position& after,
                        const DefenderOptions& left, int moves, float history);
Numbers estimate_defence(const Position& before, Move move, const Position& after, bool evades,
                         int moves, float history);

// The same in self play. There the defender is forced by having few moves, whatever its flights.
Numbers estimate_self_attack(const DefenderOptions& left);
Numbers estimate_self_defence(const Position& after);

// Piecewise linear, and within 9% of the real functions: enough for guesses, and much faster.
inline float rough_log2(float value) {
    return static_cast<float>(std::bit_cast<int>(value) - (127 << 23)) / (1 << 23);
}

inline float doublings(int number) { return rough_log2(static_cast<float>(number)); }

inline float rough_exp2(float exponent) {
    return std::bit_cast<float>(static_cast<int>(exponent * (1 << 23)) + (127 << 23));
}

}  // namespace satranj
