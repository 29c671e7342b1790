// Help play, for Python.
#include "help/help.hpp"

#include "bindings.hpp"

namespace satranj::bindings {

void bind_help_play(nb::module_& module) {
    nb::class_<Help>(module, "Help")
        .def("__init__",
             [](Help* place, std::shared_ptr<Table> table, bool white_wins, Aim aim, bool prunes) {
                 new (place) Help(std::move(table), white_wins ? White : Black, aim, prunes);
             })
        .def("solutions", &Help::solutions, WithoutGil());
}

}  // namespace satranj::bindings
