// Counts sequences of legal moves.
#pragma once

#include "poll.hpp"
#include "position.hpp"

namespace satranj {

std::uint64_t perft(const Position& position, int depth, Poll poll);

}  // namespace satranj
