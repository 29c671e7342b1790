// Directmates, selfmates and forced stalemates, for Python.
#include "bindings.hpp"
#include "forced/defender.hpp"
#include "forced/game.hpp"
#include "forced/strategy.hpp"
#include "poll.hpp"

namespace satranj::bindings {
namespace {

using Flag = std::atomic<bool>;
using NodeCount = std::atomic<std::uint64_t>;
using PolledGame = Polled<Game>;
using PolledDefender = Polled<Defender>;

Restrictions make_restrictions(std::optional<int> flights, int threat, bool checks_only,
                               std::optional<int> defences) {
    return {flights.value_or(max_flights), threat, checks_only, defences.value_or(max_moves)};
}

void make_search(Search* place, std::shared_ptr<Table> table, const std::string& fen,
                 const MaybeUci& given, std::optional<int> flights, int threat, bool checks_only,
                 std::optional<int> defences, Aim aim, bool is_self) {
    const Position position = Position::from_fen(fen);
    const Rules rules{
        {aim, is_self}, position.turn, make_restrictions(flights, threat, checks_only, defences)};
    new (place) Search{std::move(table), position, parse_move(position, given), rules};
}

// For a Game or a Defender.
template <class Kernel>
void make_player(Kernel* place, std::shared_ptr<Table> table, const Position& start, Aim aim,
                 bool is_self, std::optional<int> flights, int threat, bool checks_only,
                 std::optional<int> defences, nb::callable poll) {
    const Rules rules{
        {aim, is_self}, start.turn, make_restrictions(flights, threat, checks_only, defences)};
    new (place) Kernel(std::move(poll), std::move(table), rules);
}

int length(PolledGame& game, const Position& position, int moves) {
    return game.python.run(ReleaseGil::AtFirstPoll,
                           [&] { return game.kernel.length(position, moves); });
}

bool is_won(PolledGame& game, const Position& position, int moves) {
    return game.python.run(ReleaseGil::AtFirstPoll,
                           [&] { return game.kernel.is_won(position, moves); });
}

UciMoves winning_moves(PolledGame& game, const Position& position, int moves) {
    return game.python.run(ReleaseGil::AtFirstPoll, [&] {
        UciMoves winning;
        for (const Move move : legal_moves(position))
            if (game.kernel.is_won(position.after(move), moves)) winning.push_back(move.uci());
        return winning;
    });
}

Failures failures(PolledDefender& defender, const Position& position, int moves,
                  const MaybeUci& given, const UciMoves& skipped, bool lists_all) {
    const Move only = parse_move(position, given);
    MoveList attacks;
    for (const Move move : legal_moves(position))
        if ((!only || move == only) && !std::ranges::count(skipped, move.uci())) attacks.add(move);
    return defender.python.run(ReleaseGil::AtFirstPoll, [&] {
        return defender.kernel.failures(position, moves, attacks, given.has_value(), lists_all);
    });
}

std::vector<StrategyNode> polled_strategy(const Search& search, const Outcome& outcome,
                                          std::size_t max_positions, nb::callable callable) {
    return run_polled(callable,
                      [&](Poll poll) { return strategy(search, outcome, max_positions, poll); });
}

UciMoves polled_main_line(const Search& search, const MaybeUci& key, int moves,
                          nb::callable callable) {
    const Move move = parse_move(search.position, key);
    return run_polled(callable, [&](Poll poll) { return main_line(search, move, moves, poll); });
}

std::optional<Outcome> run(const Search& search, const MaybeUci& first_move, int moves,
                           Method method, std::uint64_t positions, const Flag& stop,
                           NodeCount* count) {
    Budget budget(positions, stop);
    const auto outcome = search.run(parse_move(search.position, first_move), moves, method, budget);
    // A search looks at its root at least, and never at the positions that it could not pay for.
    if (count) *count += std::min(std::max<std::uint64_t>(budget.spent(), 1), positions);
    return outcome;
}

}  // namespace

void bind_forced_play(nb::module_& module) {
    nb::enum_<Method>(module, "Method")
        .value("DEPTH_FIRST", Method::DepthFirst)
        .value("PROOF_NUMBER", Method::ProofNumber);
    nb::class_<Flag>(module, "Flag")
        .def(nb::init<>())
        .def("set", [](Flag& flag) { flag = true; })
        .def("is_set", [](const Flag& flag) { return flag.load(); });
    nb::class_<NodeCount>(module, "NodeCount")
        .def(nb::init<>())
        .def("value", [](const NodeCount& count) { return count.load(); });
    nb::class_<Outcome>(module, "Outcome")
        .def_ro("mate_in", &Outcome::mate_in)
        .def_prop_ro("refutation",
                     [](const Outcome& outcome) { return write_move(outcome.refutation); });
    nb::class_<StrategyNode>(module, "Node")
        .def_ro("move", &StrategyNode::move)
        .def_ro("replies", &StrategyNode::replies)
        .def_ro("threat", &StrategyNode::threat)
        .def_ro("line", &StrategyNode::line)
        .def_ro("length", &StrategyNode::length);
    nb::class_<Failures>(module, "Failures")
        .def_ro("defences", &Failures::defences)
        .def_ro("harmless", &Failures::harmless)
        .def_ro("has_dead_end", &Failures::has_dead_end)
        .def_ro("wins", &Failures::wins);
    nb::class_<Search>(module, "Search")
        .def("__init__", make_search, "table"_a, "fen"_a, "given"_a.none(), "flights"_a.none(),
             "threat"_a, "checks_only"_a, "defences"_a.none(), "aim"_a = Aim::Mate,
             "is_self"_a = false)
        .def("run", run, "first_move"_a.none(), "moves"_a, "method"_a, "budget"_a, "stop"_a,
             "count"_a = nb::none(), WithoutGil())
        .def("refuted_to", &Search::refuted_to)
        .def("strategy", polled_strategy, "outcome"_a, "max_positions"_a, "poll"_a)
        .def("main_line", polled_main_line, "key"_a, "moves"_a, "poll"_a);
    nb::class_<PolledGame>(module, "Game", PolledGame::collector_slots())
        .def("__init__", make_player<PolledGame>, "table"_a, "start"_a, "aim"_a, "is_self"_a,
             "flights"_a.none(), "threat"_a, "checks_only"_a, "defences"_a.none(), "poll"_a)
        .def("length", length)
        .def("is_won", is_won)
        .def("winning_moves", winning_moves);
    nb::class_<PolledDefender>(module, "Defender", PolledDefender::collector_slots())
        .def("__init__", make_player<PolledDefender>, "table"_a, "start"_a, "aim"_a, "is_self"_a,
             "flights"_a.none(), "threat"_a, "checks_only"_a, "defences"_a.none(), "poll"_a)
        .def("failures", failures, "position"_a, "moves"_a, "given"_a.none(), "skipped"_a,
             "lists_all"_a);
}

}  // namespace satranj::bindings
