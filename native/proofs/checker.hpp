// Checks an LRAT refutation. It has the last word on a certificate, so it is kept small, and shares
// no code with the solvers or the elaborator. certificates/lrat.py states the rules.
#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace satranj::lrat {

class Line;

// Every fault throws std::invalid_argument, after which the checker must not be used.
class Checker {
public:
    // `clauses` is DIMACS with no header or comment, and one clause a line.
    Checker(std::int64_t variables, std::string_view clauses);
    Checker(const Checker&) = delete;

    // Checks the next whole lines of the proof.
    void check(std::string_view lines);
    bool has_empty_clause() const { return find(empty_clause_) != nullptr; }
    // The number of the proof's line that was read last.
    std::int64_t line_number() const { return line_number_; }

private:
    using Id = std::int64_t;
    // Twice the variable, and one more for its negation. Zero ends a clause.
    using Literal = std::uint32_t;
    using Clause = std::unique_ptr<Literal[]>;

    void check_step(Line& line);
    Clause read_clause(Line& line);
    void follow_hints(Line& line);
    void assume_false(Literal literal);
    void forget_assumptions();

    void add(Id id, Clause clause);
    void remove(Id id);
    const Literal* find(Id id) const;

    std::int64_t variables_;
    std::vector<Literal> literals_read_;
    std::vector<std::uint8_t> is_false_;
    std::vector<Literal> false_literals_;
    // A table as long as the highest id would let one line of a proof take all the memory.
    std::vector<Clause> before_first_gap_;
    std::unordered_map<Id, Clause> after_first_gap_;
    Id last_id_ = 0;
    Id empty_clause_ = 0;
    std::int64_t line_number_ = 0;
};

}  // namespace satranj::lrat
