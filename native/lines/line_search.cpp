#include "line_search.hpp"

#include <utility>

#include "chess/mate_in_one.hpp"
#include "forced/self_ending.hpp"
#include "series_graph.hpp"

namespace satranj {

LineSearch::LineSearch(std::shared_ptr<Table> table, const Position& start, Course course,
                       int plies, bool is_shortest, std::shared_ptr<const Finales> finales,
                       Poll poll)
    : table_(std::move(table)),
      start_(start),
      course_(course),
      schedule_(course.schedule(start.turn, plies)),
      plies_(plies),
      is_shortest_(is_shortest),
      finales_(std::move(finales)),
      bound_(schedule_.winner(), course.ending.aim),
      poller_(std::move(poll)) {}

std::vector<Line> LineSearch::solutions(const std::string& first, std::size_t most) {
    if (finales_ && !approach_) approach_.emplace(*finales_, start_, schedule_, course_.ending.aim);
    // An interrupted call leaves these half filled.
    line_.clear();
    found_.clear();
    most_ = most;
    if (plies_ == 1) {
        finish(start_);
        std::erase_if(found_, [&](const Line& line) { return line.front() != first; });
    } else {
        for (const Move move : legal_moves(start_))
            if (move.uci() == first) try_move(start_, move);
    }
    return std::exchange(found_, {});
}

bool LineSearch::search(const Position& position) {
    poller_.count(1);
    const int left = plies_ - ply();
    if (left == 1) return finish(position);
    const Key key(position, Salt(Salt::Lines, is_shortest_ ? 0 : left));
    if (table_->find(key).bounds.refutes(left)) return false;
    if (course_.is_series) {
        if (is_shortest_ && distance_from_start(*table_, position) < ply()) return false;
    } else if (!approach_ && !bound_.may_end(position, schedule_.plies() - ply())) {
        return false;
    }
    bool ends = false;
    for (const Move move : legal_moves(position)) {
        ends |= try_move(position, move);
        if (found_.size() >= most_) return true;
    }
    const auto effort = static_cast<std::uint16_t>(std::min(left, 15));
    if (!ends) table_->store(key, {.bounds = Bounds::refuted(left), .effort = effort});
    return ends;
}

bool LineSearch::try_move(const Position& position, Move move) {
    Position next = position.after(move);
    if (schedule_.mover(ply() + 1) == position.turn) {
        if (next.checkers()) return false;
        next = next.after_pass();
    }
    if (approach_ && !approach_->play(ply(), move, next)) return false;
    line_.push_back(move);
    const bool ends = search(next);
    line_.pop_back();
    return ends;
}

bool LineSearch::finish(const Position& position) {
    const auto [aim, is_self] = course_.ending;
    if (!is_self && !can_end(position, aim)) return false;
    const std::size_t found_before = found_.size();
    for (const Move last :
         is_self ? moves_that_force_the_end(position, aim) : legal_moves(position)) {
        if (!is_self && !has_ended(position.after(last), aim)) continue;
        Line& line = found_.emplace_back();
        for (const Move move : line_) line.push_back(move.uci());
        line.push_back(last.uci());
    }
    return found_.size() > found_before;
}

}  // namespace satranj
