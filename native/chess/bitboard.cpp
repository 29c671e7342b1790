#include "bitboard.hpp"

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

}  // namespace

Geometry::Geometry() {
    for (const Square from : each{everywhere}) {
        pawn[White][from] = beside(bit(from)) << 8;
        pawn[Black][from] = beside(bit(from)) >> 8;
        for (const Step leap : {Step{1, 2}, Step{2, 1}, Step{-1, 2}, Step{-2, 1}})
            reach[Knight][from] |= both_ways(from, leap, everywhere);
        diagonal[from] = both_ways(from, diagonal_step, 0);
        antidiagonal[from] = both_ways(from, antidiagonal_step, 0);
        reach[Bishop][from] = diagonal[from] | antidiagonal[from];
        reach[Rook][from] = both_ways(from, rank_step, 0) | both_ways(from, file_step, 0);
        reach[Queen][from] = reach[Bishop][from] | reach[Rook][from];
        for (const Step step : {rank_step, file_step, diagonal_step, antidiagonal_step}) {
            reach[King][from] |= both_ways(from, step, everywhere);
            const Bitboard whole = both_ways(from, step, 0);
            for (const Square to : each{whole}) {
                line[from][to] = whole | bit(from);
                between[from][to] = both_ways(from, step, bit(to)) & both_ways(to, step, bit(from));
            }
        }
    }
    for (int place = 0; place < 8; ++place) {
        for (Bitboard inner = 0; inner < 64; ++inner) {
            const Bitboard on_rank_1 = inner << 1;
            across_files[place][inner] = both_ways(place, rank_step, on_rank_1) * file_a;
            Bitboard on_file_a = 0;
            for (const Square square : each{on_rank_1}) on_file_a |= bit(8 * square);
            along_file_a[place][inner_ranks(on_file_a)] =
                both_ways(8 * place, file_step, on_file_a);
        }
    }
}

const Geometry geometry;

}  // namespace satranj
