#include "proofs/propagator.hpp"

#include <algorithm>
#include <cassert>
#include <new>

namespace satranj::drat {

Propagator::Propagator(std::uint32_t variables)
    : arena_(1), values_(2 * variables + 2), positions_(variables + 1), reasons_(variables + 1) {
    core_.watches.resize(values_.size());
    rest_.watches.resize(values_.size());
}

Clause Propagator::store(std::span<const Literal> literals) {
    const std::size_t place = arena_.size();
    if (place + header + literals.size() >= 1u << 31) throw std::bad_alloc();
    arena_.insert(arena_.end(), {static_cast<std::uint32_t>(literals.size()), 0, 0});
    arena_.insert(arena_.end(), literals.begin(), literals.end());
    return static_cast<Clause>(place);
}

void Propagator::add_to_core(Clause clause) {
    const bool is_watched = arena_[clause + flags_field] & watched_flag;
    unwatch(clause);
    arena_[clause + flags_field] |= core_flag;
    if (is_watched) add_watches(clause);
}

void Propagator::watch(Clause clause) {
    const auto all = literals(clause);
    if (all.size() < 2) return;
    // Of false literals the latest is best, since backtracking frees it first.
    const auto rank = [this](Literal each) { return is_false(each) ? position(each) : SIZE_MAX; };
    std::swap(all[0], *std::ranges::max_element(all, {}, rank));
    std::swap(all[1], *std::ranges::max_element(all.subspan(1), {}, rank));
    add_watches(clause);
}

void Propagator::add_watches(Clause clause) {
    const auto all = literals(clause);
    tier_of(clause).watches[all[0]].push_back({clause, all[1]});
    tier_of(clause).watches[all[1]].push_back({clause, all[0]});
    arena_[clause + flags_field] |= watched_flag;
}

void Propagator::unwatch(Clause clause) {
    if (!(arena_[clause + flags_field] & watched_flag)) return;
    arena_[clause + flags_field] &= ~watched_flag;
    for (const Literal literal : literals(clause).first(2)) {
        auto& watches = tier_of(clause).watches[literal];
        const auto found = std::ranges::find(watches, clause, &Watch::clause);
        assert(found != watches.end());
        *found = watches.back();
        watches.pop_back();
    }
}

void Propagator::assign(Literal literal, Clause reason) {
    assert(values_[literal] == 0);
    values_[literal] = 1;
    values_[literal ^ 1] = -1;
    positions_[literal / 2] = static_cast<std::uint32_t>(trail_.size());
    reasons_[literal / 2] = reason;
    trail_.push_back(literal);
}

Clause Propagator::propagate() {
    Clause conflict = no_clause;
    while (!conflict && rest_.propagated < trail_.size())
        conflict = propagate_next(core_.propagated < trail_.size() ? core_ : rest_);
    return conflict;
}

// Visits the tier's clauses that watch the next false literal.
Clause Propagator::propagate_next(Tier& tier) {
    const Literal falsified = trail_[tier.propagated++] ^ 1;
    const std::int8_t* const values = values_.data();
    auto& watches = tier.watches[falsified];
    auto kept = watches.begin(), next = kept;
    const auto end = watches.end();
    Clause conflict = no_clause;
    while (next != end) {
        const Watch watch = *kept++ = *next++;
        if (values[watch.blocker] > 0) continue;
        const auto all = literals(watch.clause);
        const Literal other = all[0] ^ all[1] ^ falsified;
        kept[-1].blocker = other;
        if (values[other] > 0) continue;
        auto open = all.begin() + 2;
        while (open != all.end() && values[*open] < 0) ++open;
        if (open != all.end() && values[*open] > 0) {
            kept[-1].blocker = *open;
        } else if (open != all.end()) {
            all[0] = other;
            all[1] = *open;
            *open = falsified;
            tier.watches[all[1]].push_back(*--kept);
        } else if (values[other] == 0) {
            assign(other, watch.clause);
        } else {
            conflict = watch.clause;
            break;
        }
    }
    watches.erase(kept, next);
    return conflict;
}

void Propagator::backtrack(std::size_t trail_size) {
    for (; trail_.size() > trail_size; trail_.pop_back())
        values_[trail_.back()] = values_[trail_.back() ^ 1] = 0;
    core_.propagated = rest_.propagated = trail_size;
}

}  // namespace satranj::drat
