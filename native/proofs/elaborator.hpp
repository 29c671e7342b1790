// Turns a DRAT refutation without RAT steps into trimmed LRAT. certificates/elaboration.py has the
// method. Nothing here is trusted, since the result goes to a checker.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "proofs/propagator.hpp"

namespace satranj::drat {

// Call `read` for all the DRAT, then `find_hints`, and then `next_lines` for all the LRAT. Every
// fault throws std::invalid_argument, after which the elaborator must not be used.
class Elaborator {
public:
    // `clauses` is DIMACS with no header or comment, and one clause a line.
    Elaborator(std::int64_t variables, std::string_view clauses);

    // Takes the next whole lines.
    void read(std::string_view lines);
    void find_hints();
    // Empty when there are no more.
    std::string next_lines();

private:
    enum class Kind : std::uint8_t { Original, Lemma, Deletion };
    struct Step {
        Kind kind;
        Clause clause;
        // Of a lemma that is this clause without its false or repeated literals.
        Clause source = no_clause;
    };

    bool parse(std::string_view line);
    void add_original(bool has_repeats);
    void add(Step step);
    void fix_consequences();
    void delete_parsed();

    Clause conflict_without(Clause lemma);
    void push_hints(Clause lemma, Clause conflict, std::size_t fixed);
    void push_hint(Clause clause);
    void write_lemma(Clause lemma, std::string& text);

    std::uint32_t variables_;
    Propagator clauses_;
    std::vector<Step> steps_;
    std::unordered_multimap<std::uint64_t, Clause> by_hash_;
    bool is_refuted_ = false;
    // The clause of the line that was read last.
    std::vector<Literal> parsed_;
    // By literal. All are clear between steps.
    std::vector<std::uint8_t> is_marked_;
    // A stack of the hints of all lemmas, with `no_clause` below those of each.
    std::deque<std::uint32_t> hints_;
    std::uint32_t last_id_ = 0;
    std::size_t steps_written_ = 0;
};

}  // namespace satranj::drat
