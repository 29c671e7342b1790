#include "proofs/elaborator.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace satranj::drat {
namespace {

// On a hint: no later lemma needs that clause.
constexpr std::uint32_t last_use = 1u << 31;
constexpr std::size_t bytes_at_a_time = 1 << 20;
constexpr std::string_view blanks = " \t\r";

std::uint32_t checked_count(std::int64_t variables) {
    if (variables < 0 || variables >= 1 << 30)
        throw std::invalid_argument("the formula has too many variables");
    return static_cast<std::uint32_t>(variables);
}

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string_view take_line(std::string_view& text) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    skip_blanks(line);
    return line;
}

std::int64_t take_number(std::string_view& line) {
    std::int32_t number = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    line.remove_prefix(end - line.data());
    const std::size_t left = line.size();
    skip_blanks(line);
    if (error != std::errc() || (left > 0 && left == line.size()))
        throw std::invalid_argument("a line is not a clause");
    return number;
}

void write_number(std::int64_t number, std::string& text) {
    char digits[24];
    char* end = std::to_chars(digits, digits + 20, number).ptr;
    *end++ = ' ';
    text.append(digits, end - digits);
}

// The order of the literals does not matter.
std::uint64_t hash_of(std::span<const Literal> literals) {
    std::uint64_t sum = 0;
    for (const Literal literal : literals) {
        const std::uint64_t spread = literal * 0x9e3779b97f4a7c15;
        sum += (spread ^ spread >> 32) * 0xd6e8feb86659fd93;
    }
    return sum;
}

}  // namespace

Elaborator::Elaborator(std::int64_t variables, std::string_view clauses)
    : variables_(checked_count(variables)), clauses_(variables_), is_marked_(2 * variables_ + 2) {
    while (!clauses.empty()) {
        ++last_id_;
        const bool has_repeats = parse(take_line(clauses));
        if (!is_refuted_) add_original(has_repeats);
    }
}

void Elaborator::read(std::string_view lines) {
    while (!lines.empty() && !is_refuted_) {
        std::string_view line = take_line(lines);
        if (line.empty() || line[0] == 'c') continue;
        const bool is_deletion = line[0] == 'd';
        parse(line.substr(is_deletion));
        if (is_deletion)
            delete_parsed();
        else
            add({Kind::Lemma, clauses_.store(parsed_)});
    }
}

// Keeps each literal once, and says whether any was repeated.
bool Elaborator::parse(std::string_view line) {
    bool has_repeats = false;
    parsed_.clear();
    skip_blanks(line);
    while (const std::int64_t number = take_number(line)) {
        const std::int64_t variable = number < 0 ? -number : number;
        if (variable > variables_) throw std::invalid_argument("a variable is not in the formula");
        const auto literal = static_cast<Literal>(2 * variable + (number < 0));
        if (is_marked_[literal])
            has_repeats = true;
        else
            parsed_.push_back(literal);
        is_marked_[literal] = 1;
    }
    if (!line.empty()) throw std::invalid_argument("a line is not a clause");
    for (const Literal literal : parsed_) is_marked_[literal] = 0;
    return has_repeats;
}

void Elaborator::add_original(bool has_repeats) {
    const Clause original = clauses_.store(parsed_);
    clauses_.id(original) = last_id_;
    // Some checkers never take a clause with a repeated literal for a unit, so a copy stands in.
    if (has_repeats)
        add({Kind::Lemma, clauses_.store(parsed_), original});
    else
        add({Kind::Original, original});
}

void Elaborator::add(Step step) {
    const auto literals = clauses_.literals(step.clause);
    if (std::ranges::any_of(literals, [this](Literal each) { return clauses_.is_true(each); }))
        return;
    steps_.push_back(step);
    clauses_.watch(step.clause);
    if (literals.size() > 1) by_hash_.emplace(hash_of(literals), step.clause);
    if (literals.empty() || clauses_.is_false(literals[0])) {
        steps_.push_back({Kind::Lemma, clauses_.store({}), step.clause});
        is_refuted_ = true;
    } else if (literals.size() == 1 || clauses_.is_false(literals[1])) {
        clauses_.assign(literals[0], step.clause);
        fix_consequences();
    }
}

// Propagates the last literal. Each that follows gets a unit clause, so that one hint gives it.
void Elaborator::fix_consequences() {
    const std::size_t first = clauses_.trail().size() - 1;
    const Clause conflict = clauses_.propagate();
    for (const Literal& literal : std::span(clauses_.trail()).subspan(first)) {
        Clause& reason = clauses_.reason(literal);
        if (clauses_.literals(reason).size() == 1) continue;
        steps_.push_back({Kind::Lemma, clauses_.store({&literal, 1}), reason});
        reason = steps_.back().clause;
    }
    if (conflict) steps_.push_back({Kind::Lemma, clauses_.store({}), conflict});
    is_refuted_ = conflict != no_clause;
}

