// Help play, for Python.
#include "help/help.hpp"

#include "bindings.hpp"
#include "poll.hpp"

namespace satranj::bindings {
namespace {

using PolledHelp = Polled<Help>;

void make_help(PolledHelp* place, std::shared_ptr<Table> table, bool white_wins, Aim aim,
               bool prunes, nb::callable poll) {
    new (place)
        PolledHelp(std::move(poll), std::move(table), white_wins ? White : Black, aim, prunes);
}

std::vector<Line> solutions(PolledHelp& help, const Position& start, const std::string& first,
                            int plies, std::size_t most) {
    const Move move = parse_move(start, first);
    return help.python.run(ReleaseGil::AtOnce,
                           [&] { return help.kernel.solutions(start, move, plies, most); });
}

void aim_at(PolledHelp& help, std::shared_ptr<Finales> finales, const Position& start, int plies) {
    help.python.run(ReleaseGil::AtOnce, [&] { help.kernel.aim_at(finales, start, plies); });
}

std::optional<Finales> list_finales(const Position& start, int plies, Aim aim,
                                    std::size_t most_steps, std::size_t most_bytes,
                                    nb::callable callable) {
    return run_polled(callable, [&](Poll poll) {
        const Schedule schedule = Schedule::alternating(start.turn, plies);
        return Finales::list(start, schedule, aim, most_steps, most_bytes, std::move(poll));
    });
}

}  // namespace

void bind_help_play(nb::module_& module) {
    nb::class_<Finales>(module, "Finales")
        .def_static("list", list_finales, "start"_a, "plies"_a, "aim"_a, "most_steps"_a,
                    "most_bytes"_a, "poll"_a)
        .def("__len__", &Finales::size);
    nb::class_<PolledHelp>(module, "Help", PolledHelp::collector_slots())
        .def("__init__", make_help, "table"_a, "white_wins"_a, "aim"_a, "prunes"_a, "poll"_a)
        .def("aim_at", aim_at, "finales"_a, "start"_a, "plies"_a)
        .def("solutions", solutions, "start"_a, "first"_a, "plies"_a, "most"_a);
}

}  // namespace satranj::bindings
