// The sweeps that count tours and placements, for Python.
#include "sweep/sweep.hpp"

#include "bindings.hpp"

namespace satranj::bindings {

void bind_sweeps(nb::module_& module) {
    using namespace sweep;
    using Slots = std::vector<int>;
    using MaybeInt = std::optional<int>;
    nb::class_<Sweep>(module, "Sweep")
        .def(nb::init<int, std::size_t>(), "threads"_a, "most_bytes"_a)
        .def("stop", [](Sweep& self) { self.is_stopped = true; })
        .def("steps_done", [](const Sweep& self) { return self.steps_done.load(); })
        .def("states", [](const Sweep& self) { return self.states.load(); })
        .def("cycles", cycles, WithoutGil())
        .def("placements", placements, WithoutGil());
    nb::class_<Edge>(module, "Edge").def(nb::init<int, bool>());
    nb::class_<TourStep>(module, "TourStep")
        .def(nb::init<int, std::vector<Edge>, Slots, Slots, std::optional<Slots>>(), "slot"_a,
             "edges"_a, "exhausted"_a, "nearly_exhausted"_a, "rest"_a.none());
    nb::class_<PlacementStep>(module, "PlacementStep")
        .def(nb::init<MaybeInt, MaybeInt, MaybeInt, Slots, int, int,
                      std::vector<std::pair<int, int>>>(),
             "cost_of_piece"_a.none(), "cost_of_none"_a.none(), "blocked_by"_a.none(), "covers"_a,
             "pieces"_a, "fewest_pieces"_a, "leaving"_a);
    nb::class_<PlacementRules>(module, "PlacementRules")
        .def(nb::init<int, int, bool, bool>(), "most_pieces"_a, "most_cost"_a, "must_cover"_a,
             "cheapest_only"_a);
    nb::class_<Placements>(module, "Placements")
        .def_ro("pieces", &Placements::pieces)
        .def_ro("cost", &Placements::cost)
        .def_ro("count", &Placements::count);
    module.attr("MOST_TOUR_SLOTS") = most_tour_slots;
    module.attr("MOST_PLACEMENT_SLOTS") = most_placement_slots;
}

}  // namespace satranj::bindings
