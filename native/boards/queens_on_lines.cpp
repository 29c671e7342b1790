#include "queens_on_lines.hpp"

namespace satranj::boards {
namespace {

// The lines of one direction with at least one, two and three free squares.
struct Tally {
    void add(LineSet lines) {
        three |= two & lines;
        two |= one & lines;
        one |= lines;
    }

    LineSet one = 0, two = 0, three = 0;
};

LineSet first_of(LineSet lines) { return lines & -lines; }

}  // namespace

void QueensOnLines::place(const Lines& required, LineSet empty_diagonals) {
    FreeRanks free{};
    for_each(required.files, [&](int file) {
        free[file] = required.ranks & ~ranks_on({.diagonals = empty_diagonals}, file);
    });
    extend(free, required);
}

void QueensOnLines::extend(FreeRanks free, const Lines& unmet) {
    const int left = task_.queens - static_cast<int>(queens_.size());
    for (const LineSet lines : {unmet.files, unmet.ranks, unmet.diagonals, unmet.antidiagonals})
        if (count(lines) > left) return;
    if (left == 0) return found_(queens_);
    // Where each queen left must meet a line, the lines that are met are closed.
    const auto closed = [&](LineSet lines) { return count(lines) == left ? ~lines : 0; };
    const Lines full{closed(unmet.files), closed(unmet.ranks), closed(unmet.diagonals),
                     closed(unmet.antidiagonals)};
    for (int file = 0; file < task_.side; ++file) free[file] &= ~ranks_on(full, file);
    Lines chosen;
    if (thread_.stopped() || !choose_line(free, unmet, chosen)) return;
    for (int file = 0; file < task_.side; ++file)
        for_each(free[file] & ranks_on(chosen, file), [&](int rank) {
            // Later branches leave this square empty, so that no set is met twice.
            free[file] &= ~line(rank);
            const Lines met{line(file), line(rank), line(rank - file + task_.side - 1),
                            line(rank + file)};
            FreeRanks rest = free;
            for (int other = 0; task_.independent && other < task_.side; ++other)
                rest[other] &= ~ranks_on(met, other);
            queens_.push_back({file, rank});
            extend(rest,
                   {unmet.files & ~met.files, unmet.ranks & ~met.ranks,
                    unmet.diagonals & ~met.diagonals, unmet.antidiagonals & ~met.antidiagonals});
            queens_.pop_back();
        });
}

// The squares of the file that lie on any of the lines.
LineSet QueensOnLines::ranks_on(const Lines& lines, int file) const {
    const LineSet whole_file = lines.files & line(file) ? ~LineSet{0} : 0;
    return whole_file | lines.ranks | lines.diagonals >> (task_.side - 1 - file) |
           lines.antidiagonals >> file;
}

// An unmet line with few free squares, or with none unmet the whole board. False if one has none.
bool QueensOnLines::choose_line(const FreeRanks& free, const Lines& unmet, Lines& chosen) const {
    Tally ranks, diagonals, antidiagonals;
    LineSet scarcest_file = 0;
    int fewest = task_.side + 1;
    for (int file = 0; file < task_.side; ++file) {
        const LineSet squares = free[file];
        ranks.add(squares);
        diagonals.add(squares << (task_.side - 1 - file));
        antidiagonals.add(squares << file);
        if (unmet.files & line(file) && count(squares) < fewest) {
            fewest = count(squares);
            scarcest_file = line(file);
        }
    }
    const auto with_fewer_than = [&](LineSet Tally::* squares) {
        if (const LineSet lines = unmet.diagonals & ~(diagonals.*squares))
            chosen = {.diagonals = first_of(lines)};
        else if (const LineSet across = unmet.antidiagonals & ~(antidiagonals.*squares))
            chosen = {.antidiagonals = first_of(across)};
        else if (const LineSet level = unmet.ranks & ~(ranks.*squares))
            chosen = {.ranks = first_of(level)};
        else
            return false;
        return true;
    };
    if (fewest == 0 || with_fewer_than(&Tally::one)) return false;
    if (fewest > 1 && (with_fewer_than(&Tally::two) || with_fewer_than(&Tally::three))) return true;
    if (scarcest_file)
        chosen = {.files = scarcest_file};
    else if (unmet.diagonals)
        chosen = {.diagonals = first_of(unmet.diagonals)};
    else if (unmet.antidiagonals)
        chosen = {.antidiagonals = first_of(unmet.antidiagonals)};
    else
        chosen = {.ranks = unmet.ranks ? first_of(unmet.ranks) : ~LineSet{0}};
    return true;
}

}  // namespace satranj::boards
