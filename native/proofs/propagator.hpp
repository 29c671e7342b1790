// Unit propagation with two watched literals, for the elaborator.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace satranj::drat {

// Twice the variable, and one more for its negation.
using Literal = std::uint32_t;
// A clause's place in the arena. It is below 2^31.
using Clause = std::uint32_t;
constexpr Clause no_clause = 0;

// Holds every clause, and an assignment. Clauses of the core are those that the refutation is
// already known to need. They propagate first, which keeps the core small (Heule, Hunt and Wetzler,
// "Trimming while checking clausal proofs", FMCAD 2013).
class Propagator {
public:
    explicit Propagator(std::uint32_t variables);

    Clause store(std::span<const Literal> literals);
    std::span<Literal> literals(Clause clause) {
        return {arena_.data() + clause + header, arena_[clause + size_field]};
    }
    // For the elaborator to use. It is 0 at first.
    std::uint32_t& id(Clause clause) { return arena_[clause + id_field]; }
    bool is_core(Clause clause) const { return arena_[clause + flags_field] & core_flag; }
    void add_to_core(Clause clause);

    // Puts the literals that are not false first, and watches them if there are two or more in all.
    void watch(Clause clause);
    void unwatch(Clause clause);

    bool is_true(Literal literal) const { return values_[literal] > 0; }
    bool is_false(Literal literal) const { return values_[literal] < 0; }
    const std::vector<Literal>& trail() const { return trail_; }
    // Of a literal that is true or false.
    std::size_t position(Literal literal) const { return positions_[literal / 2]; }
    Clause& reason(Literal literal) { return reasons_[literal / 2]; }

    void assign(Literal literal, Clause reason);
    // Returns a clause whose literals are all false, or `no_clause`.
    Clause propagate();
    void backtrack(std::size_t trail_size);

private:
    enum Field : std::uint32_t { size_field, id_field, flags_field, header };
    enum Flag : std::uint32_t { core_flag = 1, watched_flag = 2 };

    struct Watch {
        Clause clause;
        // While this literal of it is true, the clause need not be read.
        Literal blocker;
    };
    // The core is one tier, and all other clauses are the other.
    struct Tier {
        std::vector<std::vector<Watch>> watches;
        std::size_t propagated = 0;
    };

    Tier& tier_of(Clause clause) { return is_core(clause) ? core_ : rest_; }
    void add_watches(Clause clause);
    Clause propagate_next(Tier& tier);

    std::vector<std::uint32_t> arena_;
    Tier core_, rest_;
    std::vector<std::int8_t> values_;
    std::vector<Literal> trail_;
    std::vector<std::uint32_t> positions_;
    std::vector<Clause> reasons_;
};

}  // namespace satranj::drat
