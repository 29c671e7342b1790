// What is known about the length of the shortest win.
#pragma once

#include <algorithm>
#include <cstdint>

namespace satranj {

// The length of a mate that does not exist: longer than any that can be asked for.
constexpr int never = 255;

// There is no mate in `refuted_to` moves, and there is one in `mate_in`. With the defender to move,
// the length includes the attacking move just played. A "mate" is whatever ending the play aims at.
struct Bounds {
    std::uint8_t refuted_to = 0;
    std::uint8_t mate_in = never;

    static Bounds mate(int moves) { return {0, static_cast<std::uint8_t>(moves)}; }
    static Bounds refuted(int moves) {
        return {static_cast<std::uint8_t>(std::min(moves, never - 1)), never};
    }

    bool proves(int moves) const { return mate_in <= moves; }
    bool refutes(int moves) const { return refuted_to >= moves; }
    bool settles(int moves) const { return proves(moves) || refutes(moves); }
    Bounds operator&(Bounds other) const {
        return {std::max(refuted_to, other.refuted_to), std::min(mate_in, other.mate_in)};
    }
};

}  // namespace satranj
