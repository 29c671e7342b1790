#include "table.hpp"

#include <cstdlib>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace satranj {

Table::Table(std::size_t bytes)
    : size_(std::clamp<std::uint64_t>(bytes / sizeof(Bucket), 1, std::uint64_t{1} << 32)),
      memory_(nullptr, std::free) {
    constexpr std::size_t page = 4096;
    const std::size_t used = size_ * sizeof(Bucket);
    std::size_t allocated = used + page;
    // calloc leaves pages untouched until they are used, so a short search starts at once.
    memory_.reset(std::calloc(allocated, 1));
    void* start = memory_.get();
    if (!start) throw std::bad_alloc();
    buckets_ = static_cast<Bucket*>(std::align(page, used, start, allocated));
#ifdef __linux__
    madvise(buckets_, used, MADV_HUGEPAGE);
#endif
}

void Table::store(const Key& key, Entry entry) {
    Slot* victim = nullptr;
    int least_effort = never;
    for (Slot& slot : bucket(key).slots) {
        const auto [check, data] = slot.read();
        const auto old = std::bit_cast<Entry>(data);
        if (check == key.check) {
            entry.bounds = entry.bounds & old.bounds;
            if (old.effort > entry.effort) entry.effort = old.effort;
            victim = &slot;
            break;
        }
        // A proof is needed again when its strategy is built.
        const int bonus = old.bounds.mate_in == never ? 0 : 2;
        if (const int effort = data ? old.effort + bonus : -1; effort < least_effort) {
            least_effort = effort;
            victim = &slot;
        }
    }
    victim->write(key.check, std::bit_cast<std::uint64_t>(entry));
}

}  // namespace satranj
