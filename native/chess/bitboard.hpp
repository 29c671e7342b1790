// Sets of squares, and the squares that each piece attacks. a1 is bit 0 and h8 is bit 63.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace satranj {

using Bitboard = std::uint64_t;
using Square = int;

enum Colour : std::uint8_t { White, Black };
enum Piece : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };

constexpr Colour operator!(Colour colour) { return colour == White ? Black : White; }

constexpr Bitboard everywhere = ~Bitboard{0};
constexpr Bitboard file_a = 0x0101010101010101;
constexpr Bitboard file_h = file_a << 7;
constexpr Bitboard rank_1 = 0xff;
constexpr Bitboard back_ranks = rank_1 | rank_1 << 56;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Square first(Bitboard squares) { return std::countr_zero(squares); }
constexpr int count(Bitboard squares) { return std::popcount(squares); }
constexpr bool several(Bitboard squares) { return (squares & (squares - 1)) != 0; }
constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }

// Lets a range-based for loop visit the squares of a set.
struct each {
    Bitboard rest;
    Square operator*() const { return first(rest); }
    void operator++() { rest &= rest - 1; }
    bool operator!=(each) const { return rest != 0; }
    each begin() const { return *this; }
    each end() const { return {0}; }
};

constexpr int forward(Colour colour) { return colour == White ? 8 : -8; }

// Pawns never stand on a back rank, so a rotation is a shift without a branch.
constexpr Bitboard advance(Colour colour, Bitboard pawns) {
    return std::rotl(pawns, forward(colour));
}

constexpr Bitboard beside(Bitboard squares) {
    return (squares & ~file_a) >> 1 | (squares & ~file_h) << 1;
}

// Where a king on any of the squares could step.
constexpr Bitboard around(Bitboard squares) {
    const Bitboard row = squares | beside(squares);
    return beside(squares) | row << 8 | row >> 8;
}

// A rank as that colour counts it, from 1 to 8.
constexpr Bitboard rank_for(Colour colour, int rank) {
    return rank_1 << 8 * (colour == White ? rank - 1 : 8 - rank);
}

template <class T>
using BySquare = std::array<T, 64>;

// Kindergarten bitboards: the attacks from one square along one line. A multiplication gathers the
// line's six inner squares into an index.
struct Slide {
    Bitboard inner = 0;
    Bitboard gatherer = 0;
    std::array<Bitboard, 64> attacked{};

    std::size_t index(Bitboard occupied) const { return (occupied & inner) * gatherer >> 58; }
    Bitboard operator()(Bitboard occupied) const { return attacked[index(occupied)]; }
};

struct Geometry {
    Geometry();

    std::array<BySquare<Bitboard>, 2> pawn{};
    std::array<BySquare<Bitboard>, 6> reach{};  // on an empty board; unused for pawns
    BySquare<BySquare<Bitboard>> between{};
    BySquare<BySquare<Bitboard>> line{};  // the whole line through two squares, if there is one

    BySquare<BySquare<std::uint8_t>> distance{};  // in steps of a king

    struct Slides {
        Slide rank, file, diagonal, antidiagonal;
    };
    BySquare<Slides> slides{};
};

extern const Geometry geometry;

inline Bitboard reach(Piece piece, Square from) { return geometry.reach[piece][from]; }
inline Bitboard pawn_attacks(Colour colour, Square from) { return geometry.pawn[colour][from]; }
inline Bitboard between(Square one, Square other) { return geometry.between[one][other]; }
inline Bitboard line(Square one, Square other) { return geometry.line[one][other]; }
inline int distance(Square one, Square other) { return geometry.distance[one][other]; }

[[gnu::always_inline]] inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
    const auto& slides = geometry.slides[from];
    return slides.diagonal(occupied) | slides.antidiagonal(occupied);
}

[[gnu::always_inline]] inline Bitboard rook_attacks(Square from, Bitboard occupied) {
    const auto& slides = geometry.slides[from];
    return slides.rank(occupied) | slides.file(occupied);
}

// For any piece but a pawn.
inline Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
    switch (piece) {
        case Bishop:
            return bishop_attacks(from, occupied);
        case Rook:
            return rook_attacks(from, occupied);
        case Queen:
            return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
        default:
            return reach(piece, from);
    }
}

inline Bitboard attacks(Colour colour, Piece piece, Square from, Bitboard occupied) {
    return piece == Pawn ? pawn_attacks(colour, from) : attacks(piece, from, occupied);
}

}  // namespace satranj
