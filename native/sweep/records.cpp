#include "records.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace satranj::sweep {
namespace {

constexpr std::size_t block_bytes = Block::words * sizeof(Word);
constexpr std::size_t smallest_slab = 16 * block_bytes, largest_slab = 64 << 20;

}  // namespace

Block BlockPool::take() {
    const std::lock_guard lock(mutex_);
    if (free_.empty()) grow();
    Word* const begin = free_.back();
    free_.pop_back();
    return {begin, begin};
}

void BlockPool::give_back(Block block) {
    const std::lock_guard lock(mutex_);
    free_.push_back(block.begin);
}

void BlockPool::grow() {
    const std::size_t wanted = std::clamp(bytes_, smallest_slab, largest_slab);
    const std::size_t blocks = std::min(wanted, most_bytes_ - bytes_) / block_bytes;
    if (blocks == 0) throw std::bad_alloc();
    slabs_.push_back(std::make_unique<ZeroedMemory>(blocks * block_bytes));
    bytes_ += blocks * block_bytes;
    Word* const first = slabs_.back()->as<Word>();
    for (std::size_t block = blocks; block-- > 0;) free_.push_back(first + block * Block::words);
}

void RecordWriter::start_block(BlockPool& pool) {
    if (open_.begin) full_.push_back(open_);
    open_ = pool.take();
    room_ = Block::words;
}

Blocks RecordWriter::finish() {
    if (open_.begin) full_.push_back(open_);
    open_ = {};
    room_ = 0;
    return std::exchange(full_, {});
}

}  // namespace satranj::sweep
