// Depth-first proof-number search (Nagai) within a number of moves. The fastest way to find a
// long mate: it follows the lines in which the defender has the fewest resources left.
#pragma once

#include "depth_first.hpp"
#include "estimates.hpp"

namespace satranj {

class ProofNumber {
public:
    ProofNumber(Table& table, Budget& budget, const Rules& rules);

    // As in DepthFirst.
    Bounds attack(const Position& position, int moves);
    Bounds defend(const Position& position, int moves);
    Bounds answer_every_defence(const Position& position, int moves);

    // The searches above return only bounds. These find the move that achieves a bound, from the
    // table if they can.
    Move mating_move(const Position& position, int moves);
    Move refuting_move(const Position& position, int moves);

private:
    struct Node {
        Key key;
        Bounds bounds;
        Move move;  // that leads here
        bool was_penalised;
        Numbers numbers;
    };

    // Each works on `node` until it is settled or one of its numbers reaches its limit.
    // The last two return the best move so far.
    void search(const Position& position, int moves, Numbers limits, Node& node);
    Move search_attacks(const Position& position, int moves, Numbers limits, Node& node);
    Move search_defences(const Position& position, int moves, Numbers limits, Node& node);

    Node root(const Position& position) const;
    void list_attacks(const Position& position, int moves, List<Node>& children);
    void list_defences(const Position& position, int moves, List<Node>& children);
    void list_children(const Position& position, const MoveList& moves, List<Node>& children);
    bool load(Node& node, int moves) const;
    Move store(const Node& node, Move best, std::uint64_t spent_before);
    bool penalise_if_busy(Node& node, float& number) const;

    Table& table_;
    Budget& budget_;
    Rules rules_;
    Salt salt_;
    DepthFirst depth_first_;
    SuccessRates wins_;
    SuccessRates holds_;
    std::array<Move, never> last_win_{};  // by the moves left
};

}  // namespace satranj
