#include "table.hpp"

namespace satranj {

Table::Table(std::size_t bytes, std::shared_ptr<Endgames> endgames)
    : size_(std::clamp<std::uint64_t>(bytes / sizeof(Bucket), 1, std::uint64_t{1} << 32)),
      memory_(size_ * sizeof(Bucket)),
      buckets_(memory_.as<Bucket>()),
      endgames_(std::move(endgames)) {}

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
