// The extension module `satranj.search._native`.
#include "bindings.hpp"

NB_MODULE(_native, module) {
    using namespace satranj::bindings;
    // A search in a daemon thread of the caller's is still alive at exit, and is no leak.
    nanobind::set_leak_warnings(false);
    bind_chess(module);
    bind_forced_play(module);
    bind_help_play(module);
    bind_lines(module);
    bind_reflex_play(module);
    bind_board_searches(module);
    bind_sweeps(module);
    bind_proofs(module);
}
