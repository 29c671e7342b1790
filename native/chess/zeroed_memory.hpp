// A large block of zeros for a table. Its pages cost nothing until they are used.
#pragma once

#include <cstddef>
#include <memory>

namespace satranj {

class ZeroedMemory {
public:
    // Throws std::bad_alloc if the system refuses.
    explicit ZeroedMemory(std::size_t bytes);

    template <class T>
    T* as() const {
        return static_cast<T*>(start_);
    }

private:
    std::unique_ptr<void, void (*)(void*)> block_;
    void* start_;  // at the start of a page
};

}  // namespace satranj
