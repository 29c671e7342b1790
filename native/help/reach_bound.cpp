#include "reach_bound.hpp"

#include <algorithm>

namespace satranj {
namespace {

// In this many moves any piece, even a pawn that becomes a knight, reaches every square it ever
// can.
constexpr int enough_moves = 12;
constexpr std::size_t most_cached_nets = 10'000;
constexpr Piece kinds[] = {Pawn, Knight, Bishop, Rook, Queen, King};

// Where a piece can stand within some number of moves. `as` is indexed by its kind, since a pawn
// may have promoted.
struct Range {
    std::array<Bitboard, 6> as{};
    Bitboard anywhere = 0;
};

Range one_move_on(const Range& range, Colour colour) {
    Range next = range;
    for (const Piece piece : {Knight, Bishop, Rook, Queen, King})
        for (const Square from : each{range.as[piece]}) next.as[piece] |= reach(piece, from);
    const Bitboard step = advance(colour, range.as[Pawn]);
    const Bitboard third_rank = rank_for(colour, 3);
    const Bitboard pawns = step | beside(step) | advance(colour, step & third_rank);
    next.as[Pawn] |= pawns & ~back_ranks;
    // A queen does all that a rook or a bishop does.
    next.as[Queen] |= pawns & back_ranks;
    next.as[Knight] |= pawns & back_ranks;
    for (const Bitboard squares : next.as) next.anywhere |= squares;
    return next;
}

using Ranges = std::array<Range, enough_moves + 1>;

const Ranges& ranges(Colour colour, Piece piece, Square from) {
    static const std::vector<Ranges> table = [] {
        std::vector<Ranges> all(2 * 6 * 64);
        for (std::size_t index = 0; index < all.size(); ++index) {
            Ranges& found = all[index];
            found[0].as[index / 64 % 6] = found[0].anywhere = bit(static_cast<Square>(index % 64));
            for (int moves = 1; moves <= enough_moves; ++moves)
                found[moves] = one_move_on(found[moves - 1], static_cast<Colour>(index / 384));
        }
        return all;
    }();
    return table[(colour * 6 + piece) * 64 + from];
}

// Some squares around the king that are attacked, and the moves that this takes.
struct Cover {
    Bitboard squares;
    int moves;

    bool beats(const Cover& other) const {
        return moves <= other.moves && !(other.squares & ~squares);
    }
};

void keep_if_unbeaten(std::vector<Cover>& covers, Cover cover) {
    if (std::ranges::any_of(covers, [&](const Cover& old) { return old.beats(cover); })) return;
    std::erase_if(covers, [&](const Cover& old) { return cover.beats(old); });
    covers.push_back(cover);
}

std::vector<Cover> covers_by(Colour colour, Piece piece, Square from, Square king, int moves) {
    const Bitboard field = reach(King, king) | bit(king);
    const Ranges& range = ranges(colour, piece, from);
    std::vector<Cover> covers;
    // Any piece but the king may be taken, or be of no use.
    if (piece != King) covers.push_back({0, 0});
    for (int spent = 0; spent <= std::min(moves, enough_moves); ++spent) {
        for (const Piece kind : kinds) {
            const Bitboard earlier = spent ? range[spent - 1].as[kind] : 0;
            const Bitboard barred = kind == King ? field : bit(king);
            for (const Square to : each{range[spent].as[kind] & ~earlier & ~barred}) {
                const Bitboard attacked = kind == Pawn ? pawn_attacks(colour, to) : reach(kind, to);
                keep_if_unbeaten(covers, {attacked & field, spent});
            }
        }
    }
    return covers;
}

// Where the loser's pieces can block their own king's flights.
class Blockers {
public:
    Blockers(const Position& position, Colour colour, int moves)
        : pieces_(count(position.side[colour]) - 1) {
        for (const Piece piece : {Pawn, Knight, Bishop, Rook, Queen})
            for (const Square from : each{position.pieces(piece) & position.side[colour]})
                for (int spent = 0; spent <= std::min(moves, enough_moves); ++spent)
                    within_[spent] |= ranges(colour, piece, from)[spent].anywhere;
    }

    // Each gap needs a piece of its own, and at least as many moves as the nearest piece takes.
    bool can_fill(Bitboard gaps, int moves) const {
        int needed = 0;
        for (int spent = 0; spent <= std::min(moves, enough_moves); ++spent)
            needed += count(gaps & ~within_[spent]);
        return needed <= moves && count(gaps) <= pieces_;
    }

private:
    int pieces_;
    std::array<Bitboard, enough_moves + 1> within_{};
};

}  // namespace

bool ReachBound::may_end(const Position& position, int plies) {
    // Castling moves two pieces at once, which the count of moves does not allow for.
    if (position.rights & back_ranks) return true;
    const Colour loser = !winner_;
    const int winners_moves = (plies + 1) / 2;
    const int losers_moves = plies / 2;
    Nets& nets = nets_of(position, winners_moves);
    const Blockers blockers(position, loser, losers_moves);
    const Ranges& walk = ranges(loser, King, position.king[loser]);
    for (int steps = 0; steps <= std::min(losers_moves, enough_moves); ++steps) {
        const Bitboard nearer = steps ? walk[steps - 1].anywhere : 0;
        for (const Square king : each{walk[steps].anywhere & ~nearer}) {
            if (!(nets.known & bit(king)))
                nets.gaps[king] = gaps_around(position, king, winners_moves);
            nets.known |= bit(king);
            for (const Bitboard gaps : nets.gaps[king])
                if (blockers.can_fill(gaps, losers_moves - steps)) return true;
        }
    }
    return false;
}

std::size_t ReachBound::WinnerPiecesHash::operator()(const WinnerPieces& pieces) const {
    std::uint64_t hash = 0;
    for (const Bitboard word : pieces) hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
    return hash;
}

ReachBound::Nets& ReachBound::nets_of(const Position& position, int moves) {
    if (nets_.size() > most_cached_nets) nets_.clear();
    const Bitboard own = position.side[winner_];
    return nets_[{position.pawns & own, position.knights & own, position.diagonal & own,
                  position.straight & own, Bitboard{position.king[winner_]} + 64 * moves}];
}

std::vector<Bitboard> ReachBound::gaps_around(const Position& position, Square king,
                                              int moves) const {
    std::vector<Cover> nets{{0, 0}};
    for (const Piece piece : kinds) {
        for (const Square from : each{position.pieces(piece) & position.side[winner_]}) {
            std::vector<Cover> wider;
            for (const Cover& cover : covers_by(winner_, piece, from, king, moves))
                for (const Cover& net : nets)
                    if (net.moves + cover.moves <= moves)
                        keep_if_unbeaten(wider,
                                         {net.squares | cover.squares, net.moves + cover.moves});
            nets = std::move(wider);
        }
    }
    std::vector<Bitboard> gaps;
    for (const Cover& net : nets)
        if (aim_ == Aim::Stalemate || net.squares & bit(king))
            gaps.push_back(reach(King, king) & ~net.squares);
    return gaps;
}

}  // namespace satranj
