// The defence is played as if the attacker had passed. Each check that could follow then fails for
// a reason: the king has a flight, or the check is parried. A first move is in doubt if it hinders
// the defence, spoils one of these reasons, or lets the same man go on to a mate.
#include "standing_defence.hpp"

#include <span>

namespace satranj {
namespace {

constexpr MoveSet every_move{.men = everywhere};
constexpr std::array all_pieces{Pawn, Knight, Bishop, Rook, Queen, King};

// Works on the position after the pass and the defence. Only the defender's men block a line here,
// so nothing is missed when an attacking man steps aside. Captures are in doubt already.
class Doubts {
public:
    Doubts(const Position& defended, MoveSet& doubtful)
        : position_(defended),
          doubtful_(doubtful),
          turn_(defended.turn),
          king_(defended.king[!turn_]),
          blockers_(defended.enemy() ^ bit(king_)),
          checking_(attackers_of(king_)),
          parriers_(blockers_) {
        checking_[King] = 0;
        for (const Piece piece : all_pieces) doubtful_.targets[piece] |= checking_[piece];
        doubtful_.targets[King] |= reach(King, king_);
    }

    void find() {
        find_batteries_and_pins();
        find_guards();
        for (const Man& man : pieces()) {
            follow_checks(man, man.attacks);
            if (doubtful_.is_every_move()) return;
        }
        follow_pawns();
        const Bitboard parried = squares_of_parry();
        for (const Man& man : pieces()) follow_two_moves(man, parried);
    }

private:
    struct Man {
        Piece piece;
        Square from;
        Bitboard attacks;
    };
    using ByPiece = std::array<Bitboard, 6>;

    std::span<const Man> pieces() const { return {pieces_.data(), piece_count_}; }

    // From where each kind of attacking man would attack `target`.
    ByPiece attackers_of(Square target) const {
        const Bitboard diagonal = bishop_attacks(target, blockers_);
        const Bitboard straight = rook_attacks(target, blockers_);
        return {pawn_attacks(!turn_, target), reach(Knight, target), diagonal, straight,
                diagonal | straight,          reach(King, target)};
    }

    void find_batteries_and_pins() {
        for (const Square slider : each{position_.aimed_at(turn_, king_)}) {
            const Bitboard own = between(slider, king_) & position_.own();
            const Bitboard defenders = between(slider, king_) & blockers_;
            if (!several(defenders)) parriers_ &= ~defenders;
            if (defenders) continue;
            doubtful_.men |= own;
            if (!several(own)) discoverers_ |= own;
        }
    }

    void find_guards() {
        const Bitboard ahead = advance(turn_, position_.pawns & position_.own());
        guard((ahead & ~file_a) >> 1);
        guard((ahead & ~file_h) << 1);
        list<Queen>();
        list<Rook>();
        list<Bishop>();
        list<Knight>();
        list<King>();
    }

    template <Piece piece>
    void list() {
        for (const Square from : each{position_.pieces(piece) & position_.own()}) {
            const Man man{piece, from, attacks(piece, from, blockers_)};
            pieces_[piece_count_++] = man;
            guard(man.attacks);
        }
    }

    void guard(Bitboard squares) {
        guarded_twice_ |= guarded_ & squares;
        guarded_ |= squares;
    }

    // The squares of the king's field that no other man guards.
    Bitboard left_to(const Man& man) const {
        return reach(King, king_) & ~guarded_twice_ & (~guarded_ | man.attacks);
    }

    // Finds a reason against each check that `man` could give on `targets`.
    void follow_checks(const Man& man, Bitboard targets) {
        const bool discovers = discoverers_ & bit(man.from);
        for (const Square to : each{discovers ? targets : targets & checking_[man.piece]}) {
            const Bitboard path =
                between(man.from, to) | bit(to) | (discovers ? 0 : between(to, king_));
            const Bitboard in_the_way = path & position_.own() & ~bit(man.from);
            if (several(in_the_way) || in_the_way & doubtful_.men) continue;
            const Bitboard flights =
                left_to(man) & (~blockers_ | bit(to)) & ~attacks(turn_, man.piece, to, blockers_);
            // One man can seldom guard two flights, so then no better reason is needed.
            const Bitboard spoiling =
                discovers || several(flights) ? everywhere : spoiling_the_parry(to);
            if (in_the_way) {
                doubt_clearances(first(in_the_way), flights, spoiling);
            } else if (flights || spoiling != everywhere) {
                doubt_guards(flights, spoiling);
            } else {
                doubtful_ = every_move;
            }
        }
    }

    // Doubts the moves to `targets` that guard all the `flights`.
    void doubt_guards(Bitboard flights, Bitboard targets) {
        ByPiece guarding;
        guarding.fill(targets);
        for (const Square flight : each{flights}) {
            const ByPiece attackers = attackers_of(flight);
            for (const Piece piece : all_pieces) guarding[piece] &= attackers[piece];
        }
        for (const Piece piece : all_pieces) doubtful_.targets[piece] |= guarding[piece];
    }

