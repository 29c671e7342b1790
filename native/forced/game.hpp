// Answers the questions from which a composition's play is built, for any forced aim.
#pragma once

#include <limits>

#include "chess/aim.hpp"
#include "depth_first.hpp"

namespace satranj {

class Game {
public:
    // `restrictions` bind a directmate only.
    Game(std::shared_ptr<Table> table, Aim aim, const Restrictions& restrictions, Colour attacker);

    // The fewest moves in which the attacker, who is to move, wins. 0 if that is over `moves`.
    int length(const Position& position, int moves);

    // After an attacking move, which counts among `moves`.
    bool is_won(const Position& position, int moves);

private:
    bool is_directmate() const { return aim_.ending == Ending::Mate && !aim_.is_self; }
    bool can_win(const Position& position, int moves);
    bool holds(const Position& position, Move defence, int moves);

    std::shared_ptr<Table> table_;
    Aim aim_;
    std::uint64_t salt_;
    const std::atomic<bool> never_stop_{false};
    Budget budget_{std::numeric_limits<std::uint64_t>::max(), never_stop_};
    DepthFirst mates_;
    std::array<std::array<Move, 2>, never> last_held_{};  // by the moves left, and if in check
};

// The legal moves, first those after which the other side has least to try.
MoveList most_forcing_first(const Position& position);

}  // namespace satranj
