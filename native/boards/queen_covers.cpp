// Chooses the empty ranks and files: first the outermost, which make the frame, then inward.
//
// The bound rests on Jason Davies's observation that the needy squares on two opposite sides of the
// frame, if those are far enough apart, each need a diagonal of their own. So every rank that is
// yet to be emptied will cost two diagonals, besides those that a matching of the other squares
// costs.
#include "queen_covers.hpp"

#include <algorithm>
#include <stdexcept>

#include "covering_diagonals.hpp"

namespace satranj::boards {
namespace {

constexpr int largest_side = 32;
// A frame counts as this many branches, so that the few hard ones still fall into many subtrees.
constexpr int branches_per_frame = 8;
// The ranks give the stronger bound, so they are decided this far ahead of the files.
constexpr int lead_of_ranks = 4;

// The outermost empty ranks or files.
struct Span {
    int low, high;
    int length() const { return high - low; }
};

struct Undecided {
    void remove(int number, int side) {
        plain &= ~line(number);
        mirrored &= ~line(side - 1 - number);
    }

    LineSet plain = 0, mirrored = 0;
};

struct Node {
    NeedySquares needy;
    Undecided files, ranks;
    Matching beside_ranks, beside_files;
};

// Of two sets that differ, the one with the lowest line of its own comes first.
bool may_come_first(LineSet one, LineSet other, LineSet undecided) {
    const LineSet differences = (one ^ other) & ((undecided & -undecided) - 1);
    return !differences || one & differences & -differences;
}

class Frames {
public:
    Frames(SubtreeSearch& search, const QueenTask& task)
        : thread_(search),
          task_(task),
          side_(task.side),
          queens_(task_, thread_, [this](const std::vector<Queen>& queens) { report(queens); }),
          diagonals_(task_, thread_, queens_) {}

    void explore() {
        const std::vector<Span> spans = possible_spans();
        for (const Span files : spans)
            for (const Span ranks : spans)
                if (files.length() >= ranks.length())
                    thread_.branch(branches_per_frame, [&] { explore_frame(files, ranks); });
    }

private:
    // The widest first, and of each span and its mirror image only one.
    std::vector<Span> possible_spans() const {
        std::vector<Span> spans;
        for (int outside = 0; outside <= task_.queens; ++outside)
            for (int low = 0; 2 * low <= outside; ++low) {
                const Span span{low, side_ - 1 - (outside - low)};
                if (!task_.one_parity || span.length() % 2 == 0) spans.push_back(span);
            }
        return spans;
    }

    void explore_frame(Span files, Span ranks) {
        files_ = files;
        ranks_ = ranks;
        Node node{{side_}, inside(files), inside(ranks), {}, {}};
        for (const int file : {files.low, files.high}) node.needy.add_empty_file(file);
        for (const int rank : {ranks.low, ranks.high}) node.needy.add_empty_rank(rank);
        extend(node);
    }

    Undecided inside(Span span) const {
        Parallels lines;
        const int step = task_.one_parity ? 2 : 1;
        for (int number = span.low + step; number < span.high; number += step)
            lines.add(number, side_);
        return {lines.plain, lines.mirrored};
    }

    void extend(Node& node) {
        const int fewest_empty = side_ - task_.queens;
        const int files_to_empty = fewest_empty - count(node.needy.files.plain);
        const int ranks_to_empty = fewest_empty - count(node.needy.ranks.plain);
        const int files = count(node.files.plain), ranks = count(node.ranks.plain);
        if (files_to_empty > files || ranks_to_empty > ranks || !may_be_first_image(node)) return;
        if (task_.independent && std::min(files_to_empty, ranks_to_empty) < 0) return;
        if (ranks > 0 && ranks_to_empty == ranks) return empty_all_ranks(node);
        if (files > 0 && files_to_empty == files) return empty_all_files(node);
        if (!has_diagonals_for_ranks(node, ranks_to_empty)) return;
        if (!has_diagonals_for_files(node, files_to_empty)) return;
        if (files + ranks == 0) return thread_.subtree([&] { complete(node); });
        if (ranks > 0 && ranks + lead_of_ranks >= files)
            decide(node, node.ranks, ranks_, &NeedySquares::add_empty_rank);
        else
            decide(node, node.files, files_, &NeedySquares::add_empty_file);
    }

