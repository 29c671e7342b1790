#include "game.hpp"

#include <vector>

namespace satranj {

MoveList most_forcing_first(const Position& position) {
    std::vector<std::pair<int, Move>> rated;
    for (const Move move : legal_moves(position)) {
        const Position next = position.after(move);
        // A check has defences of its own, so it costs more to refute than a quiet move does.
        rated.emplace_back(Mobility(next).move_count() + 3 * checking_moves(next).size(), move);
    }
    std::ranges::stable_sort(rated, {}, [](const auto& each) { return each.first; });
    MoveList moves;
    for (const auto& [work, move] : rated) moves.add(move);
    return moves;
}

Game::Game(std::shared_ptr<Table> table, const Rules& rules, Poll poll)
    : table_(std::move(table)),
      rules_(rules),
      budget_(std::move(poll)),
      search_(*table_, budget_, rules) {}

int Game::length(const Position& position, int moves) {
    // A longer search may have left a proof that is not the shortest.
    for (int length = 1; length <= moves; ++length)
        if (search_.attack(position, length).proves(length)) return length;
    return 0;
}

bool Game::is_won(const Position& position, int moves) {
    return search_.defend(position, moves).proves(moves);
}

bool Game::holds(const Position& position, Move defence, int moves) {
    const Position next = position.after(defence);
    return !rules_.is_ended_by_defence(next) && !length(next, moves - 1);
}

}  // namespace satranj
