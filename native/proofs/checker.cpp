#include "proofs/checker.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace satranj::lrat {
namespace {

constexpr int most_digits = 18;
constexpr std::int64_t most_variables = (1 << 30) - 1;

[[noreturn]] void reject(const std::string& fault) { throw std::invalid_argument(fault); }

[[noreturn]] void reject(const char* what, std::int64_t number, const char* fault) {
    reject(std::string(what) + " " + std::to_string(number) + " " + fault);
}

}  // namespace

// The words of one line.
class Line {
public:
    // Takes the first line off `text`.
    explicit Line(std::string_view& text) : at_(text.data()) {
        const std::size_t length = std::min(text.find('\n'), text.size());
        end_ = at_ + length;
        text.remove_prefix(std::min(length + 1, text.size()));
        if (length > 0 && end_[-1] == '\r') --end_;
        skip_spaces();
    }

    std::int64_t number() {
        if (at_ == end_) reject("it is cut short");
        const bool is_negative = *at_ == '-';
        const char* const first = at_ + is_negative;
        const char* next = first;
        std::uint64_t value = 0;
        for (; next != end_ && *next >= '0' && *next <= '9'; ++next)
            value = 10 * value + static_cast<unsigned>(*next - '0');
        const bool is_whole_word = next != first && (next == end_ || *next == ' ');
        if (!is_whole_word || next - first > most_digits || (is_negative && value == 0))
            reject("it has a word that is no number of up to 18 digits");
        at_ = next;
        skip_spaces();
        return is_negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
    }

    bool take_deletion_mark() {
        if (end_ - at_ < 2 || at_[0] != 'd' || at_[1] != ' ') return false;
        ++at_;
        skip_spaces();
        return true;
    }

    void require_end() const {
        if (at_ != end_) reject("it goes on after its last 0");
    }

private:
    void skip_spaces() {
        while (at_ != end_ && *at_ == ' ') ++at_;
    }

    const char* at_;
    const char* end_;
};

Checker::Checker(std::int64_t variables, std::string_view clauses)
    : variables_(variables), before_first_gap_(1) {
    if (variables < 0 || variables > most_variables) reject("the formula has too many variables");
    is_false_.resize(2 * variables + 2);
    while (!clauses.empty()) {
        Line line(clauses);
        add(last_id_ + 1, read_clause(line));
        line.require_end();
    }
}

void Checker::check(std::string_view lines) {
    while (!lines.empty()) {
        ++line_number_;
        Line line(lines);
        check_step(line);
        line.require_end();
    }
}

void Checker::check_step(Line& line) {
    const Id id = line.number();
    if (id < 0) reject("id", id, "is negative");
    if (line.take_deletion_mark()) {
        while (const Id deleted = line.number()) remove(deleted);
        return;
    }
    if (id <= last_id_) reject("id", id, "is not above those before it");
    Clause clause = read_clause(line);
    for (const Literal literal : literals_read_) assume_false(literal);
    if (false_literals_.size() < literals_read_.size()) reject("it repeats a literal");
    follow_hints(line);
    forget_assumptions();
    add(id, std::move(clause));
}

Checker::Clause Checker::read_clause(Line& line) {
    literals_read_.clear();
    while (const std::int64_t number = line.number()) {
        const std::int64_t variable = number < 0 ? -number : number;
        if (variable > variables_) reject("variable", variable, "is not in the formula");
        literals_read_.push_back(static_cast<Literal>(2 * variable + (number < 0)));
    }
    Clause clause = std::make_unique<Literal[]>(literals_read_.size() + 1);
    std::ranges::copy(literals_read_, clause.get());
    return clause;
}

void Checker::follow_hints(Line& line) {
    bool has_conflict = false;
    while (const Id hint = line.number()) {
        const Literal* literal = find(hint);
        if (!literal) reject("hint", hint, "names no clause");
        if (has_conflict) continue;
        Literal unit = 0;
        int open = 0;
        // Without a branch, since the place of the open literal cannot be predicted.
        for (; *literal; ++literal) {
            const Literal is_open = 1 - is_false_[*literal];
            open += is_open;
            unit += is_open * *literal;
        }
        if (open > 1) reject("hint", hint, "is not a unit");
        if (open == 1) assume_false(unit ^ 1);
        has_conflict = open == 0;
    }
    if (!has_conflict) reject("its hints lead to no conflict");
}

void Checker::assume_false(Literal literal) {
    if (is_false_[literal]) return;
    is_false_[literal] = 1;
    false_literals_.push_back(literal);
}

void Checker::forget_assumptions() {
    for (const Literal literal : false_literals_) is_false_[literal] = 0;
    false_literals_.clear();
}

void Checker::add(Id id, Clause clause) {
    if (clause[0] == 0) empty_clause_ = id;
    if (id == std::ssize(before_first_gap_))
        before_first_gap_.push_back(std::move(clause));
    else
        after_first_gap_.emplace(id, std::move(clause));
    last_id_ = id;
}

void Checker::remove(Id id) {
    if (!find(id)) reject("deletion", id, "names no clause");
    if (id < std::ssize(before_first_gap_))
        before_first_gap_[id].reset();
    else
        after_first_gap_.erase(id);
}

const Checker::Literal* Checker::find(Id id) const {
    if (id >= 0 && id < std::ssize(before_first_gap_)) return before_first_gap_[id].get();
    const auto found = after_first_gap_.find(id);
    return found == after_first_gap_.end() ? nullptr : found->second.get();
}

}  // namespace satranj::lrat
