// What the searches of forced play have in common.
#pragma once

#include <limits>

#include "chess/poll.hpp"
#include "rules.hpp"

namespace satranj {

// How often each move has lately succeeded, from 0 to 1.
class SuccessRates {
public:
    float of(Move move) const { return rate_[move.piece][move.to]; }
    void succeeded(Move move, float step) { rate_[move.piece][move.to] += step * (1 - of(move)); }
    void failed(Move move, float step) { rate_[move.piece][move.to] *= 1 - step; }

private:
    std::array<BySquare<float>, 6> rate_{};
};

struct OutOfBudget {};

// Counts positions, and throws OutOfBudget after so many or when another thread says stop.
class Budget {
public:
    Budget(std::uint64_t positions, const std::atomic<bool>& stop)
        : limit_(positions), stop_(stop) {}

    // A budget that never runs out. Only `poll` can end the search.
    explicit Budget(Poll poll) : poller_(std::move(poll)) {}

    void spend(int positions) {
        spent_ += static_cast<std::uint64_t>(positions);
        if (spent_ > limit_ || stop_.load(std::memory_order_relaxed)) throw OutOfBudget{};
        poller_.count(positions);
    }

    // Counts a position towards the next poll, without spending it.
    void tick() { poller_.count(1); }

    std::uint64_t spent() const { return spent_; }

    // For `Entry::effort`.
    std::uint16_t effort_since(std::uint64_t earlier) const {
        return static_cast<std::uint16_t>(std::min<int>(std::bit_width(spent_ - earlier) / 2, 15));
    }

private:
    static inline const std::atomic<bool> never_stop{false};

    std::uint64_t spent_ = 0;
    std::uint64_t limit_ = std::numeric_limits<std::uint64_t>::max();
    const std::atomic<bool>& stop_ = never_stop;
    Poller poller_;
};

}  // namespace satranj
