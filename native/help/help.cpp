#include "help.hpp"

#include <utility>

#include "chess/mate_in_one.hpp"

namespace satranj {

Help::Help(std::shared_ptr<Table> table, Colour winner, Aim aim, bool prunes, Poll poll)
    : table_(std::move(table)),
      winner_(winner),
      aim_(aim),
      prunes_(prunes),
      bound_(winner, aim),
      poller_(std::move(poll)) {}

std::vector<Line> Help::solutions(const Position& position, int plies, std::size_t most) {
    // An interrupted call leaves these half filled.
    line_.clear();
    found_.clear();
    most_ = most;
    search(position, plies);
    return std::exchange(found_, {});
}

void Help::search(const Position& position, int plies) {
    poller_.count(1);
    if (plies == 0) {
        if (!has_ended(position, aim_)) return;
        found_.emplace_back();
        for (const Move move : line_) found_.back().push_back(move.uci());
    } else if (!prunes_) {
        try_every_move(position, plies);
    } else if (plies == 1) {
        if (aim_ == Aim::Mate ? bool{mate_in_one(position)} : bound_.may_end(position, 1))
            try_every_move(position, 1);
    } else {
        // Only dead ends are stored, and by their exact length, so every transposition of a
        // solution is found again.
        const Key key(position,
                      Salt(Salt::HelpPlay, plies << 2 | winner_ << 1 | (aim_ == Aim::Mate)));
        table_->prefetch(key);
        if (!bound_.may_end(position, plies) || table_->find(key).bounds.refuted_to) return;
        const std::size_t found_before = found_.size();
        try_every_move(position, plies);
        const auto effort = static_cast<std::uint16_t>(std::min(plies, 15));
        if (found_.size() == found_before)
            table_->store(key, {.bounds = Bounds::refuted(1), .effort = effort});
    }
}

void Help::try_every_move(const Position& position, int plies) {
    for (const Move move : legal_moves(position)) {
        line_.push_back(move);
        search(position.after(move), plies - 1);
        line_.pop_back();
        if (found_.size() >= most_) return;
    }
}

}  // namespace satranj
