// The queens on the four edges are placed first. Of the edge placements that are rotations or
// reflections of each other, only the least is completed, and its solutions count for them all.
#include "queens.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "completions.hpp"

namespace satranj::boards {
namespace {

class Queens {
public:
    Queens(SubtreeSearch& search, int n, const std::vector<Symmetry>& symmetries)
        : thread_(search), n_(n), symmetries_(symmetries) {}

    // Edges 0 and 1 are the outer files, and 2 and 3 the outer ranks.
    void fill_edge(int edge, const Files& free) {
        if (edge == 4) return complete(free);
        const int outer = edge % 2 ? n_ - 1 : 0;
        const auto square_at = [&](int along) {
            return edge < 2 ? n_ * outer + along : n_ * along + outer;
        };
        for (int along = 0; along < n_; ++along)
            if (std::ranges::count(queens_, square_at(along))) return fill_edge(edge + 1, free);
        for (int along = 0; along < n_; ++along)
            place(square_at(along), free, [&](const Files& rest) { fill_edge(edge + 1, rest); });
    }

private:
    template <class Then>
    void place(int square, Files free, Then then) {
        const int file = square / n_;
        const Ranks queen = Ranks{1} << square % n_;
        if (!(free[file] & queen) || thread_.stopped()) return;
        for (int other = 0; other < n_; ++other) {
            const int distance = std::abs(other - file);
            free[other] &= distance ? ~(queen | queen << distance | queen >> distance) : 0;
        }
        queens_.push_back(square);
        filled_ ^= 1u << file;
        then(free);
        filled_ ^= 1u << file;
        queens_.pop_back();
    }

    void complete(const Files& free) {
        const int kept_by = symmetries_keeping_least_image();
        if (!kept_by) return;
        const int images = static_cast<int>(symmetries_.size()) / kept_by;
        const bool one_by_one = thread_.lists() || (thread_.counts_distinct() && kept_by > 1);
        thread_.subtree([&] { fill(free, images, one_by_one); });
    }

    // How many symmetries map the edge queens onto themselves; 0 if one gives a lesser placement.
    int symmetries_keeping_least_image() const {
        const auto sorted_image = [&](const Symmetry& image) {
            std::array<int, 4> squares{};
            std::ranges::transform(queens_, squares.begin(), [&](int at) { return image[at]; });
            std::ranges::sort(squares);
            return squares;
        };
        const auto own = sorted_image(symmetries_[0]);
        int keeping = 0;
        for (const Symmetry& symmetry : symmetries_) {
            const auto image = sorted_image(symmetry);
            if (image < own) return 0;
            keeping += image == own;
        }
        return keeping;
    }

    void fill(const Files& free, int images, bool one_by_one) {
        if (thread_.owns_subtree() && !one_by_one)
            return completions_.count(free, open_files(), [&](std::uint64_t found) {
                thread_.add(found * images);
                return !thread_.stopped();
            });
        int file = -1;
        for (std::uint32_t open = open_files(); open; open &= open - 1) {
            const int other = std::countr_zero(open);
            if (file < 0 || std::popcount(free[other]) < std::popcount(free[file])) file = other;
        }
        if (file < 0) return thread_.found(queens_, images);
        for (Ranks ranks = free[file]; ranks; ranks &= ranks - 1)
            thread_.branch(std::popcount(free[file]), [&] {
                place(n_ * file + std::countr_zero(ranks), free,
                      [&](const Files& rest) { fill(rest, images, one_by_one); });
            });
    }

    std::uint32_t open_files() const { return ~filled_ & ~0u >> (most_queens - n_); }

    SearchThread thread_;
    const int n_;
    const std::vector<Symmetry>& symmetries_;
    Squares queens_;
    std::uint32_t filled_ = 0;  // a bit for each file with a queen
    Completions completions_;
};

}  // namespace

void queens(SubtreeSearch& search, const std::vector<Ranks>& allowed,
            const std::vector<Symmetry>& symmetries) {
    if (allowed.size() > most_queens) throw std::length_error("too many queens for the kernel");
    Files free{};
    std::ranges::copy(allowed, free.begin());
    Queens(search, static_cast<int>(allowed.size()), symmetries).fill_edge(0, free);
}

}  // namespace satranj::boards