// Units stay, and a clause that is not there is no fault: keeping a clause is always sound.
void Elaborator::delete_parsed() {
    for (const Literal literal : parsed_) is_marked_[literal] = 1;
    const std::uint64_t hash = hash_of(parsed_);
    if (const auto found = by_hash_.find(hash); found != by_hash_.end()) {
        const auto literals = clauses_.literals(found->second);
        if (literals.size() == parsed_.size() &&
            std::ranges::all_of(literals, [this](Literal each) { return is_marked_[each]; })) {
            clauses_.unwatch(found->second);
            steps_.push_back({Kind::Deletion, found->second});
            by_hash_.erase(found);
        }
    }
    for (const Literal literal : parsed_) is_marked_[literal] = 0;
}

void Elaborator::find_hints() {
    if (!is_refuted_) throw std::invalid_argument("it does not reach the empty clause");
    by_hash_ = {};
    clauses_.add_to_core(steps_.back().clause);
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
        if (step->kind == Kind::Deletion) {
            clauses_.watch(step->clause);
            continue;
        }
        clauses_.unwatch(step->clause);
        std::size_t fixed = clauses_.trail().size();
        if (fixed > 0 && clauses_.reason(clauses_.trail().back()) == step->clause) --fixed;
        clauses_.backtrack(fixed);
        if (step->kind == Kind::Lemma && clauses_.is_core(step->clause)) {
            const Clause conflict = step->source ? step->source : conflict_without(step->clause);
            push_hints(step->clause, conflict, fixed);
            clauses_.backtrack(fixed);
        }
    }
}

// Assumes that the lemma is false. It is no tautology, or no hint would have named it.
Clause Elaborator::conflict_without(Clause lemma) {
    for (const Literal literal : clauses_.literals(lemma))
        if (!clauses_.is_false(literal)) clauses_.assign(literal ^ 1, no_clause);
    const Clause conflict = clauses_.propagate();
    if (!conflict) throw std::invalid_argument("a lemma does not follow by unit propagation");
    return conflict;
}

// The first `fixed` literals of the trail hold without the lemma's negation.
void Elaborator::push_hints(Clause lemma, Clause conflict, std::size_t fixed) {
    const auto assumed = clauses_.literals(lemma);
    std::vector<Literal> marked(assumed.begin(), assumed.end());
    for (const Literal literal : marked) is_marked_[literal] = 1;
    const auto use = [&](Clause clause) {
        push_hint(clause);
        for (const Literal literal : clauses_.literals(clause)) {
            if (is_marked_[literal] || !clauses_.is_false(literal)) continue;
            is_marked_[literal] = 1;
            marked.push_back(literal);
        }
    };
    hints_.push_back(no_clause);
    use(conflict);
    for (std::size_t position = clauses_.trail().size(); position-- > fixed;) {
        const Literal literal = clauses_.trail()[position];
        if (is_marked_[literal ^ 1] && clauses_.reason(literal)) use(clauses_.reason(literal));
    }
    for (const Literal literal : std::span(marked).subspan(assumed.size()))
        if (clauses_.position(literal) < fixed) push_hint(clauses_.reason(literal));
    for (const Literal literal : marked) is_marked_[literal] = 0;
}

void Elaborator::push_hint(Clause clause) {
    const bool is_new = !clauses_.is_core(clause);
    if (is_new) clauses_.add_to_core(clause);
    hints_.push_back(is_new ? clause | last_use : clause);
}

std::string Elaborator::next_lines() {
    std::string text;
    while (!hints_.empty() && text.size() < bytes_at_a_time) {
        const Step step = steps_[steps_written_++];
        if (step.kind == Kind::Lemma && clauses_.is_core(step.clause))
            write_lemma(step.clause, text);
    }
    return text;
}

void Elaborator::write_lemma(Clause lemma, std::string& text) {
    write_number(clauses_.id(lemma) = ++last_id_, text);
    for (const std::int64_t literal : clauses_.literals(lemma))
        write_number(literal % 2 ? -(literal / 2) : literal / 2, text);
    text += "0 ";
    std::string deletions;
    for (; hints_.back() != no_clause; hints_.pop_back()) {
        const std::uint32_t id = clauses_.id(hints_.back() & ~last_use);
        write_number(id, text);
        if (hints_.back() & last_use) write_number(id, deletions);
    }
    hints_.pop_back();
    text += "0\n";
    if (deletions.empty() || hints_.empty()) return;
    write_number(last_id_, text);
    text += "d " + deletions + "0\n";
}

}  // namespace satranj::drat
