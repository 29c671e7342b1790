#include "covering_diagonals.hpp"

#include <algorithm>
#include <cmath>

namespace satranj::boards {
namespace {

Moments operator+(Moments left, Moments right) {
    return {left.sum + right.sum, left.squares + right.squares};
}

Moments moments_of(LineSet lines, int origin = 0) {
    Moments total;
    for_each(lines, [&](int number) {
        total = total + Moments{number - origin, (number - origin) * (number - origin)};
    });
    return total;
}

// The moments of `queens` that occupy exactly these lines, each once.
void list_moments(LineSet lines, int queens, std::vector<Moments>& all) {
    all.assign(1, moments_of(lines));
    for (int placed = count(lines); placed < queens; ++placed) {
        std::vector<Moments> more;
        for (const Moments before : all)
            for_each(lines, [&](int number) { more.push_back(before + moments_of(line(number))); });
        const auto as_pair = [](Moments each) { return std::pair(each.sum, each.squares); };
        std::ranges::sort(more, {}, as_pair);
        more.erase(std::ranges::unique(more, {}, as_pair).begin(), more.end());
        all = std::move(more);
    }
}

bool is_square(std::int64_t number) {
    const auto root =
        std::llround(std::sqrt(static_cast<double>(std::max<std::int64_t>(number, 0))));
    return root * root == number;
}

// Might `p` whole numbers with the sum `a`, and `q` with the sum `b`, have these squares in all?
bool may_have_squares(std::int64_t squares, int p, std::int64_t a, int q, std::int64_t b) {
    if (p > q) return may_have_squares(squares, q, b, p, a);
    if (p == 0 && a != 0) return false;
    if (p > 1) return squares * p * q >= a * a * q + b * b * p;
    squares -= a * a;
    if (q <= 1) return squares == b * b && (q == 1 || b == 0);
    return q == 2 ? is_square(2 * squares - b * b) : squares * q >= b * b;
}

}  // namespace

void CoveringDiagonals::explore(const NeedySquares& needy, const Matching& matching) {
    needy_ = &needy;
    matching_ = &matching;
    const LineSet all = lines_below(task_.side);
    occupiable_ = {all & ~needy.files.plain, all & ~needy.ranks.plain};
    for_each(occupiable_.files, [&](int file) {
        occupiable_.diagonals |= occupiable_.ranks << (task_.side - 1 - file);
        occupiable_.antidiagonals |= occupiable_.ranks << file;
    });
    // A diagonal keeps to one colour, so the two colours share nothing but the queens.
    LineSet antidiagonals = even_lines;
    for (Colour& colour : colours_) {
        colour.antidiagonals = antidiagonals;
        colour.diagonals = task_.side % 2 ? antidiagonals : ~antidiagonals;
        antidiagonals = ~antidiagonals;
    }
    int for_the_other = fewest_queens(colours_[1], {});
    for (Colour& colour : colours_) {
        colour.most_queens = task_.queens - for_the_other;
        colour.choices.clear();
        list_choices(colour, {}, needy.diagonals & colour.diagonals);
        if (colour.choices.empty()) return;
        std::ranges::stable_sort(colour.choices, {}, &Choice::queens);
        for_the_other = colour.choices.front().queens;
    }
    list_moments(occupiable_.ranks, task_.queens, rank_moments_);
    list_moments(occupiable_.files, task_.queens, file_moments_);
    for (const Choice& dark : colours_[0].choices)
        for (const Choice& light : colours_[1].choices) {
            if (dark.queens + light.queens > task_.queens || thread_.stopped()) break;
            combine(dark, light);
        }
}

// A diagonal is occupied, or else every antidiagonal that crosses it on a needy square is.
void CoveringDiagonals::list_choices(Colour& colour, Choice choice, LineSet undecided) const {
    if (choice.antidiagonals & ~occupiable_.antidiagonals || thread_.stopped()) return;
    if ((choice.queens = fewest_queens(colour, choice)) > colour.most_queens) return;
    int neediest = 0, most = 0;
    for_each(undecided, [&](int diagonal) {
        const int uncovered = count(needy_->crossing(diagonal) & ~choice.antidiagonals);
        if (uncovered == 0) undecided &= ~line(diagonal);
        if (uncovered > most) most = uncovered, neediest = diagonal;
    });
    if (!undecided) {
        choice.rising = moments_of(choice.diagonals, task_.side - 1);
        choice.falling = moments_of(choice.antidiagonals);
        return colour.choices.push_back(choice);
    }
    undecided &= ~line(neediest);
    if (occupiable_.diagonals & line(neediest)) {
        Choice occupied = choice;
        occupied.diagonals |= line(neediest);
        list_choices(colour, occupied, undecided);
    }
    choice.empty_diagonals |= line(neediest);
    choice.antidiagonals |= needy_->crossing(neediest);
    list_choices(colour, choice, undecided);
}

// Each matched square that is still uncovered needs one more line, and a queen brings two.
int CoveringDiagonals::fewest_queens(const Colour& colour, const Choice& choice) const {
    const int rising = count(choice.diagonals), falling = count(choice.antidiagonals);
    int lines = rising + falling;
    for_each(
        matching_->antidiagonals() & colour.antidiagonals & ~choice.antidiagonals,
        [&](int matched) { lines += !(choice.diagonals >> matching_->diagonal_of(matched) & 1); });
    return std::max({rising, falling, (lines + 1) / 2});
}

void CoveringDiagonals::combine(const Choice& dark, const Choice& light) {
    const Choice both{dark.diagonals | light.diagonals,
                      dark.antidiagonals | light.antidiagonals,
                      dark.empty_diagonals | light.empty_diagonals,
                      dark.queens + light.queens,
                      dark.rising + light.rising,
                      dark.falling + light.falling};
    if (balances(both))
        queens_.place({occupiable_.files, occupiable_.ranks, both.diagonals, both.antidiagonals},
                      both.empty_diagonals);
}

// A queen on (x, y) has the diagonals y - x and y + x, whose squares add up to 2xx + 2yy. Summed
// over the queens, that gives three equations which the diagonals not yet named must make up.
bool CoveringDiagonals::balances(const Choice& both) const {
    const int spare_rising = task_.queens - count(both.diagonals);
    const int spare_falling = task_.queens - count(both.antidiagonals);
    for (const Moments ranks : rank_moments_)
        for (const Moments files : file_moments_) {
            const int squares =
                2 * (ranks.squares + files.squares) - both.rising.squares - both.falling.squares;
            if (may_have_squares(squares, spare_rising, ranks.sum - files.sum - both.rising.sum,
                                 spare_falling, ranks.sum + files.sum - both.falling.sum))
                return true;
        }
    return false;
}

}  // namespace satranj::boards
