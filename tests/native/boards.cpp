// Drives the board searches from several threads, for the sanitizers to watch.
#include <cstdlib>
#include <functional>
#include <iostream>
#include <numeric>
#include <thread>

#include "boards/placements.hpp"
#include "boards/queen_covers.hpp"
#include "boards/queens.hpp"
#include "boards/tours.hpp"

using namespace satranj::boards;

namespace {

constexpr int threads = 3;
using Kernel = std::function<void(SubtreeSearch&)>;

// Stops the search once it has listed `enough`.
std::uint64_t solutions(const Kernel& kernel, bool lists, std::uint64_t enough = -1) {
    SubtreeSearch search(threads, lists, Shape::Set, {});
    std::atomic<int> running{threads};
    std::vector<std::jthread> workers;
    for (int worker = 0; worker < threads; ++worker)
        workers.emplace_back([&] {
            kernel(search);
            --running;
        });
    std::uint64_t listed = 0;
    for (bool finished = false; !finished && listed < enough;) {
        finished = running == 0;
        listed += search.take().size();
    }
    search.stop();
    return std::min(listed + search.count(), enough);
}

Squares first(int squares) {
    Squares all(squares);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Graph graph(int n, bool (*joined)(int across, int up)) {
    Graph reach(n * n);
    for (const int from : first(n * n))
        for (const int to : first(n * n))
            if (joined(std::abs(from / n - to / n), std::abs(from % n - to % n)))
                reach[from].push_back(to);
    return reach;
}

Kernel on_queens(void (*kernel)(SubtreeSearch&, const Task&), int n, int pieces, int leave = 0) {
    const Graph reach = graph(n, [](int across, int up) { return !across || !up || across == up; });
    const Task task{reach, first(n * n), first(n * n), pieces, pieces, false, false, leave};
    return [=](SubtreeSearch& search) { kernel(search, task); };
}

}  // namespace

int main() {
    const Graph leaps = graph(5, [](int across, int up) { return across * up == 2; });
    const std::pair<Kernel, std::uint64_t> cases[] = {
        {[](SubtreeSearch& search) { queens(search, std::vector<Ranks>(10, 1023), {first(100)}); },
         724},
        {[&](SubtreeSearch& search) { tours(search, leaps, {{0, anywhere, 1}}, false); }, 304},
        {on_queens(covers, 8, 5), 4860},
        {[](SubtreeSearch& search) { queen_covers(search, {8, 5, false, false}); }, 4860},
        {[](SubtreeSearch& search) { queen_covers(search, {8, 5, true, false}); }, 728},
        {[](SubtreeSearch& search) { queen_covers(search, {32, 14, false, false}); }, 0},
        {on_queens(independent_sets, 9, 9), 352},
        {on_queens(irredundant_sets, 6, 8), 0},
        {on_queens(safe_placements, 5, 5, 3), 8},
    };
    for (const auto& [kernel, expected] : cases)
        for (const bool lists : {false, true})
            if (const std::uint64_t found = solutions(kernel, lists); found != expected) {
                std::cerr << "found " << found << " solutions, not " << expected << '\n';
                return EXIT_FAILURE;
            }
    const Kernel widest = [](SubtreeSearch& search) {
        queens(search, std::vector<Ranks>(32, ~0u), {first(1024)});
    };
    if (solutions(widest, true, 5) != 5 || solutions(on_queens(covers, 20, 20), true, 5) != 5)
        return EXIT_FAILURE;
    std::cout << "the board searches count right\n";
}
