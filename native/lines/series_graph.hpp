// The positions that a series can reach, breadth first, each with its distance from the start.
//
// Only one side moves, so most orders of moves lead to the same few positions. Each is met once.
#pragma once

#include <memory>

#include "chess/poll.hpp"
#include "chess/table.hpp"
#include "course.hpp"

namespace satranj {

// At most how many moves a position is from the start, if a graph has met it. Else `never`.
int distance_from_start(const Table& table, const Position& position);

class SeriesGraph {
public:
    // The distances go into the table, which must serve no other start.
    SeriesGraph(std::shared_ptr<Table> table, const Position& start, Course course, int most_moves,
                std::size_t most_bytes, Poll poll);

    // Goes on until it has ruled out series of so many moves, met a solution, or filled its memory.
    // Returns whether it has ruled them out. After an interruption it goes on where it was.
    bool rules_out(int moves);

private:
    struct Node {
        std::uint32_t parent;
        Move move;
    };
    struct Layer {
        std::vector<Node> nodes;
        // The last position that was asked for. Neighbours mostly share their ancestors.
        std::uint32_t known = ~0u;
        Position position{};
    };

    const Position& position_of(std::size_t layer, std::uint32_t node);
    void expand(std::uint32_t node);
    bool is_solved(const Position& position) const;
    int explored() const { return static_cast<int>(layers_.size()) - 2; }

    std::shared_ptr<Table> table_;
    const Course course_;
    const int most_moves_;
    std::size_t room_;  // for nodes
    Poller poller_;
    std::vector<Layer> layers_;  // the last is being filled from the one before it
    std::uint32_t expanded_ = 0;
    bool has_stopped_ = false;
};

}  // namespace satranj
