#include "zeroed_memory.hpp"

#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace satranj {

ZeroedMemory::ZeroedMemory(std::size_t bytes) : block_(nullptr, std::free) {
    constexpr std::size_t page = 4096;
    std::size_t allocated = bytes + page;
    block_.reset(std::calloc(allocated, 1));
    start_ = block_.get();
    if (!start_) throw std::bad_alloc();
    std::align(page, bytes, start_, allocated);
#ifdef __linux__
    madvise(start_, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace satranj
