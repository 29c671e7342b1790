// The memory of a sweep. A record is a state of the frontier and then its count, in whole words.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

#include "chess/zeroed_memory.hpp"

namespace satranj::sweep {

using Word = std::uint64_t;

// Some records, one after another.
struct Block {
    // Not a power of two, or the ends of many blocks would compete for one set of the cache.
    static constexpr std::size_t words = 2056;

    Word* begin;
    Word* end;
};

using Blocks = std::vector<Block>;

// Lends blocks to any thread. Past its limit it throws std::bad_alloc.
class BlockPool {
public:
    explicit BlockPool(std::size_t most_bytes) : most_bytes_(most_bytes) {}

    Block take();
    void give_back(Block block);

private:
    void grow();

    const std::size_t most_bytes_;
    std::size_t bytes_ = 0;
    std::mutex mutex_;
    std::vector<std::unique_ptr<ZeroedMemory>> slabs_;
    std::vector<Word*> free_;
};

// Appends records to blocks of its own.
class alignas(64) RecordWriter {
public:
    Word* append(BlockPool& pool, std::size_t words) {
        if (room_ < words) [[unlikely]]
            start_block(pool);
        room_ -= words;
        open_.end += words;
        return open_.end - words;
    }

    // All that was written. The writer is then empty.
    Blocks finish();

private:
    void start_block(BlockPool& pool);

    Block open_{};
    std::size_t room_ = 0;
    Blocks full_;
};

}  // namespace satranj::sweep
