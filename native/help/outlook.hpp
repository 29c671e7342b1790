// A bound for help play: can the losing king still be shut in, with the moves that are left?
//
// Every piece is taken to move and attack as on an empty board, and a pawn to capture at will.
// That can only make a net easier to close, so a "no" loses no solution.
#pragma once

#include <unordered_map>
#include <vector>

#include "chess/aim.hpp"

namespace satranj {

class Outlook {
public:
    Outlook(Colour winner, Ending ending) : winner_(winner), ending_(ending) {}

    // The winner makes the last of `plies`.
    bool may_end(const Position& position, int plies);

private:
    // For each square of the king, the flights that the winner's best nets leave to be blocked.
    struct Nets {
        Bitboard known = 0;
        BySquare<std::vector<Bitboard>> gaps;
    };
    using Army = std::array<Bitboard, 5>;
    struct ArmyHash {
        std::size_t operator()(const Army& army) const;
    };

    Nets& nets_of(const Position& position, int moves);
    std::vector<Bitboard> gaps_around(const Position& position, Square king, int moves) const;

    Colour winner_;
    Ending ending_;
    std::unordered_map<Army, Nets, ArmyHash> nets_;
};

}  // namespace satranj
