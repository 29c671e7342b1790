// The searches for placements and tours, for Python.
#include "bindings.hpp"
#include "boards/placements.hpp"
#include "boards/queen_covers.hpp"
#include "boards/queens.hpp"
#include "boards/tours.hpp"

namespace satranj::bindings {

void bind_board_searches(nb::module_& module) {
    using namespace boards;
    nb::enum_<Shape>(module, "Shape")
        .value("SET", Shape::Set)
        .value("PATH", Shape::Path)
        .value("CYCLE", Shape::Cycle);
    nb::class_<SubtreeSearch>(module, "SubtreeSearch")
        .def(nb::init<int, bool, Shape, std::vector<Symmetry>, SubtreeNumbers, std::int64_t,
                      std::int64_t>(),
             "threads"_a, "lists"_a, "shape"_a, "symmetries"_a, "prefix"_a, "first"_a, "last"_a)
        .def("begun", &SubtreeSearch::begun)
        .def("subtrees", &SubtreeSearch::subtrees)
        .def("take", &SubtreeSearch::take, WithoutGil())
        .def("count", &SubtreeSearch::count)
        .def("stop", &SubtreeSearch::stop);
    nb::class_<Task>(module, "Task")
        .def(nb::init<Graph, Squares, Squares, int, int, bool, bool, int, Graph,
                      std::vector<Symmetry>>(),
             "reach"_a, "allowed"_a, "uncovered"_a, "least"_a, "most"_a, "independent"_a,
             "dominating"_a, "leave"_a, "private_squares"_a, "symmetries"_a);
    module.def("covers", covers, WithoutGil());
    module.def("independent_sets", independent_sets, WithoutGil());
    module.def("irredundant_sets", irredundant_sets, WithoutGil());
    module.def("safe_placements", safe_placements, WithoutGil());
    module.def(
        "queen_covers",
        [](SubtreeSearch& search, int side, int queens, bool independent, bool one_parity) {
            queen_covers(search, {side, queens, independent, one_parity});
        },
        WithoutGil());
    module.def("queens", queens, WithoutGil());
    module.def("tours", tours, WithoutGil());
}

}  // namespace satranj::bindings
