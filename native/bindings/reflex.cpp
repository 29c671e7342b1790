// Reflex play, for Python.
#include "reflex/reflex.hpp"

#include "bindings.hpp"
#include "chess/mate_in_one.hpp"
#include "poll.hpp"

namespace satranj::bindings {
namespace {

using PolledReflex = Polled<Reflex>;

void make_reflex(PolledReflex* place, std::shared_ptr<Table> table, Aim aim, bool binds_both,
                 nb::callable poll) {
    new (place) PolledReflex(std::move(poll), std::move(table), aim, binds_both);
}

int length(PolledReflex& reflex, const Position& position, int moves) {
    return reflex.python.run(ReleaseGil::AtFirstPoll,
                             [&] { return reflex.kernel.length(position, moves); });
}

bool is_won(PolledReflex& reflex, const Position& position, int moves) {
    return reflex.python.run(ReleaseGil::AtFirstPoll,
                             [&] { return reflex.kernel.is_won(position, moves); });
}

}  // namespace

void bind_reflex_play(nb::module_& module) {
    nb::class_<PolledReflex>(module, "Reflex", PolledReflex::collector_slots())
        .def("__init__", make_reflex, "table"_a, "aim"_a, "binds_both"_a, "poll"_a)
        .def("length", length)
        .def("is_won", is_won);
    module.def("can_end", can_end);
}

}  // namespace satranj::bindings
