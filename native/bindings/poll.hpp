// Runs a kernel without the GIL, and takes the GIL back whenever the kernel polls.
#pragma once

#include <optional>
#include <stdexcept>

#include "bindings.hpp"
#include "chess/poll.hpp"

namespace satranj::bindings {

// Getting the GIL back from a busy thread takes milliseconds. So a kernel whose calls are mostly
// far shorter than that keeps the GIL until it first polls.
enum class ReleaseGil { AtOnce, AtFirstPoll };

// A Python callable as a kernel's poll. What it raises comes out of `run`.
class PythonPoll {
public:
    explicit PythonPoll(nb::object callable) : callable_(std::move(callable)) {}
    PythonPoll(const PythonPoll&) = delete;

    // For the kernel, which may call it only inside `run`.
    Poll poll() {
        return [this] {
            released_.reset();
            call_python([this] {
                // A callable that is not written in Python would not notice Ctrl-C.
                if (PyErr_CheckSignals() == 0 && !callable_.is_none())
                    Py_XDECREF(PyObject_CallNoArgs(callable_.ptr()));
            });
            if (PyErr_Occurred()) throw nb::python_error();
            released_.emplace();
        };
    }

    template <class Work>
    auto run(ReleaseGil when, Work work) {
        if (is_running_) throw std::runtime_error("this search is already running");
        const Running running(*this);
        if (when == ReleaseGil::AtOnce) released_.emplace();
        return work();
    }

    // For the garbage collector.
    PyObject* callable() const { return callable_.ptr(); }
    void drop_callable() { callable_ = nb::none(); }

private:
    // Lasts for one call, and leaves the GIL held however the call ends.
    class Running {
    public:
        explicit Running(PythonPoll& poll) : poll_(poll) { poll_.is_running_ = true; }
        ~Running() {
            poll_.released_.reset();
            poll_.is_running_ = false;
        }

    private:
        PythonPoll& poll_;
    };

    nb::object callable_;
    std::optional<ReleasedGil> released_;
    bool is_running_ = false;
};

// One call of `work(poll)`, without the GIL.
template <class Work>
auto run_polled(nb::object callable, Work work) {
    PythonPoll python(std::move(callable));
    return python.run(ReleaseGil::AtOnce, [&] { return work(python.poll()); });
}

// A kernel that keeps its poll between calls. The poll is its constructor's last argument.
template <class Kernel>
struct Polled {
    template <class... Arguments>
    explicit Polled(nb::callable callable, Arguments... arguments)
        : python(std::move(callable)), kernel(std::move(arguments)..., python.poll()) {}

    // A poll often refers back to the kernel's owner. These let Python collect such a cycle.
    static nb::type_slots collector_slots() {
        static const PyType_Slot slots[] = {{Py_tp_traverse, reinterpret_cast<void*>(traverse)},
                                            {Py_tp_clear, reinterpret_cast<void*>(clear)},
                                            {0, nullptr}};
        return nb::type_slots(slots);
    }

    PythonPoll python;
    Kernel kernel;

private:
    static int traverse(PyObject* self, visitproc visit, void* arg) {
        Py_VISIT(Py_TYPE(self));
        if (nb::inst_ready(self)) Py_VISIT(nb::inst_ptr<Polled>(self)->python.callable());
        return 0;
    }

    static int clear(PyObject* self) {
        if (nb::inst_ready(self)) nb::inst_ptr<Polled>(self)->python.drop_callable();
        return 0;
    }
};

}  // namespace satranj::bindings
