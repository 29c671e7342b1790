// The extension module `satranj.search._native`.
#include "bindings.hpp"

NB_MODULE(_native, module) {
    using namespace satranj::bindings;
    bind_chess(module);
    bind_forced_play(module);
    bind_help_play(module);
    bind_board_searches(module);
}