    // The same for the one man that is in the way of the check.
    void doubt_clearances(Square from, Bitboard flights, Bitboard targets) {
        if (!flights && targets == everywhere) {
            doubtful_.men |= bit(from);
            return;
        }
        const Piece piece = position_.piece_on(from);
        for (const Square flight : each{flights})
            targets &= attacks(!turn_, piece, flight, blockers_);
        doubtful_.targets[piece] |= piece == Pawn ? targets : targets & reach(piece, from);
    }

    // Where a first move could block or pin the man that parries a check from `checker`. That is
    // everywhere if there is no parry.
    Bitboard spoiling_the_parry(Square checker) const {
        const auto parry_on = [&](Square to, Bitboard men) {
            men &= position_.attackers(!turn_, to, position_.occupied());
            return men ? between(first(men), to) | line(king_, first(men)) : everywhere;
        };
        const Bitboard men = parriers_ & ~bit(checker);
        Bitboard spoiling = parry_on(checker, men);
        for (const Square to : each{between(checker, king_)})
            if (spoiling == everywhere) spoiling = parry_on(to, men & ~position_.pawns);
        return spoiling;
    }

    void follow_pawns() {
        const Bitboard last_rank = rank_for(turn_, 8);
        const Bitboard third_rank = rank_for(turn_, 3);
        const Bitboard behind = advance(!turn_, checking_[Pawn] | last_rank);
        const Bitboard one_move_away = behind | beside(behind);
        doubtful_.targets[Pawn] |= one_move_away;
        const Bitboard near = one_move_away | advance(!turn_, behind) | discoverers_;
        for (const Square from : each{position_.pawns & position_.own() & near}) {
            const Bitboard guards = pawn_attacks(turn_, from);
            const Bitboard step = advance(turn_, bit(from)) & ~position_.enemy();
            const Bitboard leap = advance(turn_, step & third_rank) & ~position_.enemy();
            const Bitboard targets = step | leap | (guards & blockers_);
            if (targets & last_rank) {
                follow_checks({Queen, from, guards}, targets);
                follow_checks({Knight, from, guards}, targets);
            } else {
                follow_checks({Pawn, from, guards}, targets);
            }
        }
    }

    // Where a checking man can be captured, if no other attacking man has moved.
    Bitboard squares_of_parry() const {
        const Bitboard occupied = position_.occupied();
        Bitboard found = beside(advance(!turn_, position_.pawns & parriers_));
        for (const Square from : each{position_.knights & parriers_}) found |= reach(Knight, from);
        for (const Square from : each{position_.diagonal & parriers_})
            found |= bishop_attacks(from, occupied);
        for (const Square from : each{position_.straight & parriers_})
            found |= rook_attacks(from, occupied);
        return found;
    }

    // Doubts the first moves from which the same man could go on to a mate.
    void follow_two_moves(const Man& man, Bitboard parried) {
        const Bitboard others = position_.own() ^ bit(man.from);
        const Bitboard flights = left_to(man) & ~blockers_;
        Bitboard mates = checking_[man.piece] & ~parried & ~left_to(man) & ~others;
        for (const Square flight : each{flights}) mates &= reach(man.piece, flight);
        for (const Square to : each{mates}) {
            const Bitboard attacked = attacks(man.piece, to, blockers_);
            if (!(between(to, king_) & others) && !(flights & ~attacked))
                doubtful_.targets[man.piece] |= attacked & reach(man.piece, man.from);
        }
    }

    const Position& position_;
    MoveSet& doubtful_;
    const Colour turn_;
    const Square king_;  // the defender's
    const Bitboard blockers_;
    ByPiece checking_;
    Bitboard parriers_;  // the defender's men that cannot be pinned by a line that opens
    Bitboard discoverers_ = 0;
    Bitboard guarded_ = 0;
    Bitboard guarded_twice_ = 0;
    std::array<Man, 64> pieces_;  // the attacker's men, without the pawns
    std::size_t piece_count_ = 0;
};

bool may_castle_with_check(const Position& position) {
    constexpr Bitboard lines_of_the_rook = file_a << 3 | file_a << 5 | back_ranks;
    return position.castling_rooks() && bit(position.king[!position.turn]) & lines_of_the_rook;
}

}  // namespace

MoveSet moves_that_may_beat(const Position& position, Move defence) {
    const Position passed = position.after_pass();
    const Bitboard path = between(defence.from, defence.to);
    // A double step may be taken en passant.
    if (!defence || (defence.piece == Pawn && path)) return every_move;
    if (!is_pseudo_legal(passed, defence) || defence.to == position.king[position.turn])
        return every_move;
    const Position defended = passed.after(defence);
    if (defended.left_in_check() || may_castle_with_check(defended)) return every_move;

    MoveSet doubtful{.men = bit(defence.to)};
    doubtful.add_moves_to(position.enemy() | path | bit(defence.to));
    for (const Piece piece : {Pawn, King})
        doubtful.targets[piece] |= special_targets(position, piece);
    Doubts(defended, doubtful).find();
    return doubtful;
}

}  // namespace satranj
