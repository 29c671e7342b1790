// Legal move generation.
#pragma once

#include <utility>

#include "position.hpp"

namespace satranj {

// Composed positions may hold any material; none is known to allow even 300 moves.
constexpr int max_moves = 512;

template <class T>
class List {
public:
    void add(const T& item) {
        assert(size_ < max_moves);
        items_[size_++] = item;
    }
    T take_last() { return items_[--size_]; }
    // Drops the other items, and says whether there were any.
    template <class Test>
    bool keep(Test is_kept) {
        const int before = std::exchange(size_, 0);
        for (int index = 0; index < before; ++index) {
            const T item = items_[size_] = items_[index];
            size_ += is_kept(item);
        }
        return size_ < before;
    }
    int size() const { return size_; }
    bool full() const { return size_ == max_moves; }
    bool empty() const { return size_ == 0; }
    T& operator[](int index) { return items_[index]; }
    T* begin() { return items_; }
    T* end() { return items_ + size_; }
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }

private:
    int size_ = 0;
    T items_[max_moves];
};

using MoveList = List<Move>;

// Where a pawn of the side to move can go, ignoring checks and pins.
inline Bitboard pawn_moves(const Position& position, Square from) {
    const Colour turn = position.turn;
    const Bitboard empty = ~position.occupied();
    const Bitboard third_rank = rank_for(turn, 3);
    const Bitboard step = advance(turn, bit(from)) & empty;
    const Bitboard leap = advance(turn, step & third_rank) & empty;
    return step | leap | (pawn_attacks(turn, from) & (position.enemy() | position.en_passant()));
}

// Calls `visit(move)` for each move to `targets` until it returns true.
template <class Visit>
bool any_move(Piece piece, Square from, Bitboard targets, Visit&& visit) {
    for (const Square to : each{targets}) {
        if (piece == Pawn && bit(to) & back_ranks) {
            for (const Piece becomes : {Queen, Knight, Rook, Bishop})
                if (visit(make_move(from, to, Pawn, becomes))) return true;
        } else if (visit(make_move(from, to, piece, piece))) {
            return true;
        }
    }
    return false;
}

// Where the pieces of the side to move may legally go.
class Mobility {
public:
    // `attacked` is what the other side attacks, if the caller has worked that out already.
    explicit Mobility(const Position& position, Bitboard attacked = 0)
        : position_(position),
          king_(position.king[position.turn]),
          checkers_(attacked && !(attacked & bit(king_)) ? 0 : position.checkers()),
          pinned_(position.shields(!position.turn, king_)),
          attacked_(attacked) {
        if (several(checkers_))
            allowed_ = 0;
        else if (checkers_)
            allowed_ = checkers_ | between(king_, first(checkers_));
        else
            allowed_ = ~position.own();
    }

    bool in_check() const { return checkers_ != 0; }

    // For a knight, bishop, rook or queen.
    Bitboard targets(Piece piece, Square from) const {
        return attacks(piece, from, position_.occupied()) & allowed_from(from);
    }

    Bitboard pawn_targets(Square from) const {
        const Bitboard moves = pawn_moves(position_, from);
        const Bitboard skipped = moves & position_.en_passant();
        const Bitboard found = (moves ^ skipped) & allowed_from(from);
        if (!skipped) return found;
        // En passant takes two pawns off a line, which no pin describes; so play it and look.
        const Move capture = make_move(from, first(skipped), Pawn, Pawn);
        return position_.after(capture).left_in_check() ? found : found | skipped;
    }

    // Where the king can go, castling included.
    Bitboard king_targets() const {
        const Bitboard steps = reach(King, king_) & ~position_.own();
        if (!steps) return 0;
        const Bitboard attacked = attacked_ ? attacked_ : position_.attacked_by(!position_.turn);
        Bitboard found = steps & ~attacked;
        for (const Square rook : each{position_.castling_rooks()}) {
            const Square to = rook > king_ ? king_ + 2 : king_ - 2;
            const Bitboard path = bit(king_) | between(king_, to) | bit(to);
            if (!(between(king_, rook) & position_.occupied()) && !(path & attacked))
                found |= bit(to);
        }
        return found;
    }

    Bitboard targets_of_any(Piece piece, Square from) const {
        if (piece == Pawn) return pawn_targets(from);
        return piece == King ? king_targets() : targets(piece, from);
    }