    // The undecided line that is nearest to the frame is occupied, or else empty.
    void decide(Node& node, Undecided& lines, Span span, void (NeedySquares::*add_empty)(int)) {
        const int low = lowest(lines.plain), high = highest(lines.plain);
        const int number = low - span.low <= span.high - high ? low : high;
        lines.remove(number, side_);
        thread_.branch(2, [&] {
            Node occupied = node;
            extend(occupied);
        });
        (node.needy.*add_empty)(number);
        thread_.branch(2, [&] { extend(node); });
    }

    void empty_all_ranks(Node& node) {
        for_each(std::exchange(node.ranks, {}).plain,
                 [&](int rank) { node.needy.add_empty_rank(rank); });
        extend(node);
    }

    void empty_all_files(Node& node) {
        for_each(std::exchange(node.files, {}).plain,
                 [&](int file) { node.needy.add_empty_file(file); });
        extend(node);
    }

    // The frame is at least as wide as it is high, so no diagonal meets both upright sides inside
    // it.
    bool has_diagonals_for_ranks(Node& node, int to_empty) const {
        const LineSet ranks = to_empty > 0 ? node.ranks.plain : 0;
        const LineSet rising = ranks << (side_ - 1 - files_.low) | ranks
                                                                       << (side_ - 1 - files_.high);
        const LineSet falling = ranks << files_.low | ranks << files_.high;
        const int spare = 2 * (task_.queens - std::max(to_empty, 0));
        return node.beside_ranks.stays_within(spare, node.needy, rising, falling);
    }

    // The same holds of the level sides, once the undecided files lie closer than the frame is
    // high.
    bool has_diagonals_for_files(Node& node, int to_empty) const {
        const auto [files, mirrored] = node.files;
        if (to_empty <= 0 || highest(files) - lowest(files) >= ranks_.length()) return true;
        const LineSet rising = mirrored << ranks_.low | mirrored << ranks_.high;
        const LineSet falling = files << ranks_.low | files << ranks_.high;
        return node.beside_files.stays_within(2 * (task_.queens - to_empty), node.needy, rising,
                                              falling);
    }

    // Of the eight images of the empty lines, one is searched and the others are reported with it.
    bool may_be_first_image(const Node& node) const {
        const Parallels &files = node.needy.files, &ranks = node.needy.ranks;
        return may_come_first(files.plain, files.mirrored,
                              node.files.plain | node.files.mirrored) &&
               may_come_first(ranks.plain, ranks.mirrored,
                              node.ranks.plain | node.ranks.mirrored) &&
               (files_.length() > ranks_.length() ||
                may_come_first(files.plain, ranks.plain, node.files.plain | node.ranks.plain));
    }

    void complete(const Node& node) {
        needy_ = &node.needy;
        diagonals_.explore(node.needy, node.beside_ranks);
    }

    // Each image whose empty lines differ. The search itself meets those with the same ones.
    void report(const std::vector<Queen>& queens) {
        const Parallels &files = needy_->files, &ranks = needy_->ranks;
        for (int transposes = 0; transposes <= (files.plain != ranks.plain); ++transposes)
            for (int flips_files = 0; flips_files <= (files.plain != files.mirrored); ++flips_files)
                for (int flips_ranks = 0; flips_ranks <= (ranks.plain != ranks.mirrored);
                     ++flips_ranks) {
                    squares_.clear();
                    for (auto [file, rank] : queens) {
                        if (flips_files) file = side_ - 1 - file;
                        if (flips_ranks) rank = side_ - 1 - rank;
                        squares_.push_back(transposes ? rank * side_ + file : file * side_ + rank);
                    }
                    thread_.found(squares_);
                }
    }

    SearchThread thread_;
    const QueenTask task_;
    const int side_;
    QueensOnLines queens_;
    CoveringDiagonals diagonals_;
    Span files_{}, ranks_{};
    const NeedySquares* needy_ = nullptr;
    Squares squares_;
};

}  // namespace

void queen_covers(SubtreeSearch& search, const QueenTask& task) {
    Frames frames(search, task);
    if (task.side > largest_side || task.queens > task.side - 2)
        throw std::invalid_argument("the board is too large, or the queens leave it no frame");
    frames.explore();
}

}  // namespace satranj::boards
