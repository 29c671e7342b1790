// A bound for help play: can the losing king still be shut in, with the moves that are left?
//
// Every piece is taken to move and attack as on an empty board, and a pawn to capture at will.
// That can only make the king easier to shut in, so a "no" loses no solution.
#pragma once

#include <unordered_map>
#include <vector>

#include "chess/aim.hpp"

namespace satranj {

class ReachBound {
public:
    ReachBound(Colour winner, Aim aim) : winner_(winner), aim_(aim) {}

    // False if the aim cannot be reached in `plies`, of which the winner makes the last.
    bool may_end(const Position& position, int plies);

private:
    // A net is a set of squares around the losing king that the winner can attack in time. For each
    // square of that king, `gaps` has the flights that each largest net leaves for the loser's own
    // pieces to block. It is filled on demand, for the squares in `known`.
    struct Nets {
        Bitboard known = 0;
        BySquare<std::vector<Bitboard>> gaps;
    };
    // The winner's pieces and moves left, which are all that the nets depend on.
    using WinnerPieces = std::array<Bitboard, 5>;
    struct WinnerPiecesHash {
        std::size_t operator()(const WinnerPieces& pieces) const;
    };

    Nets& nets_of(const Position& position, int moves);
    std::vector<Bitboard> gaps_around(const Position& position, Square king, int moves) const;

    Colour winner_;
    Aim aim_;
    std::unordered_map<WinnerPieces, Nets, WinnerPiecesHash> nets_;
};

}  // namespace satranj
