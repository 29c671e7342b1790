// Who makes each move of a line of play. The side that moves last mates or stalemates.
#pragma once

#include <vector>

#include "chess/bitboard.hpp"

namespace satranj {

class Schedule {
public:
    explicit Schedule(std::vector<Colour> movers)
        : movers_(std::move(movers)), left_(movers_.size() + 1) {
        for (std::size_t ply = movers_.size(); ply-- > 0;) {
            left_[ply] = left_[ply + 1];
            ++left_[ply][movers_[ply]];
        }
    }

    static Schedule alternating(Colour first, int plies) {
        std::vector<Colour> movers;
        for (int ply = 0; ply < plies; ++ply) movers.push_back(ply % 2 ? !first : first);
        return Schedule(std::move(movers));
    }

    int plies() const { return static_cast<int>(movers_.size()); }
    Colour winner() const { return movers_.back(); }
    Colour mover(int ply) const { return movers_[ply]; }
    // Once so many plies have been played.
    int moves_left(Colour colour, int ply) const { return left_[ply][colour]; }

private:
    std::vector<Colour> movers_;
    std::vector<std::array<int, 2>> left_;
};

}  // namespace satranj
