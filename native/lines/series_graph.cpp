#include "series_graph.hpp"

#include "chess/mate_in_one.hpp"
#include "forced/self_ending.hpp"

namespace satranj {
namespace {

Key key_of(const Position& position) { return Key(position, Salt(Salt::SeriesDistance, 0)); }

// The table keeps the least of its `mate_in`s, as a distance needs. If it forgets a position, that
// is only met a second time.
void note_distance(Table& table, const Key& key, int moves) {
    table.store(key, {.bounds = Bounds::mate(moves), .effort = 4});
}

}  // namespace

int distance_from_start(const Table& table, const Position& position) {
    return table.find(key_of(position)).bounds.mate_in;
}

SeriesGraph::SeriesGraph(std::shared_ptr<Table> table, const Position& start, Course course,
                         int most_moves, std::size_t most_bytes, Poll poll)
    : table_(std::move(table)),
      course_(course),
      most_moves_(most_moves),
      // A vector may hold twice what it needs.
      room_(std::min<std::size_t>(most_bytes / sizeof(Node) / 2, ~0u)),
      poller_(std::move(poll)) {
    // The start itself is not noted: a series that returns to it may then be solved by the reply.
    layers_.push_back({{{0, no_move}}, 0, start});
    layers_.emplace_back();
}

bool SeriesGraph::rules_out(int moves) {
    while (explored() < moves && !has_stopped_) {
        if (expanded_ < layers_[explored()].nodes.size()) {
            poller_.count(8);
            expand(expanded_++);
        } else {
            layers_.back().nodes.shrink_to_fit();
            layers_.emplace_back();
            expanded_ = 0;
        }
    }
    return explored() >= moves;
}

const Position& SeriesGraph::position_of(std::size_t layer, std::uint32_t node) {
    Layer& at = layers_[layer];
    if (at.known != node) {
        const auto [parent, move] = at.nodes[node];
        at.position = position_of(layer - 1, parent).after(move).after_pass();
        at.known = node;
    }
    return at.position;
}

void SeriesGraph::expand(std::uint32_t node) {
    const Position position = position_of(explored(), node);
    const int distance = explored() + 1;
    struct Step {
        Move move;
        Key key;
    };
    List<Step> onward;
    for (const Move move : legal_moves(position)) {
        const Position next = position.after(move);
        // A check ends the series, and a right to capture en passant does not outlast the move.
        const bool is_last = distance == most_moves_ || next.checkers();
        if (is_last || next.en_passant()) has_stopped_ |= is_solved(next);
        if (is_last) continue;
        const Key key = key_of(next.after_pass());
        table_->prefetch(key);
        onward.add({move, key});
    }
    for (const auto& [move, key] : onward) {
        if (table_->find(key).bounds.mate_in <= distance) continue;
        has_stopped_ |= room_ == 0 || is_solved(position.after(move).after_pass().after_pass());
        if (room_ == 0) return;
        --room_;
        layers_.back().nodes.push_back({node, move});
        note_distance(*table_, key, distance);
    }
}

// By the series that has just led here.
bool SeriesGraph::is_solved(const Position& position) const {
    const auto [aim, is_self] = course_.ending;
    if (is_self) return must_end(position, aim);
    return course_.has_reply ? can_end(position, aim) : has_ended(position, aim);
}

}  // namespace satranj