    // Is `move` legal here? It must be a move that the same side made in some other position.
    bool allows(Move move) const {
        return position_.pieces(move.piece) & position_.own() & bit(move.from) &&
               targets_of_any(move.piece, move.from) & bit(move.to);
    }

    // Calls `visit(piece, from, targets)` for each piece until it returns true.
    template <class Visit>
    bool any_piece(Visit visit) const {
        return visit(King, king_, king_targets()) || any_of<Queen>(visit) || any_of<Rook>(visit) ||
               any_of<Knight>(visit) || any_of<Bishop>(visit) || any_of<Pawn>(visit);
    }

    template <class Visit>
    void for_each_move(Visit visit) const {
        any_piece([&](Piece piece, Square from, Bitboard targets) {
            return any_move(piece, from, targets, [&](Move move) {
                visit(move);
                return false;
            });
        });
    }

    int move_count() const {
        int moves = 0;
        any_piece([&](Piece piece, Square, Bitboard targets) {
            moves += count(targets) + (piece == Pawn ? 3 * count(targets & back_ranks) : 0);
            return false;
        });
        return moves;
    }

private:
    Bitboard allowed_from(Square from) const {
        return pinned_ & bit(from) ? allowed_ & line(king_, from) : allowed_;
    }

    template <Piece piece, class Visit>
    bool any_of(Visit& visit) const {
        for (const Square from : each{position_.pieces(piece) & position_.own()})
            if (visit(piece, from, targets_of_any(piece, from))) return true;
        return false;
    }

    const Position& position_;
    Square king_;
    Bitboard checkers_;
    Bitboard pinned_;
    Bitboard attacked_;
    Bitboard allowed_;  // where pieces but the king may go: in check, only to block or capture
};

inline MoveList legal_moves(const Position& position) {
    MoveList moves;
    Mobility(position).for_each_move([&](Move move) { moves.add(move); });
    return moves;
}

// Where a move may be a promotion, en passant or castling. Those attack in ways of their own.
inline Bitboard special_targets(const Position& position, Piece piece) {
    if (piece == Pawn) return back_ranks | position.en_passant();
    return piece == King && position.castling_rooks() ? back_ranks : 0;
}

// Is a move from another position legal here, unless it leaves the king in check? Castling is not.
inline bool is_pseudo_legal(const Position& position, Move move) {
    if (!(position.pieces(move.piece) & position.own() & bit(move.from))) return false;
    const Bitboard targets = move.piece == Pawn
                                 ? pawn_moves(position, move.from)
                                 : attacks(move.piece, move.from, position.occupied());
    return targets & ~position.own() & bit(move.to);
}

// From where each piece of the side to move would attack the other king.
class Checks {
public:
    explicit Checks(const Position& position) {
        const Square king = position.king[!position.turn];
        squares_[Pawn] = pawn_attacks(!position.turn, king);
        squares_[Knight] = reach(Knight, king);
        squares_[Bishop] = bishop_attacks(king, position.occupied());
        squares_[Rook] = rook_attacks(king, position.occupied());
        squares_[Queen] = squares_[Bishop] | squares_[Rook];
        squares_[King] = 0;
    }

    Bitboard direct(Piece piece) const { return squares_[piece]; }

    Bitboard possible(const Position& position, Piece piece) const {
        return squares_[piece] | special_targets(position, piece);
    }

private:
    std::array<Bitboard, 6> squares_;
};

inline MoveList checking_moves(const Position& position) {
    const Checks checks(position);
    const Bitboard discoverers = position.shields(position.turn, position.king[!position.turn]);
    MoveList moves;
    Mobility(position).any_piece([&](Piece piece, Square from, Bitboard targets) {
        if (!(discoverers & bit(from))) targets &= checks.possible(position, piece);
        return any_move(piece, from, targets, [&](Move move) {
            if (position.after(move).checkers()) moves.add(move);
            return false;
        });
    });
    return moves;
}

inline bool has_move(const Mobility& mobility) {
    return mobility.any_piece([](Piece, Square, Bitboard targets) { return targets != 0; });
}

inline bool is_checkmate(const Position& position) {
    const Mobility mobility(position);
    return mobility.in_check() && !has_move(mobility);
}

}  // namespace satranj
