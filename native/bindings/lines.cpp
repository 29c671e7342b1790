// Series-movers and help-selfmates, for Python.
#include "bindings.hpp"
#include "lines/line_search.hpp"
#include "lines/series_graph.hpp"
#include "poll.hpp"

namespace satranj::bindings {
namespace {

using PolledSearch = Polled<LineSearch>;
using PolledGraph = Polled<SeriesGraph>;

void make_course(Course* place, Aim aim, bool is_self, bool is_series, bool has_reply) {
    new (place) Course{{aim, is_self}, is_series, has_reply};
}

std::optional<Finales> finales(const Course& course, const Position& start, int plies,
                               std::size_t most_steps, std::size_t most_bytes,
                               nb::callable callable) {
    return run_polled(callable, [&](Poll poll) {
        return Finales::list(start, course.schedule(start.turn, plies), course.ending.aim,
                             most_steps, most_bytes, std::move(poll));
    });
}

void make_search(PolledSearch* place, std::shared_ptr<Table> table, const Position& start,
                 Course course, int plies, bool is_shortest, std::shared_ptr<Finales> finales,
                 nb::callable poll) {
    new (place) PolledSearch(std::move(poll), std::move(table), start, course, plies, is_shortest,
                             std::move(finales));
}

std::vector<Line> solutions(PolledSearch& search, const std::string& first, std::size_t most) {
    return search.python.run(ReleaseGil::AtFirstPoll,
                             [&] { return search.kernel.solutions(first, most); });
}

void make_graph(PolledGraph* place, std::shared_ptr<Table> table, const Position& start,
                Course course, int most_moves, std::size_t most_bytes, nb::callable poll) {
    new (place)
        PolledGraph(std::move(poll), std::move(table), start, course, most_moves, most_bytes);
}

bool rules_out(PolledGraph& graph, int moves) {
    return graph.python.run(ReleaseGil::AtFirstPoll, [&] { return graph.kernel.rules_out(moves); });
}

}  // namespace

void bind_lines(nb::module_& module) {
    nb::class_<Course>(module, "Course")
        .def("__init__", make_course, "aim"_a, "is_self"_a, "is_series"_a, "has_reply"_a)
        .def("finales", finales, "start"_a, "plies"_a, "most_steps"_a, "most_bytes"_a, "poll"_a);
    nb::class_<PolledSearch>(module, "LineSearch", PolledSearch::collector_slots())
        .def("__init__", make_search, "table"_a, "start"_a, "course"_a, "plies"_a, "is_shortest"_a,
             "finales"_a.none(), "poll"_a)
        .def("solutions", solutions, "first"_a, "most"_a);
    nb::class_<PolledGraph>(module, "SeriesGraph", PolledGraph::collector_slots())
        .def("__init__", make_graph, "table"_a, "start"_a, "course"_a, "most_moves"_a,
             "most_bytes"_a, "poll"_a)
        .def("rules_out", rules_out, "moves"_a);
}

}  // namespace satranj::bindings
