// Counts the positions that proof-number search needs, under weights chosen by tune_weights.py.
// A line of input has the weights, the most positions to search, the length of the mate and a FEN.
// A line of output has the count, or 0 if no mate was found.
#include <iostream>

#include "forced/proof_number.hpp"

using namespace satranj;

namespace {

std::uint64_t positions_to_mate(const Position& position, int moves, std::uint64_t most) {
    Table table(16 << 20);
    const std::atomic<bool> stop{false};
    Budget budget(most, stop);
    const Rules rules{{Aim::Mate, false}, position.turn, {}};
    try {
        const Bounds bounds = ProofNumber(table, budget, rules).attack(position, moves);
        return bounds.proves(moves) ? std::max<std::uint64_t>(budget.spent(), 1) : 0;
    } catch (const OutOfBudget&) {
        return 0;
    }
}

}  // namespace

int main() {
    for (;;) {
        std::array<float, sizeof(Weights) / sizeof(float)> values;
        std::uint64_t most;
        int moves;
        std::string fen;
        for (float& value : values) std::cin >> value;
        if (!std::getline(std::cin >> most >> moves >> std::ws, fen)) return 0;
        weight = std::bit_cast<Weights>(values);
        std::cout << positions_to_mate(Position::from_fen(fen), moves, most) << '\n';
    }
}
