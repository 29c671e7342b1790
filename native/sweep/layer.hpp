// The states of the frontier at one step of a sweep, each with its count.
//
// A step first scatters the successors of all states into buckets by their hash, and then adds up
// the equal ones in each bucket. A bucket fits the cache, and no two threads share one, so this
// needs neither locks nor random access to main memory.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <future>
#include <system_error>

#include "sweep.hpp"

namespace satranj::sweep {

template <std::size_t Words>
using State = std::array<Word, Words>;

template <std::size_t Words>
class Layer {
public:
    // Only `identity`, of the bits in a state's last word, tells states apart. The rest is a cost,
    // and of states that differ in nothing else only the cheapest are kept.
    explicit Layer(Sweep& sweep, Word identity = ~Word{0})
        : sweep_(sweep), pool_(sweep.most_bytes), identity_(identity) {
        RecordWriter writer;
        writer.append(pool_, Words + 1)[Words] = 1;
        blocks_ = writer.finish();
    }

    // `successors(state, emit)` calls `emit` with each next state, at most `fan_out` times.
    template <class Successors>
    void advance(std::size_t fan_out, Successors successors) {
        // No count exceeds the total, so room for that is room for any sum.
        const bool widens = top_words_total_ * static_cast<double>(fan_out) > 0x1p63;
        const std::size_t buckets = std::min(1 + states_ / states_per_bucket, most_buckets);
        const std::size_t threads = std::min<std::size_t>(sweep_.threads, 1 + buckets / 4);
        std::vector<std::vector<RecordWriter>> scattered(threads);
        for (auto& writers : scattered) writers.resize(buckets);
        share_out(threads, blocks_.size(), [&](std::size_t thread, std::size_t block) {
            scatter(blocks_[block], widens, successors, scattered[thread]);
        });
        count_words_ += widens;

        std::vector<Merger> mergers(threads);
        share_out(threads, buckets, [&](std::size_t thread, std::size_t bucket) {
            Blocks blocks;
            for (auto& writers : scattered) append(blocks, writers[bucket].finish());
            merge(blocks, mergers[thread]);
        });
        collect(mergers);
    }

    // Calls `visit(state, count)`.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const Block block : blocks_)
            for (const Word* record = block.begin; record != block.end; record += record_words())
                visit(state_of(record), Count(record + Words, record + record_words()));
    }

private:
    static constexpr std::size_t states_per_bucket = 4096, most_buckets = 2048;

    struct Merger {
        RecordWriter writer;
        std::vector<Word*> table;
        std::size_t states = 0;
        double top_words_total = 0;
    };

    std::size_t record_words() const { return Words + count_words_; }

    static State<Words> state_of(const Word* record) {
        State<Words> state;
        std::copy_n(record, Words, state.begin());
        return state;
    }

    static void append(Blocks& blocks, const Blocks& more) {
        blocks.insert(blocks.end(), more.begin(), more.end());
    }

    State<Words> without_cost(State<Words> state) const {
        state.back() &= identity_;
        return state;
    }

    Word hash_of(const State<Words>& state) const {
        Word hash = 0;
        for (const Word word : without_cost(state)) {
            hash = (hash ^ word) * 0x9e3779b97f4a7c15;
            hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
        }
        return hash;
    }

    // Calls `work(thread, item)` for each item.
    template <class Work>
    void share_out(std::size_t threads, std::size_t items, Work work) const {
        std::atomic<std::size_t> next{0};
        const auto take_items = [&](std::size_t thread) {
            for (std::size_t item; (item = next++) < items;) {
                if (sweep_.is_stopped) throw Stopped{};
                work(thread, item);
            }
        };
        std::vector<std::future<void>> helpers;
        try {
            for (std::size_t thread = 1; thread < threads; ++thread)
                helpers.push_back(std::async(std::launch::async, take_items, thread));
        } catch (const std::system_error&) {
            // The system has no room for another thread, so the others do its share.
        }
        take_items(0);
        for (auto& helper : helpers) helper.get();
    }

    template <class Successors>
    void scatter(Block block, bool widens, Successors& successors,
                 std::vector<RecordWriter>& buckets) {
        const std::size_t words = record_words(), bucket_count = buckets.size();
        for (const Word* record = block.begin; record != block.end; record += words)
            successors(state_of(record), [&](const State<Words>& next) {
                RecordWriter& bucket = buckets[(hash_of(next) >> 40) * bucket_count >> 24];
                Word* const copy = bucket.append(pool_, words + widens);
                std::ranges::copy(next, copy);
                copy_count(record, copy, words);
                if (widens) copy[words] = 0;
            });
        pool_.give_back(block);
    }

    // Most counts are one word, which a call of memmove would take longer over.
    static void copy_count(const Word* from, Word* to, std::size_t words) {
        to[Words] = from[Words];
        if (words > Words + 1) std::copy(from + Words + 1, from + words, to + Words + 1);
    }

    static void add_count(const Word* from, Word* to, std::size_t words) {
        Word carry = 0;
        for (std::size_t word = Words; word < words; ++word) {
            const Word sum = to[word] + from[word];
            to[word] = sum + carry;
            carry = (sum < from[word]) | (to[word] < sum);
        }
    }

    void merge(const Blocks& blocks, Merger& merger) {
        const std::size_t words = record_words();
        std::size_t records = 0;
        for (const Block block : blocks) records += (block.end - block.begin) / words;
        merger.table.assign(std::bit_ceil(2 * records + 1), nullptr);
        double top_words_total = static_cast<double>(records);
        for (const Block block : blocks) {
            for (const Word* record = block.begin; record != block.end; record += words) {
                top_words_total += static_cast<double>(record[words - 1]);
                Word*& kept = place_of(state_of(record), merger.table);
                if (kept && kept[Words - 1] == record[Words - 1]) {
                    add_count(record, kept, words);
                } else if (!kept || record[Words - 1] < kept[Words - 1]) {
                    merger.states += !kept;
                    if (!kept) kept = merger.writer.append(pool_, words);
                    std::ranges::copy(state_of(record), kept);
                    copy_count(record, kept, words);
                }
            }
            pool_.give_back(block);
        }
        merger.top_words_total += top_words_total;
    }

    Word*& place_of(const State<Words>& state, std::vector<Word*>& table) const {
        const std::size_t mask = table.size() - 1;
        std::size_t at = hash_of(state) >> 12 & mask;
        while (table[at] && !is_same(table[at], state)) at = (at + 1) & mask;
        return table[at];
    }

    bool is_same(const Word* record, const State<Words>& state) const {
        Word difference = (record[Words - 1] ^ state.back()) & identity_;
        for (std::size_t word = 0; word + 1 < Words; ++word)
            difference |= record[word] ^ state[word];
        return difference == 0;
    }

    void collect(std::vector<Merger>& mergers) {
        blocks_.clear();
        states_ = 0;
        top_words_total_ = 0;
        for (Merger& merger : mergers) {
            append(blocks_, merger.writer.finish());
            states_ += merger.states;
            top_words_total_ += merger.top_words_total;
        }
        sweep_.states = states_;
        ++sweep_.steps_done;
    }

    Sweep& sweep_;
    BlockPool pool_;
    const Word identity_;
    Blocks blocks_;
    std::size_t states_ = 1;
    std::size_t count_words_ = 1;
    double top_words_total_ = 1;  // at least the total count, in units of a count's highest word
};

}  // namespace satranj::sweep
