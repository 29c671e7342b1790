// Counts the positions that depth-first search needs, under points chosen by tune_defences.py.
// A line of input has the points, the most positions to search, 1 for self play, the moves, a seed
// and a FEN. A line of output has the count for a few first moves, which the seed picks.
#include <iostream>
#include <random>

#include "forced/depth_first.hpp"

using namespace satranj;

namespace {

constexpr int first_moves = 3;

std::uint64_t positions_to_settle(const Position& position, bool is_self, int moves, unsigned seed,
                                  std::uint64_t most) {
    Table table(1 << 20);
    const std::atomic<bool> stop{false};
    Budget budget(most, stop);
    DepthFirst search(table, budget, {{Aim::Mate, is_self}, position.turn, {}});
    MoveList attacks = legal_moves(position);
    std::ranges::shuffle(attacks, std::mt19937(seed));
    try {
        for (int index = 0; index < std::min(first_moves, attacks.size()); ++index)
            search.defend(position.after(attacks[index]), moves);
    } catch (const OutOfBudget&) {
        return 2 * most;
    }
    return budget.spent() + 1;
}

}  // namespace

int main() {
    for (;;) {
        std::array<float, sizeof(Points) / sizeof(float)> values;
        std::uint64_t most;
        bool is_self;
        int moves;
        unsigned seed;
        std::string fen;
        for (float& value : values) std::cin >> value;
        if (!std::getline(std::cin >> most >> is_self >> moves >> seed >> std::ws, fen)) return 0;
        points = std::bit_cast<Points>(values);
        std::cout << positions_to_settle(Position::from_fen(fen), is_self, moves, seed, most)
                  << '\n';
    }
}
