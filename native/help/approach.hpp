// Follows a line of help play, and keeps the finales that both sides can still reach in time.
#pragma once

#include "finales.hpp"

namespace satranj {

class Approach {
public:
    // `finales` were listed for `start` and at least this `schedule`, and must outlive this.
    Approach(const Finales& finales, const Position& start, const Schedule& schedule, Aim aim);

    // Plays `move` after `ply` earlier ones, in place of all that followed them. Is any finale
    // left?
    bool play(int ply, Move move, const Position& after);

private:
    static constexpr std::uint8_t taken = 64;

    struct Prospect {
        std::uint32_t finale;
        std::array<std::uint8_t, 2> spare_moves;
        std::array<std::uint8_t, 2> spare_men;  // without a goal, and so free to be taken
    };
    struct Step {
        Position position;
        Move move;
        int mover;
        BySquare<std::uint8_t> man_on;
        BySquare<std::uint8_t> square_of;
        std::vector<Prospect> prospects;
        std::size_t sifted;  // how many prospects of the step before have been looked at
    };

    // After so many plies. The step before the start holds every finale, until it is sifted.
    Step& step_at(int ply) { return steps_[ply + 1]; }

    // Most lines end at once, in the table. So a step's prospects are completed only when needed.
    void sift(int ply, bool first_only);
    template <class Keep>
    void inherit_if(int ply, bool first_only, Keep keep);
    void sift_after_quiet_move(int ply, bool first_only);
    void sift_afresh(int ply, bool first_only);
    void move_the_men(int ply);

    const Finales& finales_;
    const Schedule schedule_;
    const Aim aim_;
    const Colour winner_;
    std::vector<Step> steps_;
    std::vector<Distances> with_castling_;
};

}  // namespace satranj
