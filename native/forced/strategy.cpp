#include "strategy.hpp"

#include <functional>
#include <limits>
#include <map>
#include <stdexcept>

#include "proof_number.hpp"

namespace satranj {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
// A proof may answer a weak defence with a needlessly long mate, so look again for one this short.
constexpr int shortest_up_to = 3;

struct TooLarge {};

struct Mate {
    Move move;
    int length;
};

// Finds the attacker's moves again, under one set of restrictions.
class Attacker {
public:
    Attacker(Table& table, Budget& budget, const Rules& its_rules)
        : rules(its_rules),
          salt(rules.salt()),
          depth_first_(table, budget, rules),
          proof_number_(table, budget, rules) {}

    Bounds bounds(const Position& position, int moves) {
        const Bounds found = proof_number_.attack(position, moves);
        if (!found.proves(moves))
            throw std::logic_error("a proved mate has a defence with no answer");
        return found;
    }

    int length(const Position& position, int moves) { return bounds(position, moves).mate_in; }

    Mate mate(const Position& position, int moves) {
        const int few = std::min(moves, shortest_up_to);
        const Bounds quick = depth_first_.attack(position, few);
        const int longest = quick.proves(few) ? quick.mate_in : length(position, moves);
        return {proof_number_.mating_move(position, longest), longest};
    }

    const Rules rules;
    const Salt salt;

private:
    DepthFirst depth_first_;
    ProofNumber proof_number_;
};

class Builder {
public:
    Builder(const Search& search, std::size_t max_positions, const Poll& poll)
        : budget_(poll),
          max_positions_(max_positions),
          main_(*search.table, budget_, search.rules),
          threats_(*search.table, budget_, search.rules.of_a_threat()) {}

    // `levels` is how many attacking moves, from this one on, have all their replies given.
    std::vector<StrategyNode> build(const Position& position, Mate key, bool is_free,
                                    int levels) && {
        node(main_, position, key, levels, is_free);
        std::vector<StrategyNode> list(numbers_.size());
        while (!numbers_.empty()) {
            auto entry = numbers_.extract(numbers_.begin());
            list[entry.mapped()] = std::move(entry.key());
        }
        return list;
    }

private:
    struct Built {
        int number;
        int length;
    };

    int node(Attacker& attacker, const Position& position, Mate mate, int levels,
             bool is_free = false) {
        const Position next = position.after(mate.move);
        const MoveList defences = legal_moves(next);
        StrategyNode made;
        made.move = mate.move.uci();
        if (levels == 0 && !defences.empty()) {
            made.line = line(attacker, next, mate.length - 1);
            made.length = mate.length;
        } else {
            if (const int threat = attacker.rules.limits.threat;
                threat && !is_free && !next.checkers())
                made.threat = answer(threats_, next.after_pass(), threat, levels - 1);
            for (const Move defence : defences)
                if (const Position onward = next.after(defence);
                    !attacker.rules.is_ended_by_defence(onward))
                    made.replies.emplace_back(
                        defence.uci(), answer(attacker, onward, mate.length - 1, levels - 1));
        }
        return numbers_.try_emplace(std::move(made), static_cast<int>(numbers_.size()))
            .first->second;
    }

    int answer(Attacker& attacker, const Position& position, int moves, int levels) {
        if (++positions_ > max_positions_) throw TooLarge{};
        budget_.tick();
        const Key key(position, attacker.salt);
        if (const auto seen = built_.find(key);
            seen != built_.end() && seen->second.length <= moves)
            return seen->second.number;
        const Mate mate = attacker.mate(position, moves);
        const int number = node(attacker, position, mate, levels);
        built_.insert_or_assign(key, Built{number, mate.length});
        return number;
    }

    // From the defender's turn to mate, by the defences that seem to hold out longest.
    static std::vector<std::string> line(Attacker& attacker, Position position, int moves) {
        std::vector<std::string> played;
        while (has_move(Mobility(position))) {
            const Move defence = std::ranges::max(legal_moves(position), {}, [&](Move move) {
                return attacker.length(position.after(move), moves);
            });
            const Mate mate = attacker.mate(position.after(defence), moves);
            played.insert(played.end(), {defence.uci(), mate.move.uci()});
            position = position.after(defence).after(mate.move);
            moves = mate.length - 1;
        }
        return played;
    }

    Budget budget_;
    std::size_t max_positions_;
    std::size_t positions_ = 0;
    Attacker main_;
    Attacker threats_;
    std::map<StrategyNode, int> numbers_;
    std::map<Key, Built> built_;
};

// The table's lengths are only upper bounds, so a defence that seems the longest may turn out to
// be mated sooner. Then the others are followed too, until none can outlast the line in hand.
class LineFinder {
public:
    using Line = std::vector<Move>;

    LineFinder(const Search& search, const Poll& poll)
        : budget_(poll), attacker_(*search.table, budget_, search.rules) {}

    Line beginning_with(const Position& position, Mate mate) {
        const Position next = position.after(mate.move);
        Line longest{mate.move};
        for (const auto& [defence, bounds] : longest_first(next, mate.length - 1)) {
            if (bounds.mate_in < length_of(longest)) break;
            const Line rest = answer(next.after(defence), bounds.mate_in);
            if (length_of(rest) < length_of(longest)) continue;
            longest = {mate.move, defence};
            longest.insert(longest.end(), rest.begin(), rest.end());
        }
        return longest;
    }

private:
    static int length_of(const Line& line) { return static_cast<int>(line.size() + 1) / 2; }

    // Among equals, a defence that is known to hold out comes first.
    std::vector<std::pair<Move, Bounds>> longest_first(const Position& position, int moves) {
        std::vector<std::pair<Move, Bounds>> defences;
        for (const Move defence : legal_moves(position))
            defences.emplace_back(defence, attacker_.bounds(position.after(defence), moves));
        std::ranges::stable_sort(defences, std::greater{}, [](const auto& each) {
            return std::pair(each.second.mate_in, each.second.refuted_to);
        });
        return defences;
    }

    Line answer(const Position& position, int moves) {
        budget_.tick();
        Line& line = lines_[Key(position, attacker_.salt)];
        if (line.empty() || length_of(line) > moves)
            line = beginning_with(position, attacker_.mate(position, moves));
        return line;
    }

    Budget budget_;
    Attacker attacker_;
    std::map<Key, Line> lines_;
};

}  // namespace

std::vector<StrategyNode> strategy(const Search& search, const Outcome& mate,
                                   std::size_t max_positions, const Poll& poll) {
    const Mate key{mate.key, mate.mate_in};
    const bool is_free = static_cast<bool>(search.given);
    // A sample line is one to a checkmate.
    if (!search.rules.ending.is_directmate()) max_positions = unlimited;
    try {
        return Builder(search, max_positions, poll).build(search.position, key, is_free, 2 * never);
    } catch (const TooLarge&) {
        return Builder(search, unlimited, poll).build(search.position, key, is_free, 1);
    }
}

std::vector<std::string> main_line(const Search& search, Move key, int moves, const Poll& poll) {
    std::vector<std::string> line;
    for (const Move move : LineFinder(search, poll).beginning_with(search.position, {key, moves}))
        line.push_back(move.uci());
    return line;
}

}  // namespace satranj
