// Counts solutions without listing them. The board is passed one square at a time, and a count is
// kept for each state of the frontier between the squares behind and those ahead.
#pragma once

#include <atomic>
#include <exception>
#include <optional>
#include <vector>

#include "records.hpp"

namespace satranj::sweep {

// A whole number of any size, with its lowest word first.
using Count = std::vector<Word>;

// What a sweep may use, and how far it has come. Any thread may read or stop it.
struct Sweep {
    const int threads;
    const std::size_t most_bytes;
    std::atomic<bool> is_stopped{false};
    std::atomic<std::size_t> steps_done{0};
    std::atomic<std::size_t> states{0};
};

// Is thrown by a sweep that was stopped. One that lacks memory throws std::bad_alloc.
struct Stopped : std::exception {};

// Each vertex of the frontier has a slot in the state, which is reused once the vertex is passed.
constexpr int most_tour_slots = 40;
constexpr int most_placement_slots = 230;

struct Edge {
    int slot;  // of the later vertex
    bool is_marked;
};

struct TourStep {
    int slot;
    std::vector<Edge> edges;
    // The slots of the neighbours that are left with no edge to choose, and with only one.
    std::vector<int> exhausted, nearly_exhausted;
    // The slots of all later vertices, once each of them has one. Only then can the cycle close.
    std::optional<std::vector<int>> rest;
};

// The Hamiltonian cycles of a multigraph: all, or those with an odd number of marked edges.
Count cycles(Sweep& sweep, int slots, const std::vector<TourStep>& steps, bool odd_only);

// A slot holds one bit, which says that its square is covered.
struct PlacementStep {
    // What it costs to put a piece here, and to leave the square empty. Empty if it is not allowed.
    std::optional<int> cost_of_piece, cost_of_none;
    std::optional<int> blocked_by;  // no piece may come here if this slot is covered
    std::vector<int> covers;
    int pieces;         // what a piece here adds to their number
    int fewest_pieces;  // that there must be after this step
    // The slots that leave the frontier, each with what it costs if it is covered.
    std::vector<std::pair<int, int>> leaving;
};

struct PlacementRules {
    int most_pieces;
    int most_cost;
    bool must_cover;
    bool cheapest_only;
};

struct Placements {
    int pieces;
    int cost;
    Count count;
};

// How many placements there are, for each number of pieces and each cost. Both stay below 8,192.
std::vector<Placements> placements(Sweep& sweep, int slots, const std::vector<PlacementStep>& steps,
                                   PlacementRules rules);

}  // namespace satranj::sweep
