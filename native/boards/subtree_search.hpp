// One exhaustive search, shared by threads.
//
// Every thread walks the top of the tree in the same order, and so gives the subtrees below it
// the same numbers. A thread claims the next free number, walks on until it meets that subtree,
// and explores it alone.
//
// A search can be limited to the subtrees from `first` up to, but not including, `last`. To split
// one large subtree, name it in `prefix`: the search goes down into it and numbers the subtrees
// inside it afresh. A longer prefix repeats this, one level for each number.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

namespace satranj::boards {

using Squares = std::vector<int>;
using Graph = std::vector<Squares>;  // the neighbours of each square
using Symmetry = Squares;            // the image of each square
using SubtreeNumbers = std::vector<std::int64_t>;

enum class Shape { Set, Path, Cycle };

class SubtreeSearch {
public:
    // With `symmetries`, a solution counts once for each of them that maps it onto itself.
    // By Burnside's lemma, that count divided by the number of symmetries is the number of
    // distinct solutions.
    SubtreeSearch(int threads, bool lists, Shape shape, std::vector<Symmetry> symmetries,
                  SubtreeNumbers prefix = {}, std::int64_t first = 0, std::int64_t last = INT64_MAX)
        : working_(threads),
          lists_(lists),
          shape_(shape),
          symmetries_(std::move(symmetries)),
          prefix_(std::move(prefix)),
          last_(last),
          next_subtree_(first) {}

    // The solutions listed since the last call. Waits briefly for some, or for the end.
    std::vector<Squares> take();
    std::uint64_t count() const { return count_; }
    // Makes every thread return soon. Any thread may call it.
    void stop();
    // The number of the next subtree that no thread has claimed.
    std::int64_t begun() const { return next_subtree_; }
    // How many subtrees there are. Valid after a run with `last` 0, which explores none of them.
    std::int64_t subtrees() const { return subtrees_; }

private:
    friend class SearchThread;
    void list(const Squares& solution);
    int symmetries_of(const Squares& solution) const;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Squares> listed_;
    int working_;
    const bool lists_;
    const Shape shape_;
    const std::vector<Symmetry> symmetries_;
    const SubtreeNumbers prefix_;
    const std::int64_t last_;
    std::atomic<bool> stopped_{false};
    std::atomic<std::int64_t> next_subtree_;
    std::atomic<std::int64_t> subtrees_{0};
    std::atomic<std::uint64_t> count_{0};
};

// One thread's view of a SubtreeSearch: which branches it explores, and what it has found.
class SearchThread {
public:
    explicit SearchThread(SubtreeSearch& search) : search_(search) {}
    SearchThread(const SearchThread&) = delete;
    ~SearchThread();

    bool lists() const { return search_.lists_; }
    bool counts_distinct() const { return !search_.symmetries_.empty(); }
    bool owns_subtree() const { return owns_; }
    bool stopped() const {
        return is_past_range_ || search_.stopped_.load(std::memory_order_relaxed);
    }

    // Explores one of a node's `branches`, unless another thread has claimed it. The top of the
    // tree ends where it has become about `subtrees_wanted` wide.
    template <class Explore>
    void branch(int branches, Explore explore) {
        if (stopped()) return;
        if (owns_ || width_ * branches >= subtrees_wanted) return subtree(explore);
        width_ *= branches;
        explore();
        width_ /= branches;
    }

    // Treats `explore` as one numbered subtree, and runs it if this thread claims that number.
    template <class Explore>
    void subtree(Explore explore) {
        if (owns_) return explore();
        if (is_past_range_) return;
        if (level_ < search_.prefix_.size()) return descend(explore);
        if (!claims_next()) return;
        owns_ = true;
        explore();
        owns_ = false;
        report();
    }

    // `weight` is the number of solutions that this one stands for.
    void found(const Squares& solution, int weight = 1);
    // Counts solutions that no symmetry maps onto themselves. Call it only inside a subtree.
    void add(std::uint64_t solutions);

private:
    static constexpr std::int64_t subtrees_wanted = 1024;

    template <class Explore>
    void descend(Explore explore) {
        if (subtrees_met_++ != search_.prefix_[level_]) return;
        ++level_;
        subtrees_met_ = 0;
        width_ = 1;
        explore();
        is_past_range_ = true;
    }

    // Numbers the subtree just met, and says whether it is this thread's to explore.
    bool claims_next();
    void report();

    SubtreeSearch& search_;
    bool owns_ = false;
    bool is_past_range_ = false;  // every subtree still to come is outside the search's range
    std::size_t level_ = 0;       // how much of the prefix has been followed
    std::int64_t width_ = 1;      // the product of the branches on the way here
    std::int64_t subtrees_met_ = 0;
    std::int64_t claimed_ = -1;
    std::uint64_t unreported_ = 0;
};

}  // namespace satranj::boards
