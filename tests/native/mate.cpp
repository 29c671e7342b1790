// Drives the kernel from several threads with small tables, for the sanitizers to watch.
// Positions come from random play; both methods must agree on each.
#include <cstdlib>
#include <future>
#include <iostream>
#include <random>
#include <thread>

#include "endgames/endgames.hpp"
#include "forced/defender.hpp"
#include "forced/game.hpp"
#include "forced/strategy.hpp"
#include "help/help.hpp"
#include "lines/line_search.hpp"
#include "lines/series_graph.hpp"
#include "reflex/reflex.hpp"

using namespace satranj;

namespace {

constexpr int threads = 3;
constexpr Ending directmate{Aim::Mate, false};

Outcome race(const Search& search, int moves, Method method) {
    std::atomic<bool> done{false};
    Outcome first;
    {
        std::vector<std::jthread> workers;
        for (int worker = 0; worker < threads; ++worker)
            workers.emplace_back([&] {
                for (std::uint64_t positions = 500; !done; positions *= 2) {
                    Budget budget(positions, done);
                    if (const auto outcome = search.run(no_move, moves, method, budget))
                        if (!done.exchange(true)) first = *outcome;
                }
            });
    }
    return first;
}

Position after_random_play(const char* fen, std::mt19937& chance) {
    Position position = Position::from_fen(fen);
    for (auto plies = 2 * (chance() % 3); plies > 0; --plies) {
        MoveList moves = legal_moves(position);
        if (moves.empty()) break;
        position = position.after(moves[static_cast<int>(chance() % moves.size())]);
    }
    return position;
}

// Threads that prune, over one table, must each find what plain search does.
bool help_play_agrees(const Position& position, Aim aim, int plies) {
    const auto table = std::make_shared<Table>(1 << 12);
    const Colour winner = plies % 2 ? position.turn : !position.turn;
    const auto finales = Finales::list(position, Schedule::alternating(position.turn, plies), aim,
                                       20'000, 1 << 20, {});
    const auto solutions = [&](bool prunes, bool aims) {
        Help help(table, winner, aim, prunes, {});
        if (aims && finales) help.aim_at(std::make_shared<Finales>(*finales), position, plies);
        std::vector<std::vector<Line>> found;
        for (const Move move : legal_moves(position))
            found.push_back(help.solutions(position, move, plies, 1000));
        return found;
    };
    std::vector<std::vector<Line>> pruned[2];
    {
        std::jthread other([&] { pruned[1] = solutions(true, true); });
        pruned[0] = solutions(true, false);
    }
    return pruned[0] == pruned[1] && pruned[0] == solutions(false, false);
}

// The graph of a series must rule out exactly the lengths at which threads find no line.
bool series_agree(const Position& position, Course course) {
    const auto table = std::make_shared<Table>(1 << 12);
    SeriesGraph graph(table, position, course, 3, 1 << 20, {});
    std::atomic<bool> is_solved{false};
    for (int moves = 1; moves <= 3 && !is_solved; ++moves) {
        const bool is_ruled_out = graph.rules_out(moves);
        const auto look = [&] {
            LineSearch search(table, position, course, moves + course.has_reply, true, nullptr, {});
            for (const Move move : legal_moves(position))
                if (!search.solutions(move.uci(), 10).empty()) is_solved = true;
        };
        std::jthread other(look);
        look();
        other.join();
        if (is_ruled_out == is_solved) return false;
    }
    return true;
}

bool reflex_threads_agree(const Position& position) {
    const auto table = std::make_shared<Table>(1 << 12);
    const auto length = [&] { return Reflex(table, Aim::Mate, true, {}).length(position, 2); };
    auto other = std::async(std::launch::async, length);
    return length() == other.get();
}

// Threads probe the tables while one of them is adding to them.
bool endgames_grow_under_threads() {
    const Position position = Position::from_fen("8/8/8/8/8/2k5/4P3/4K3 w - -");
    const auto endgames =
        std::make_shared<Endgames>(position, EndgamePlay{White, Aim::Mate, false}, 30, 1 << 24);
    const Search search{
        std::make_shared<Table>(1 << 16, endgames), position, no_move, {directmate, White, {}}};
    return race(search, 30, Method::ProofNumber).mate_in > 10;
}

bool other_searches_agree(const Position& position, int round) {
    const auto table = std::make_shared<Table>(1 << 12);
    const Aim aim = round % 2 ? Aim::Mate : Aim::Stalemate;
    const Rules rules{{aim, round % 4 < 2}, position.turn, {}};
    const int length = Game(table, rules, {}).length(position, 2);
    Defender defender(table, rules, {});
    const Failures found = defender.failures(position, 2, legal_moves(position), false, false);
    return help_play_agrees(position, aim, 3) && found.wins.empty() == (length == 0) &&
           series_agree(position, {rules.ending, true, round % 8 == 2}) &&
           reflex_threads_agree(position);
}

struct Stopped {};

// A search that its poll has stopped must leave itself and the table fit for use.
bool survives_a_stop() {
    const Position position = Position::from_fen("8/8/8/8/8/4K3/6k1/4R3 w - -");
    bool stops = true;
    Game game(std::make_shared<Table>(1 << 16), {directmate, White, {}}, [&] {
        if (std::exchange(stops, false)) throw Stopped{};
    });
    try {
        game.length(position, 6);
        return false;
    } catch (const Stopped&) {
        Game fresh(std::make_shared<Table>(1 << 16), {directmate, White, {}}, {});
        return game.length(position, 6) == fresh.length(position, 6);
    }
}

}  // namespace

int main() {
    if (!survives_a_stop()) {
        std::cerr << "a stopped search went wrong\n";
        return EXIT_FAILURE;
    }
    if (!endgames_grow_under_threads()) {
        std::cerr << "the endgame tables miss a win\n";
        return EXIT_FAILURE;
    }
    const char* const fens[] = {
        "8/8/8/8/8/4K3/6k1/4R3 w - -",
        "4k2r/1P5p/8/3pP3/8/8/8/R3K1Q1 w Qk d6",
        "k7/2q5/8/8/1pP5/8/5p2/K6N b - c3",
    };
    const Restrictions limits[] = {
        {}, {.flights = 2, .threat = 2}, {.checks_only = true}, {.defences = 5}};
    std::mt19937 chance(0);
    int mates = 0;
    for (int round = 0; round < 48; ++round) {
        const Position position = after_random_play(fens[round % 3], chance);
        const MoveList legal = legal_moves(position);
        const Move given = round % 5 == 0 && !legal.empty() ? *legal.begin() : no_move;
        std::vector<bool> verdicts;
        for (const Method method : {Method::DepthFirst, Method::ProofNumber}) {
            const Search search{std::make_shared<Table>(1 << (12 + round % 7)),
                                position,
                                given,
                                {directmate, position.turn, limits[round % 4]}};
            const Outcome outcome = race(search, 5, method);
            verdicts.push_back(outcome.mate_in &&
                               !strategy(search, outcome, round % 2 ? 10 : 5000, {}).empty());
        }
        if (verdicts[0] != verdicts[1] || !other_searches_agree(position, round)) {
            std::cerr << "the methods disagree in round " << round << '\n';
            return EXIT_FAILURE;
        }
        mates += verdicts[0];
    }
    std::cout << "the methods agree, on " << mates << " mates among others\n";
    return mates > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
