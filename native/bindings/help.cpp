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

std::vector<Line> solutions(PolledHelp& help, const Position& position, int plies,
                            std::size_t most) {
    return help.python.run(ReleaseGil::AtOnce,
                           [&] { return help.kernel.solutions(position, plies, most); });
}

}  // namespace

void bind_help_play(nb::module_& module) {
    nb::class_<PolledHelp>(module, "Help", PolledHelp::collector_slots())
        .def("__init__", make_help, "table"_a, "white_wins"_a, "aim"_a, "prunes"_a, "poll"_a)
        .def("solutions", solutions, "position"_a, "plies"_a, "most"_a);
}

}  // namespace satranj::bindings
