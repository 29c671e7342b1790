// A finale is built up from the losing king alone. While it has a fault, such as a flight, some man
// that it still lacks must mend that fault in any real final position, and each is tried in turn.
// Castling and en passant are left out, since they could only give the loser one more move.
#include "finales.hpp"

#include <algorithm>
#include <numeric>

namespace satranj {
namespace {

// In this many moves any man, even a pawn that becomes a knight, reaches every goal it ever can.
constexpr int enough_moves = 12;
constexpr Piece kinds[] = {Pawn, Knight, Bishop, Rook, Queen, King};

struct TooMany {};

struct Man {
    Man(const Position& start, Square from, Colour colour)
        : distances(distances_with_castling(start, from, count(start.side[!colour]) - 1)) {
        for (const Piece piece : kinds)
            for (const Square to : each{everywhere})
                for (int moves = distances[goal_of(piece, to)]; moves <= enough_moves; ++moves)
                    within[moves][piece] |= bit(to);
    }

    Distances distances;
    std::array<std::array<Bitboard, 6>, enough_moves + 1> within{};  // by moves and piece
};

// A finale in the making. The loser is to move in its position. Until the winner's king is placed,
// it is said to be on the other king's square, where it attacks nothing.
struct Draft {
    Position position;
    Bitboard clear = 0;                // lines that it relies on, and that so must stay empty
    std::array<Bitboard, 2> unused{};  // by colour, the numbers of the men that are undecided
    std::array<int, 2> moves{};        // that each side has to spare
    int captures = 0;                  // that the winner has time for
};

class Lister {
public:
    Lister(const Position& start, const Schedule& schedule, Aim aim, std::size_t most_steps,
           std::size_t most_bytes, Poll poll)
        : winner_(schedule.winner()),
          loser_(!winner_),
          aim_(aim),
          steps_left_(most_steps),
          most_goals_(most_bytes / sizeof(Goal)),
          poller_(std::move(poll)) {
        for (const Square from : each{start.occupied()}) {
            const Colour colour = start.side[White] & bit(from) ? White : Black;
            empty_.unused[colour] |= bit(static_cast<int>(men_.size()));
            men_.emplace_back(start, from, colour);
        }
        goals_.assign(men_.size(), no_goal);
        empty_.position.turn = loser_;
        empty_.captures = empty_.moves[winner_] = schedule.moves_left(winner_, 0);
        empty_.moves[loser_] = schedule.moves_left(loser_, 0);
    }

    std::vector<Goal> list() && {
        place(empty_, loser_, King, everywhere);
        return std::move(listed_);
    }

private:
    void mend(const Draft& draft) {
        if (steps_left_-- == 0) throw TooMany{};
        poller_.count(1);
        const Position& position = draft.position;
        const Square king = position.king[loser_];
        const Bitboard checkers = position.checkers();
        if (aim_ == Aim::Mate && !checkers) return guard(draft, king);
        if (aim_ == Aim::Stalemate && checkers) return block(draft, between(first(checkers), king));
        const Square other = position.king[winner_];
        if (other != king)
            if (const Bitboard on_it = position.attackers(loser_, other, position.occupied()))
                return block(draft, between(first(on_it), other));
        if (const Move move = parry(position)) return prevent(draft, move);
        for (const Square flight : each{reach(King, king) & ~position.own()}) {
            if (position.attackers(winner_, flight, position.occupied() ^ bit(king))) continue;
            guard(draft, flight);
            return occupy(draft, loser_, bit(flight));
        }
        if (aim_ == Aim::Stalemate && draft.unused[loser_]) return dispose_of_a_man(draft);
        if (listed_.size() >= most_goals_) throw TooMany{};
        listed_.insert(listed_.end(), goals_.begin(), goals_.end());
    }

    // A legal move of any of the loser's men but the king. Short moves have the fewest remedies.
    static Move parry(const Position& position) {
        const Mobility mobility(position);
        for (const Square from : each{position.own() ^ bit(position.king[position.turn])}) {
            const Piece piece = position.piece_on(from);
            if (const Bitboard targets = mobility.targets_of_any(piece, from)) {
                const Bitboard near = targets & reach(King, from);
                return make_move(from, first(near ? near : targets), piece, piece);
            }
        }
        return no_move;
    }

