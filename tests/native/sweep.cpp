// Drives a sweep from several threads, for the sanitizers to watch.
#include "sweep/sweep.hpp"

#include <cstdlib>
#include <iostream>
#include <new>

using namespace satranj::sweep;

namespace {

// Pieces on a line of `squares`, each of which bars the square `gap` further on.
std::vector<PlacementStep> line(int squares, int gap) {
    std::vector<PlacementStep> steps;
    for (int square = 0; square < squares; ++square) {
        const int own = square % (gap + 1), barred = (square + gap) % (gap + 1);
        std::vector<int> covers(square + gap < squares ? 1 : 0, barred);
        steps.push_back({0, 0, own, covers, 0, 0, {{own, 0}}});
    }
    return steps;
}

Count sets(std::size_t bytes, int squares, int gap) {
    Sweep sweep{3, bytes};
    return placements(sweep, gap + 1, line(squares, gap), {0, 0, false, false}).at(0).count;
}

bool lacks_memory() {
    try {
        sets(1 << 19, 32, 16);
    } catch (const std::bad_alloc&) {
        return true;
    }
    return false;
}

Count cycles_of_the_complete_graph(int vertices) {
    std::vector<TourStep> steps;
    for (int vertex = 0; vertex < vertices; ++vertex) {
        TourStep step{vertex, {}, {}, {}, std::vector<int>{}};
        for (int later = vertex + 1; later < vertices; ++later) {
            step.edges.push_back({later, false});
            step.rest->push_back(later);
        }
        steps.push_back(step);
    }
    Sweep sweep{3, 1 << 28};
    return cycles(sweep, vertices, steps, false);
}

}  // namespace

int main() {
    // 16 pairs of squares, each with 3 choices; the Fibonacci number F(102); and 10! / 2.
    const bool is_right = sets(1 << 28, 32, 16) == Count{43'046'721} &&
                          sets(1 << 28, 100, 1) == Count{5'035'488'507'601'418'376, 50} &&
                          cycles_of_the_complete_graph(11) == Count{1'814'400} && lacks_memory();
    std::cout << (is_right ? "the sweeps count right\n" : "a sweep counts wrong\n");
    return is_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
