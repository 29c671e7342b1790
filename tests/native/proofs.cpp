// Elaborates and checks proofs, whole and damaged, for the sanitizers to watch.
#include <cstdlib>
#include <iostream>
#include <random>
#include <stdexcept>

#include "proofs/checker.hpp"
#include "proofs/elaborator.hpp"

namespace {

constexpr int variables = 7;

void require(bool condition, const char* complaint) {
    if (condition) return;
    std::cerr << complaint << '\n';
    std::exit(1);
}

// With repeated literals and tautologies.
std::string random_clauses(std::mt19937& chance) {
    std::string text;
    for (int clause = 0; clause < 60; ++clause) {
        for (int place = 0; place < 3; ++place)
            text += (chance() % 2 ? "-" : "") + std::to_string(1 + chance() % variables) + " ";
        text += "0\n";
    }
    return text;
}

// Denies each assignment that extends `clause`. That refutes any unsatisfiable formula.
std::string exhaustive_drat(const std::string& clause = "", int next = 1) {
    if (next > variables) return clause + "0\n";
    const std::string one = clause + std::to_string(next) + " ";
    const std::string other = clause + std::to_string(-next) + " ";
    return exhaustive_drat(one, next + 1) + exhaustive_drat(other, next + 1) + clause + "0\nd " +
           one + "0\nd " + other + "0\n";
}

std::string damaged(std::string text, std::mt19937& chance) {
    constexpr std::string_view alphabet = "0123456789 -d\n\r";
    const std::size_t copies = chance() % 8 ? 1 : 20;
    text.replace(chance() % text.size(), chance() % 3, copies,
                 alphabet[chance() % alphabet.size()]);
    return text;
}

// Empty if it is no refutation.
std::string elaborated(const std::string& clauses, const std::string& drat) try {
    satranj::drat::Elaborator elaborator(variables, clauses);
    elaborator.read(drat);
    elaborator.find_hints();
    return elaborator.next_lines();
} catch (const std::invalid_argument&) {
    return "";
}

bool is_accepted(const std::string& clauses, const std::string& proof) try {
    satranj::lrat::Checker checker(variables, clauses);
    checker.check(proof);
    return checker.has_empty_clause();
} catch (const std::invalid_argument&) {
    return false;
}

}  // namespace

int main() {
    std::mt19937 chance(1);
    const std::string drat = exhaustive_drat();
    int refuted = 0, rejected = 0;
    for (int round = 0; round < 1000; ++round) {
        const std::string clauses = random_clauses(chance);
        const std::string proof = elaborated(clauses, round % 2 ? drat : damaged(drat, chance));
        if (proof.empty()) continue;
        ++refuted;
        require(is_accepted(clauses, proof), "an elaborated proof is rejected");
        for (int forgery = 0; forgery < 10; ++forgery)
            rejected += !is_accepted(clauses, damaged(proof, chance));
    }
    require(refuted > 300 && rejected > 5 * refuted, "too few proofs were tried");
}
