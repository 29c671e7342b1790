#include "poll.hpp"

namespace satranj {

void Poller::poll_if_due() {
    left_ = positions_per_clock_reading;
    if (!poll_ || Clock::now() < due_) return;
    poll_();
    // Timed from the poll's end, so that a slow poll still leaves time to search.
    due_ = Clock::now() + std::chrono::milliseconds(10);
}

}  // namespace satranj
