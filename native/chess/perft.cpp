#include "perft.hpp"

#include "moves.hpp"

namespace satranj {
namespace {

std::uint64_t count_leaves(const Position& position, int depth, Poller& poller) {
    if (depth == 0) return 1;
    const MoveList moves = legal_moves(position);
    if (depth == 1) return moves.size();
    poller.count(moves.size());
    std::uint64_t leaves = 0;
    for (const Move move : moves) leaves += count_leaves(position.after(move), depth - 1, poller);
    return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth, Poll poll) {
    Poller poller(std::move(poll));
    return count_leaves(position, depth, poller);
}

}  // namespace satranj
