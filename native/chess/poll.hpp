// How a caller interrupts a long search that runs on the caller's own thread.
#pragma once

#include <chrono>
#include <functional>
#include <utility>

namespace satranj {

// Is called now and then during a search, and ends the search by throwing. May be empty.
// Searches store only finished results, so the table stays valid.
using Poll = std::function<void()>;

// Calls a poll after the first hundred or so positions, and then every 10 ms. It goes by the clock
// because one position can take a hundred times as long as another.
class Poller {
public:
    Poller() = default;
    explicit Poller(Poll poll) : poll_(std::move(poll)) {}

    void count(int positions) {
        left_ -= positions;
        if (left_ <= 0) [[unlikely]]
            poll_if_due();
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr int positions_per_clock_reading = 128;

    void poll_if_due();

    Poll poll_;
    int left_ = positions_per_clock_reading;
    Clock::time_point due_ = Clock::time_point::min();
};

}  // namespace satranj
