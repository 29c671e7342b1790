#include "game.hpp"

#include <vector>

namespace satranj {
namespace {

// Below this, sorting the defences takes longer than trying them.
constexpr int sorted_from = 3;

}  // namespace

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

Game::Game(std::shared_ptr<Table> table, Ending ending, const Restrictions& restrictions,
           Colour attacker, Poll poll)
    : table_(std::move(table)),
      ending_(ending),
      salt_(Salt::ForcedPlay, attacker << 2 | ending.is_self << 1 | (ending.aim == Aim::Mate)),
      budget_(std::move(poll)),
      mates_(*table_, budget_, restrictions, attacker) {}

int Game::length(const Position& position, int moves) {
    if (moves == 0) return 0;
    if (is_directmate()) {
        // A longer search may have left a proof that is not the shortest.
        for (int length = 1; length <= moves; ++length)
            if (mates_.attack(position, length).proves(length)) return length;
        return 0;
    }
    if (moves == 1) return can_win(position, 1);
    const Key key(position, salt_);
    Entry entry = table_->find(key);
    while (!entry.bounds.settles(moves)) {
        const int next = entry.bounds.refuted_to + 1;
        entry.bounds =
            entry.bounds & (can_win(position, next) ? Bounds::mate(next) : Bounds::refuted(next));
        entry.effort = static_cast<std::uint16_t>(std::min(next, 15));
        table_->store(key, entry);
    }
    return entry.bounds.proves(moves) ? entry.bounds.mate_in : 0;
}

bool Game::can_win(const Position& position, int moves) {
    return Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
        return any_move(piece, from, targets,
                        [&](Move move) { return is_won(position.after(move), moves); });
    });
}

bool Game::is_won(const Position& position, int moves) {
    if (is_directmate()) return mates_.defend(position, moves).proves(moves);
    budget_.tick();
    if (moves == 1 && !ending_.is_self) return has_ended(position, ending_.aim);
    const Mobility mobility(position);
    Move& held = last_held_[moves][mobility.in_check()];
    const Move tried = held && moves < sorted_from && mobility.allows(held) ? held : no_move;
    if (tried && holds(position, tried, moves)) return false;
    const MoveList defences =
        moves < sorted_from ? legal_moves(position) : most_forcing_first(position);
    for (const Move defence : defences) {
        if (defence == tried || !holds(position, defence, moves)) continue;
        held = defence;
        return false;
    }
    return !defences.empty() || (!ending_.is_self && has_ended(position, ending_.aim));
}

bool Game::holds(const Position& position, Move defence, int moves) {
    const Position next = position.after(defence);
    return !(ending_.is_self && has_ended(next, ending_.aim)) && !length(next, moves - 1);
}

}  // namespace satranj
