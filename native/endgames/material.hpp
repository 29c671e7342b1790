// The table of one set of men, and how a position finds its place in it.
//
// A placement puts every man on the board except the loser's king. For each placement the table
// holds sets of squares for that king, so one operation on a set treats 64 positions.
#pragma once

#include <vector>

#include "chess/bitboard.hpp"

namespace satranj::endgames {

constexpr int most_men = 3;  // besides the kings

struct Man {
    Colour colour;
    Piece piece;

    auto operator<=>(const Man&) const = default;
};

using Men = std::vector<Man>;  // sorted, and without the kings

// A pawn that may be taken en passant is put on the back rank of its own side.
struct Placement {
    Square king;  // the winner's
    std::array<Square, most_men> squares;
};

// A legal position with a move to play is open until its side is found to have won or lost.
// The sets from `FirstDigit` on hold the binary digits of the length of each win.
enum Set { OpenForWinner, Won, OpenForLoser, Lost, FirstDigit };

// Turns the board so that the winner's king stands in the part that a table keeps.
struct Symmetry {
    Symmetry(Square king, bool has_pawns)
        : flips((file_of(king) > 3 ? 7 : 0) | (!has_pawns && rank_of(king) > 3 ? 56 : 0)),
          transposes(!has_pawns && rank_of(king ^ flips) > file_of(king ^ flips)) {}

    Square operator()(Square square) const {
        square ^= flips;
        return transposes ? file_of(square) << 3 | rank_of(square) : square;
    }

    Bitboard undone(Bitboard squares) const {
        if (transposes) {
            squares = swapped(squares, 0x00000000f0f0f0f0, 28);
            squares = swapped(squares, 0x0000cccc0000cccc, 14);
            squares = swapped(squares, 0x00aa00aa00aa00aa, 7);
        }
        if (flips & 7) {
            squares = swapped(squares, 0x0f0f0f0f0f0f0f0f, 4);
            squares = swapped(squares, 0x3333333333333333, 2);
            squares = swapped(squares, 0x5555555555555555, 1);
        }
        if (flips & 56) {
            squares = swapped(squares, 0x00000000ffffffff, 32);
            squares = swapped(squares, 0x0000ffff0000ffff, 16);
            squares = swapped(squares, 0x00ff00ff00ff00ff, 8);
        }
        return squares;
    }

    int flips;
    bool transposes;

private:
    // Exchanges the bits of `lower` with those `distance` above them.
    static Bitboard swapped(Bitboard squares, Bitboard lower, int distance) {
        const Bitboard differences = (squares ^ squares >> distance) & lower;
        return squares ^ differences ^ differences << distance;
    }
};

class Material {
public:
    // Where a capture or a promotion leads, and which man here each man there is.
    struct Link {
        const Material* material = nullptr;
        std::array<int, most_men> source{};

        Bitboard look_up(Set set, const Placement& from) const {
            Placement to{from.king, {}};
            for (int man = 0; man < most_men; ++man) to.squares[man] = from.squares[source[man]];
            return material->look_up(set, to);
        }
    };
    // In place of a man's number: a king moves, or nothing is taken.
    static constexpr int nobody = most_men;

    explicit Material(Men its_men);

    int size() const { return static_cast<int>(men.size()); }
    std::size_t placements() const { return std::size_t{has_pawns ? 32u : 10u} << 6 * size(); }
    Bitboard* sets(int set) const { return memory + set * placements(); }

    Placement placement(std::size_t index) const {
        Placement found{0, {}};
        for (int man = 0; man < size(); ++man, index >>= 6) found.squares[man] = index & 63;
        found.king = has_pawns ? static_cast<Square>(index / 4 * 8 + index % 4) : triangle[index];
        return found;
    }

    std::size_t index(const Placement& placement, Symmetry turn) const {
        const Square king = turn(placement.king);
        const int file = file_of(king), rank = rank_of(king);
        std::size_t found = has_pawns ? 4 * rank + file : file * (file + 1) / 2 + rank;
        for (int man = size() - 1; man >= 0; --man)
            found = found << 6 | turn(placement.squares[man]);
        return found;
    }

    Bitboard look_up(Set set, const Placement& placement) const {
        const Symmetry turn(placement.king, has_pawns);
        const Bitboard squares = sets(set)[index(placement, turn)];
        return squares ? turn.undone(squares) : 0;
    }

    const Men men;
    const bool has_pawns;
    Bitboard* memory = nullptr;
    // By the man that moves, the piece that it is afterwards, and the man that it takes.
    std::array<std::array<std::array<Link, most_men + 1>, 6>, most_men + 1> links;
    std::vector<const Material*> successors;
    int last_change = 0;  // the pass in which a position was last decided

private:
    static constexpr Square triangle[] = {0, 1, 9, 2, 10, 18, 3, 11, 19, 27};
};

}  // namespace satranj::endgames
