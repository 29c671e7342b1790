#include "subtree_search.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace satranj::boards {
namespace {

// With this many squares unread, the threads wait for `take`, so listing takes constant memory.
constexpr std::size_t most_squares_listed = 1 << 16;
constexpr std::uint64_t most_unreported = 1 << 10;
constexpr std::chrono::milliseconds longest_wait{50};

}  // namespace

std::vector<Squares> SubtreeSearch::take() {
    std::unique_lock lock(mutex_);
    // The system clock, because older thread sanitizers do not know the steady one's wait.
    changed_.wait_until(lock, std::chrono::system_clock::now() + longest_wait,
                        [&] { return !listed_.empty() || working_ == 0; });
    changed_.notify_all();
    return std::exchange(listed_, {});
}

void SubtreeSearch::stop() {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
    changed_.notify_all();
}

void SubtreeSearch::list(const Squares& solution) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] {
        return stopped_ || listed_.size() * (solution.size() + 1) < most_squares_listed;
    });
    listed_.push_back(solution);
    changed_.notify_all();
}

int SubtreeSearch::symmetries_of(const Squares& solution) const {
    if (symmetries_.empty()) return 1;
    const int length = static_cast<int>(solution.size());
    Squares place(symmetries_[0].size(), -1);
    for (int step = 0; step < length; ++step) place[solution[step]] = step;
    const auto keeps = [&](const Symmetry& image) {
        for (int step = 0; step < length; ++step) {
            const int moved = place[image[solution[step]]];
            const int gap = std::abs(moved - place[image[solution[(step + 1) % length]]]);
            if (moved < 0 || (shape_ == Shape::Path && moved != step)) return false;
            if (shape_ == Shape::Cycle && gap != 1 && gap != length - 1) return false;
        }
        return true;
    };
    return static_cast<int>(std::ranges::count_if(symmetries_, keeps));
}

SearchThread::~SearchThread() {
    const std::lock_guard lock(search_.mutex_);
    search_.subtrees_ = subtrees_met_;
    --search_.working_;
    search_.changed_.notify_all();
}

void SearchThread::found(const Squares& solution, int weight) {
    if (!owns_) return subtree([&] { found(solution, weight); });
    if (lists()) return search_.list(solution);
    add(weight * search_.symmetries_of(solution));
}

void SearchThread::add(std::uint64_t solutions) {
    unreported_ += solutions;
    if (unreported_ >= most_unreported) report();
}

bool SearchThread::claims_next() {
    if (claimed_ < subtrees_met_) claimed_ = search_.next_subtree_++;
    is_past_range_ = search_.last_ > 0 && claimed_ >= search_.last_;
    return claimed_ == subtrees_met_++ && claimed_ < search_.last_;
}

void SearchThread::report() { search_.count_ += std::exchange(unreported_, 0); }

}  // namespace satranj::boards
