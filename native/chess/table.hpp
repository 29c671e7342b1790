// The transposition table, shared by all threads without locks.
#pragma once

#include <algorithm>
#include <atomic>
#include <memory>

#include "bounds.hpp"
#include "position.hpp"
#include "zeroed_memory.hpp"

namespace satranj {

class Endgames;

// Names the question that an entry answers, so that one table can serve many questions.
class Salt {
public:
    // Each search that stores entries has a kind of its own.
    enum Kind : std::uint64_t {
        ForcedPlay,
        HelpPlay,
        HelpPlayOfExactLength,
        Lines,
        SeriesDistance,
        ReflexPlay
    };

    Salt() = default;
    // `details` packs all else that the answer depends on, apart from the position.
    Salt(Kind kind, std::uint32_t details)
        : number_(kind << 32 | details), seed_(number_ * 0xff51afd7ed558ccd) {}

    // The same question, when the move that led to the position is free of any restrictions.
    Salt after_free_move() const {
        Salt other = *this;
        other.number_ |= std::uint64_t{1} << 40;
        other.seed_ = ~seed_;
        return other;
    }

private:
    friend struct Key;
    std::uint64_t number_ = 0;  // differs for every question
    std::uint64_t seed_ = 0;    // where a key's hashes start
};

// Two independent hashes. One picks the bucket and the other is stored whole, so a probe
// mistakes one position for another about once in 2^62, however large the table is.
struct Key {
    std::uint64_t bucket;
    std::uint64_t check;

    Key() = default;
    Key(const Position& position, const Salt& salt) : bucket(salt.seed_), check(~salt.seed_) {
        // No pawn stands on a back rank, so the kings and the turn fit there.
        const Bitboard pawns_and_kings = position.pawns | position.king[White] |
                                         Bitboard{position.king[Black]} << 56 |
                                         Bitboard{position.turn} << 63;
        for (const Bitboard word : {position.rights, position.side[White], pawns_and_kings,
                                    position.knights, position.diagonal, position.straight}) {
            bucket = mix(bucket ^ word, 0x9e3779b97f4a7c15);
            check = mix(check + word, 0xd6e8feb86659fd93);
        }
        // The seed meets the rights unmixed, so a change in one could cancel a change in the other.
        // The number tells such keys apart.
        check ^= salt.number_;
    }

    auto operator<=>(const Key&) const = default;

private:
    static std::uint64_t mix(std::uint64_t value, std::uint64_t odd) {
        value = (value ^ value >> 32) * odd;
        return (value ^ value >> 29) * odd;
    }
};

// Results depend on `bounds` alone. The other fields only affect the order of the search, and
// which entry is replaced.
struct Entry {
    Bounds bounds;
    std::uint16_t move : 12 = 0;   // the best so far, as `Move::squares`
    std::uint16_t effort : 4 = 0;  // the logarithm of the work that it would cost to find again
    std::uint16_t proof = 0;       // proof and disproof numbers, or 0
    std::uint16_t disproof = 0;
};

class Table {
public:
    explicit Table(std::size_t bytes, std::shared_ptr<Endgames> endgames = nullptr);

    // The endgame tables that the searches of this table share, or null.
    Endgames* endgames() const { return endgames_.get(); }

    Entry find(const Key& key) const {
        for (Slot& slot : bucket(key).slots)
            if (const auto [check, data] = slot.read(); check == key.check)
                return std::bit_cast<Entry>(data);
        return {};
    }

    void store(const Key& key, Entry entry);

    void prefetch([[maybe_unused]] const Key& key) const {
#ifdef __GNUC__
        __builtin_prefetch(&bucket(key));
#endif
    }

    // Is another thread searching this position? A wrong answer costs only time.
    bool is_busy(const Key& key) const {
        return visitors(key).load(std::memory_order_relaxed) != 0;
    }

    // Marks a position as busy for as long as it lives.
    class Visit {
    public:
        Visit(Table& table, const Key& key) : visitors_(table.visitors(key)) { ++visitors_; }
        ~Visit() { --visitors_; }
        Visit(const Visit&) = delete;

    private:
        std::atomic<int>& visitors_;
    };

private:
    // The check is stored xor the data, so a slot torn between two writers matches no key
    // (Hyatt and Mann).
    struct Slot {
        std::uint64_t sealed;
        std::uint64_t data;

        std::pair<std::uint64_t, std::uint64_t> read() {
            const std::uint64_t word = std::atomic_ref(data).load(std::memory_order_relaxed);
            return {std::atomic_ref(sealed).load(std::memory_order_relaxed) ^ word, word};
        }

        void write(std::uint64_t check, std::uint64_t word) {
            std::atomic_ref(data).store(word, std::memory_order_relaxed);
            std::atomic_ref(sealed).store(check ^ word, std::memory_order_relaxed);
        }
    };
    struct alignas(64) Bucket {
        std::array<Slot, 4> slots;
    };

    Bucket& bucket(const Key& key) const { return buckets_[(key.bucket >> 32) * size_ >> 32]; }
    std::atomic<int>& visitors(const Key& key) const { return visitors_[key.check >> 50]; }

    std::uint64_t size_;
    ZeroedMemory memory_;
    Bucket* buckets_;
    std::shared_ptr<Endgames> endgames_;
    mutable std::array<std::atomic<int>, 1 << 14> visitors_{};
};

}  // namespace satranj
