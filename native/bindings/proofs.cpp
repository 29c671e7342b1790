// The LRAT checker and the elaborator, for Python. They run in workers, so they need not poll.
#include "bindings.hpp"
#include "proofs/checker.hpp"
#include "proofs/elaborator.hpp"

namespace satranj::bindings {
namespace {

using drat::Elaborator;
using lrat::Checker;

std::string_view view_of(const nb::bytes& text) { return {text.c_str(), text.size()}; }

template <class Kernel>
void make(Kernel* place, std::int64_t variables, const nb::bytes& clauses) {
    new (place) Kernel(variables, view_of(clauses));
}

void check(Checker& checker, const nb::bytes& lines) { checker.check(view_of(lines)); }

void read_lines(Elaborator& elaborator, const nb::bytes& lines) { elaborator.read(view_of(lines)); }

nb::bytes next_lines(Elaborator& elaborator) {
    const std::string lines = elaborator.next_lines();
    return nb::bytes(lines.data(), lines.size());
}

}  // namespace

void bind_proofs(nb::module_& module) {
    nb::class_<Checker>(module, "Checker")
        .def("__init__", make<Checker>, "variables"_a, "clauses"_a)
        .def("check", check, "lines"_a)
        .def("has_empty_clause", &Checker::has_empty_clause)
        .def_prop_ro("line_number", &Checker::line_number);
    nb::class_<Elaborator>(module, "Elaborator")
        .def("__init__", make<Elaborator>, "variables"_a, "clauses"_a)
        .def("read", read_lines, "lines"_a)
        .def("find_hints", &Elaborator::find_hints, WithoutGil())
        .def("next_lines", next_lines);
}

}  // namespace satranj::bindings