    void prevent(const Draft& draft, Move move) {
        block(draft, between(move.from, move.to));
        occupy(draft, loser_, bit(move.to));
        if (move.piece == Pawn) occupy(draft, winner_, bit(move.to));
        pin(draft, move.from);
        // By a double check.
        if (aim_ == Aim::Mate) guard(draft, draft.position.king[loser_]);
    }

    void pin(const Draft& draft, Square pinned) {
        const Square king = draft.position.king[loser_];
        const Bitboard others = draft.position.occupied() ^ bit(pinned);
        for (const Piece piece : {Bishop, Rook, Queen}) {
            const Bitboard behind =
                attacks(piece, king, others) & ~attacks(piece, king, others | bit(pinned));
            place(draft, winner_, piece, behind, king);
        }
    }

    void guard(const Draft& draft, Square target) {
        const Bitboard blockers = draft.position.occupied() ^ bit(draft.position.king[loser_]);
        for (const Piece piece : kinds)
            place(draft, winner_, piece, attacks(loser_, piece, target, blockers), target);
    }

    void block(const Draft& draft, Bitboard squares) {
        for (const Colour colour : {White, Black}) occupy(draft, colour, squares);
    }

    void occupy(const Draft& draft, Colour colour, Bitboard squares) {
        for (const Piece piece : kinds) place(draft, colour, piece, squares);
    }

    // In a stalemate each of the loser's men is taken, or stands somewhere without a move.
    void dispose_of_a_man(const Draft& draft) {
        const int man = first(draft.unused[loser_]);
        for (const Piece piece : kinds) place_man(draft, man, loser_, piece, everywhere, {});
        if (draft.captures == 0) return;
        Draft next = draft;
        next.unused[loser_] ^= bit(man);
        --next.captures;
        mend(next);
    }

    // Tries each unused man as `piece` on the `squares`. Its line to `target` must stay clear.
    void place(const Draft& draft, Colour colour, Piece piece, Bitboard squares,
               std::optional<Square> target = {}) {
        if (!squares) return;
        for (const int man : each{draft.unused[colour]})
            place_man(draft, man, colour, piece, squares, target);
    }

    void place_man(const Draft& draft, int man, Colour colour, Piece piece, Bitboard squares,
                   std::optional<Square> target) {
        squares &= men_[man].within[std::min(draft.moves[colour], enough_moves)][piece];
        squares &= ~draft.position.occupied() & ~draft.clear;
        if (piece == King && colour == winner_)
            squares &= ~reach(King, draft.position.king[loser_]);
        for (const Square to : each{squares}) {
            Draft next = draft;
            next.position.put(colour, piece, to);
            if (piece == King && colour == loser_)
                next.position.king[winner_] = next.position.king[loser_];
            next.unused[colour] ^= bit(man);
            goals_[man] = goal_of(piece, to);
            next.moves[colour] -= men_[man].distances[goals_[man]];
            if (target) next.clear |= between(to, *target);
            mend(next);
        }
        goals_[man] = no_goal;
    }

    const Colour winner_, loser_;
    const Aim aim_;
    std::size_t steps_left_;
    const std::size_t most_goals_;
    Poller poller_;
    std::vector<Man> men_;
    Draft empty_;
    std::vector<Goal> goals_;  // of the draft in hand
    std::vector<Goal> listed_;
};

// Two men that mend the same fault may each be placed first.
std::vector<Goal> without_repeats(const std::vector<Goal>& goals, std::size_t men) {
    const auto finale = [&](std::size_t index) { return std::span(&goals[index * men], men); };
    std::vector<std::uint32_t> order(goals.size() / men);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::ranges::lexicographical_compare, finale);
    const auto repeats = std::ranges::unique(order, std::ranges::equal, finale);
    std::vector<Goal> distinct;
    for (const std::uint32_t index : std::span(order.begin(), repeats.begin()))
        distinct.insert(distinct.end(), finale(index).begin(), finale(index).end());
    return distinct;
}

}  // namespace

std::optional<Finales> Finales::list(const Position& start, const Schedule& schedule, Aim aim,
                                     std::size_t most_steps, std::size_t most_bytes, Poll poll) {
    const auto men = static_cast<std::size_t>(count(start.occupied()));
    try {
        Lister lister(start, schedule, aim, most_steps, most_bytes, std::move(poll));
        return Finales(without_repeats(std::move(lister).list(), men), men);
    } catch (const TooMany&) {
        return std::nullopt;
    }
}

}  // namespace satranj
