#include "approach.hpp"

namespace satranj {

Approach::Approach(const Finales& finales, const Position& start, const Schedule& schedule, Aim aim)
    : finales_(finales),
      schedule_(schedule),
      aim_(aim),
      winner_(schedule.winner()),
      steps_(schedule.plies() + 2) {
    for (std::uint32_t finale = 0; finale < finales.size(); ++finale)
        step_at(-1).prospects.push_back({finale, {}, {}});
    Step& step = step_at(0);
    step.position = start;
    std::uint8_t man = 0;
    for (const Square square : each{start.occupied()}) {
        step.man_on[square] = man;
        step.square_of[man++] = static_cast<std::uint8_t>(square);
    }
    sift_afresh(0, false);
    step_at(-1) = {};
}

bool Approach::play(int ply, Move move, const Position& after) {
    if (step_at(ply).sifted < step_at(ply - 1).prospects.size()) sift(ply, false);
    Step& step = step_at(ply + 1);
    step.position = after;
    step.move = move;
    step.prospects.clear();
    step.sifted = 0;
    step.mover = step_at(ply).man_on[move.from];
    sift(ply + 1, true);
    return !step.prospects.empty();
}

void Approach::sift(int ply, bool first_only) {
    Step &step = step_at(ply), &before = step_at(ply - 1);
    const bool is_quiet = count(step.position.occupied()) == count(before.position.occupied());
    if (is_quiet && !(before.position.rights & back_ranks)) {
        sift_after_quiet_move(ply, first_only);
        if (first_only && !step.prospects.empty()) move_the_men(ply);
    } else {
        move_the_men(ply);
        sift_afresh(ply, first_only);
    }
}

template <class Keep>
void Approach::inherit_if(int ply, bool first_only, Keep keep) {
    Step& step = step_at(ply);
    const std::span<const Prospect> earlier = step_at(ply - 1).prospects;
    std::size_t next = step.sifted;
    while (next < earlier.size()) {
        Prospect prospect = earlier[next++];
        if (!keep(prospect)) continue;
        step.prospects.push_back(prospect);
        if (first_only) break;
    }
    step.sifted = next;
}

// Only the distance of the man that moved has changed.
void Approach::sift_after_quiet_move(int ply, bool first_only) {
    const Step& step = step_at(ply);
    const Move move = step.move;
    const Colour side = schedule_.mover(ply - 1);
    const int most_spare_men = aim_ == Aim::Stalemate ? schedule_.moves_left(winner_, ply) : 64;
    int victims = 0;
    const Distances* from = &distances(side, move.piece, move.from, victims);
    const Distances* to = &distances(side, move.becomes, move.to, victims);
    inherit_if(ply, first_only, [&](Prospect& prospect) {
        if (move.piece == Pawn && prospect.spare_men[!side] != victims) {
            victims = prospect.spare_men[!side];
            from = &distances(side, move.piece, move.from, victims);
            to = &distances(side, move.becomes, move.to, victims);
        }
        const Goal goal = finales_[prospect.finale][step.mover];
        const int spare = prospect.spare_moves[side] - 1 + (*from)[goal] - (*to)[goal];
        prospect.spare_moves[side] = static_cast<std::uint8_t>(spare);
        return spare >= 0 && prospect.spare_men[!winner_] <= most_spare_men;
    });
}

void Approach::sift_afresh(int ply, bool first_only) {
    struct Man {
        Colour colour;
        Piece piece;
        const Distances* distances;  // null for a pawn, whose distances depend on its victims
    };
    const Step& step = step_at(ply);
    const Position& position = step.position;
    const Bitboard rooks = position.rights & back_ranks;
    BySquare<Man> men;
    with_castling_.clear();
    with_castling_.reserve(6);
    for (const Square from : each{position.occupied()}) {
        const Colour colour = position.side[White] & bit(from) ? White : Black;
        const Piece piece = position.piece_on(from);
        men[from] = {colour, piece, piece == Pawn ? nullptr : &distances(colour, piece, from, 0)};
        if (rooks && (rooks & bit(from) || piece == King))
            men[from].distances =
                &with_castling_.emplace_back(distances_with_castling(position, from, 0));
    }
    inherit_if(ply, first_only, [&](Prospect& prospect) {
        const std::span<const Goal> goals = finales_[prospect.finale];
        std::array spare_men{count(position.side[White]) - 1, count(position.side[Black]) - 1};
        std::array spare_moves{schedule_.moves_left(White, ply), schedule_.moves_left(Black, ply)};
        Bitboard with_goal = 0;
        for (std::size_t man = 0; man < goals.size(); ++man) {
            if (goals[man] == no_goal) continue;
            const Square from = step.square_of[man];
            if (from == taken) return false;
            with_goal |= bit(from);
            spare_men[men[from].colour] -= men[from].piece != King;
        }
        for (const Square from : each{with_goal}) {
            const auto [colour, piece, known] = men[from];
            const Distances& row =
                known ? *known : distances(colour, piece, from, spare_men[!colour]);
            spare_moves[colour] -= row[goals[step.man_on[from]]];
        }
        for (const Colour colour : {White, Black}) {
            if (spare_moves[colour] < 0) return false;
            prospect.spare_moves[colour] = static_cast<std::uint8_t>(spare_moves[colour]);
            prospect.spare_men[colour] = static_cast<std::uint8_t>(spare_men[colour]);
        }
        // In a stalemate, each of the loser's men without a goal has to be taken.
        return aim_ == Aim::Mate || spare_men[!winner_] <= schedule_.moves_left(winner_, ply);
    });
}

void Approach::move_the_men(int ply) {
    Step& step = step_at(ply);
    const Step& before = step_at(ply - 1);
    step.man_on = before.man_on;
    step.square_of = before.square_of;
    const Colour other = !schedule_.mover(ply - 1);
    for (const Square square : each{before.position.side[other] & ~step.position.side[other]})
        step.square_of[before.man_on[square]] = taken;
    const auto shift = [&](Square from, Square to) {
        step.man_on[to] = before.man_on[from];
        step.square_of[before.man_on[from]] = static_cast<std::uint8_t>(to);
    };
    const Move move = step.move;
    shift(move.from, move.to);
    if (is_castling(move))
        shift(move.to > move.from ? move.from + 3 : move.from - 4, (move.from + move.to) / 2);
}

}  // namespace satranj
