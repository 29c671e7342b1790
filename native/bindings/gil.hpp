// Releases the GIL, in a way that is safe in a daemon thread.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <thread>

namespace satranj::bindings {

// Python before 3.14 ends a daemon thread that wants the GIL during exit, by unwinding its stack.
// That would free Python objects without the GIL, so the thread sleeps here instead.
// `call` must use only Python's C API, which throws nothing else.
template <class Call>
void call_python(Call call) {
    try {
        call();
    } catch (...) {
        for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

// The GIL is released for as long as this lives.
class ReleasedGil {
public:
    ReleasedGil() : state_(PyEval_SaveThread()) {}
    ReleasedGil(const ReleasedGil&) = delete;
    ~ReleasedGil() {
        call_python([this] { PyEval_RestoreThread(state_); });
    }

private:
    PyThreadState* state_;
};

}  // namespace satranj::bindings
