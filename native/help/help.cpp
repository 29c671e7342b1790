#include "help.hpp"

#include <utility>

#include "chess/mate_in_one.hpp"
#include "endgames/endgames.hpp"

namespace satranj {

Help::Help(std::shared_ptr<Table> table, Colour winner, Aim aim, bool prunes, Poll poll)
    : table_(std::move(table)),
      winner_(winner),
      aim_(aim),
      prunes_(prunes),
      endgames_(endgames_for(*table_, {winner, aim, true})),
      bound_(winner, aim),
      poller_(std::move(poll)) {}

void Help::aim_at(std::shared_ptr<const Finales> finales, const Position& start, int plies) {
    finales_ = std::move(finales);
    approach_.emplace(*finales_, start, Schedule::alternating(start.turn, plies), aim_);
}

std::vector<Line> Help::solutions(const Position& start, Move first, int plies, std::size_t most) {
    // An interrupted call leaves these half filled.
    line_.clear();
    found_.clear();
    most_ = most;
    try_move(start, first, plies);
    return std::exchange(found_, {});
}

bool Help::search(const Position& position, int plies) {
    poller_.count(1);
    if (plies == 0) {
        if (!has_ended(position, aim_)) return false;
        found_.emplace_back();
        for (const Move move : line_) found_.back().push_back(move.uci());
        return true;
    }
    if (!prunes_) return try_every_move(position, plies);
    if (plies == 1 && aim_ == Aim::Mate)
        return mate_in_one(position) && try_every_move(position, 1);
    if (!approach_ && !bound_.may_end(position, plies)) return false;
    if (const int moves = (plies + 1) / 2; endgames_ && position.turn == winner_)
        if (endgames_->probe(position, moves).refutes(moves)) return false;
    return plies == 1 ? try_every_move(position, 1) : search_with_table(position, plies);
}

// Only dead ends are stored, so every transposition of a solution is found again. Most are dead for
// every shorter length too. Then a line that has lost time getting there is cut at once.
bool Help::search_with_table(const Position& position, int plies) {
    const int moves = (plies + 1) / 2;
    const std::uint32_t play = winner_ << 1 | (aim_ == Aim::Mate);
    const Key key(position, Salt(Salt::HelpPlay, play));
    const auto exact_key = [&] {
        return Key(position, Salt(Salt::HelpPlayOfExactLength, moves << 2 | play));
    };
    const Bounds known = table_->find(key).bounds;
    if (known.refutes(moves)) return false;
    if (known.proves(moves) && table_->find(exact_key()).bounds.refutes(moves)) return true;
    const std::size_t found_before = found_.size();
    const bool ends = try_every_move(position, plies);
    const auto effort = static_cast<std::uint16_t>(std::min(plies, 15));
    table_->store(
        key, {.bounds = ends ? Bounds::mate(moves) : Bounds::refuted(moves), .effort = effort});
    if (ends && found_.size() == found_before)
        table_->store(exact_key(), {.bounds = Bounds::refuted(moves), .effort = effort});
    return ends;
}

bool Help::try_every_move(const Position& position, int plies) {
    const MoveList moves = legal_moves(position);
    bool ends = moves.empty() && position.turn != winner_ && has_ended(position, aim_);
    for (const Move move : moves) {
        ends |= try_move(position, move, plies);
        if (found_.size() >= most_) break;
    }
    return ends;
}

bool Help::try_move(const Position& position, Move move, int plies) {
    const Position next = position.after(move);
    if (approach_ && !approach_->play(static_cast<int>(line_.size()), move, next)) return false;
    line_.push_back(move);
    const bool ends = search(next, plies - 1);
    line_.pop_back();
    return ends;
}

}  // namespace satranj
