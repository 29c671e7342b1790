#include "bitboard.hpp"

#include <algorithm>
#include <cstdlib>

namespace satranj {
namespace {

struct Step {
    int files;
    int ranks;
};

// The squares from `from` onward, up to and including the first occupied one.
Bitboard ray(Square from, Step step, Bitboard occupied) {
    const int file = file_of(from) + step.files;
    const int rank = rank_of(from) + step.ranks;
    if (file < 0 || file > 7 || rank < 0 || rank > 7) return 0;
    const Square next = 8 * rank + file;
    return bit(next) | (occupied & bit(next) ? 0 : ray(next, step, occupied));
}

Bitboard both_ways(Square from, Step step, Bitboard occupied) {
    return ray(from, step, occupied) | ray(from, {-step.files, -step.ranks}, occupied);
}

constexpr Step rank_step{1, 0}, file_step{0, 1}, diagonal_step{1, 1}, antidiagonal_step{-1, 1};

Slide slide(Square from, Step step) {
    constexpr Bitboard c2_to_h7 = 0x0080402010080400;
    const bool is_file = step.files == 0;
    Slide slide{.inner = both_ways(from, step, 0) & ~(is_file ? back_ranks : file_a | file_h),
                .gatherer = is_file ? c2_to_h7 >> file_of(from) : file_a << 1};
    Bitboard occupied = 0;
    do {
        slide.attacked[slide.index(occupied)] = both_ways(from, step, occupied);
        occupied = (occupied - slide.inner) & slide.inner;  // the next subset
    } while (occupied);
    return slide;
}

}  // namespace

Geometry::Geometry() {
    for (const Square from : each{everywhere}) {
        pawn[White][from] = beside(bit(from)) << 8;
        pawn[Black][from] = beside(bit(from)) >> 8;
        for (const Step leap : {Step{1, 2}, Step{2, 1}, Step{-1, 2}, Step{-2, 1}})
            reach[Knight][from] |= both_ways(from, leap, everywhere);
        slides[from] = {slide(from, rank_step), slide(from, file_step), slide(from, diagonal_step),
                        slide(from, antidiagonal_step)};
        reach[Bishop][from] = slides[from].diagonal(0) | slides[from].antidiagonal(0);
        reach[Rook][from] = slides[from].rank(0) | slides[from].file(0);
        reach[Queen][from] = reach[Bishop][from] | reach[Rook][from];
        for (const Square to : each{everywhere})
            distance[from][to] = static_cast<std::uint8_t>(std::max(
                std::abs(file_of(from) - file_of(to)), std::abs(rank_of(from) - rank_of(to))));
        for (const Step step : {rank_step, file_step, diagonal_step, antidiagonal_step}) {
            reach[King][from] |= both_ways(from, step, everywhere);
            const Bitboard whole = both_ways(from, step, 0);
            for (const Square to : each{whole}) {
                line[from][to] = whole | bit(from);
                between[from][to] = both_ways(from, step, bit(to)) & both_ways(to, step, bit(from));
            }
        }
    }
}

const Geometry geometry;

}  // namespace satranj
