#include "depth_first.hpp"

#include <optional>

#include "chess/mate_in_one.hpp"
#include "endgames/endgames.hpp"
#include "self_ending.hpp"
#include "standing_defence.hpp"

namespace satranj {
namespace {

// With fewer moves left, a search is too short for threads to gain by avoiding each other.
constexpr int shared_from = 4;
// With fewer moves left, trying a defence is quicker than looking them all up.
constexpr int looked_up_from = 4;
// With fewer moves to refute, playing them is quicker than reasoning about them.
constexpr int reasoned_from = 10;

struct Attack {
    Move move;
    Key key;  // of the position after it
};

// A move that another thread is busy with goes to the end of the list, once (Weill's ABDADA).
bool postpone(List<Attack>& list, int index, int original_size, const Table& table) {
    if (index >= original_size || list.full() || !table.is_busy(list[index].key)) return false;
    list.add(list[index]);
    return true;
}

}  // namespace

DepthFirst::DepthFirst(Table& table, Budget& budget, const Rules& rules)
    : table_(table),
      budget_(budget),
      rules_(rules),
      salt_(rules.salt()),
      endgames_(rules.ending.is_self
                    ? nullptr
                    : endgames_for(table, {rules.attacker, rules.ending.aim, false})) {
    if (rules.limits.threat)
        threats_ = std::make_unique<DepthFirst>(table, budget, rules.of_a_threat());
}

// A move that leaves no defence meets every restriction. The last move of a selfmate leaves some.
Move DepthFirst::win_in_one(const Position& position) {
    const Ending ending = rules_.ending;
    if (ending.is_directmate()) return mate_in_one(position);
    for (const Move move :
         ending.is_self ? moves_that_force_the_end(position, ending.aim) : legal_moves(position)) {
        const Position next = position.after(move);
        if (ending.is_self ? is_allowed(next, Mobility(next)) : has_ended(next, ending.aim))
            return move;
    }
    return no_move;
}

// A win from the tables may break the restrictions, but there is none that is quicker.
Bounds DepthFirst::probe(const Position& position, int moves) const {
    if (!endgames_) return {};
    const Bounds bounds = endgames_->probe(position, moves);
    return rules_.limits == Restrictions{} ? bounds : Bounds::refuted(bounds.refuted_to);
}

Bounds DepthFirst::attack(const Position& position, int moves) {
    if (rules_.is_hopeless(position)) return Bounds::refuted(never);
    const Key key(position, salt_);
    table_.prefetch(key);
    const Bounds known = probe(position, moves);
    if (known.settles(moves)) return known;
    if (win_in_one(position)) return Bounds::mate(1);
    if (moves == 1) return Bounds::refuted(1);
    Entry entry = table_.find(key);
    entry.bounds = entry.bounds & known;
    while (!entry.bounds.settles(moves)) {
        const std::uint64_t spent_before = budget_.spent();
        entry.bounds =
            entry.bounds & try_attacks(position, std::max(entry.bounds.refuted_to + 1, 2));
        entry.effort = budget_.effort_since(spent_before);
        table_.store(key, entry);
    }
    return entry.bounds;
}

Bounds DepthFirst::try_attacks(const Position& position, int moves) {
    if (moves == 2) return try_wins_in_two(position);
    List<Attack> attacks;
    for (const Move move : rules_.limits.attacking_moves(position)) {
        const Key key(position.after(move), salt_);
        table_.prefetch(key);
        attacks.add({move, key});
    }
    const int original_size = attacks.size();
    budget_.spend(original_size + 1);
    int refuted_to = never;
    for (int index = 0; index < attacks.size(); ++index) {
        if (moves >= shared_from && postpone(attacks, index, original_size, table_)) continue;
        const auto& [move, key] = attacks[index];
        const Bounds bounds = defend(position.after(move), key, moves);
        if (bounds.proves(moves)) return Bounds::mate(bounds.mate_in);
        refuted_to = std::min<int>(refuted_to, bounds.refuted_to);
    }
    return Bounds::refuted(refuted_to);
}

// Most of a search is spent here.
Bounds DepthFirst::try_wins_in_two(const Position& position) {
    MoveList attacks = rules_.limits.attacking_moves(position);
    budget_.spend(2);
    const Checks checks(position);
    const bool is_directmate = rules_.ending.is_directmate();
    Move standing = no_move;
    int refuted_to = never;
    while (!attacks.empty()) {
        if (is_directmate && attacks.size() >= reasoned_from && standing != killers_[0]) {
            budget_.spend(3);
            standing = killers_[0];
            const MoveSet doubtful = moves_that_may_beat(position, standing);
            if (attacks.keep([&](Move move) { return doubtful.contains(move); })) refuted_to = 2;
            continue;
        }
        budget_.spend(is_directmate ? 1 : 2);
        const Move move = attacks.take_last();
        const Position next = position.after(move);
        const Move killer = killers_[(checks.direct(move.becomes) & bit(move.to)) != 0];
        const Bounds bounds = killer_holds(next, killer) ? Bounds::refuted(2) : defend_last(next);
        if (bounds.proves(2)) return Bounds::mate(bounds.mate_in);
        refuted_to = std::min<int>(refuted_to, bounds.refuted_to);
    }
    return Bounds::refuted(refuted_to);
}

// The defence is played without asking whether it is legal, since the squares that the attacker
// then attacks are needed anyway, and show that.
bool DepthFirst::killer_holds(const Position& position, Move killer) const {
    if (rules_.ending.aim != Aim::Mate || !killer || !is_pseudo_legal(position, killer))
        return false;
    const Position next = position.after(killer);
    const Bitboard attacked = next.attacked_by(next.turn);
    if (attacked & bit(next.king[position.turn])) return false;
    if (!rules_.ending.is_self) return !mate_in_one(next, attacked);
    return selfmates_in_one(next, attacked).empty() && !rules_.is_ended_by_defence(next);
}

Bounds DepthFirst::defend(const Position& position, int moves) {
    if (moves == 1) {
        const Bounds bounds = answer_every_defence(position, 1);
        const bool is_barred =
            bounds.proves(1) && rules_.ending.is_self && !is_allowed(position, Mobility(position));
        return is_barred ? Bounds::refuted(never) : bounds;
    }
    return moves == 2 ? defend_last(position) : defend(position, Key(position, salt_), moves);
}

Bounds DepthFirst::defend(const Position& position, const Key& key, int moves) {
    Entry entry = table_.find(key);
    if (entry.bounds.settles(moves)) return entry.bounds;
    const Mobility mobility(position);
    const std::uint64_t spent_before = budget_.spent();
    std::optional<Table::Visit> visit;
    if (moves >= shared_from) visit.emplace(table_, key);
    entry.bounds = is_allowed(position, mobility) ? try_defences(position, mobility, moves, entry)
                                                  : Bounds::refuted(never);
    entry.effort = budget_.effort_since(spent_before);
    table_.store(key, entry);
    return entry.bounds;
}

Bounds DepthFirst::answer_every_defence(const Position& position, int moves) {
    if (moves == 1) {
        const auto [aim, is_self] = rules_.ending;
        const bool wins = is_self ? must_end(position, aim) : has_ended(position, aim);
        return wins ? Bounds::mate(1) : Bounds::refuted(1);
    }
    Entry unstored;
    return try_defences(position, Mobility(position), moves, unstored);
}

// `defend` for a mate in two whose first move was just played. This is so quick that using the
// table or sorting the defences would cost more than it saves.
Bounds DepthFirst::defend_last(const Position& position) {
    const Mobility mobility(position);
    const auto holds = [&](Move defence) {
        budget_.spend(2);
        const Position next = position.after(defence);
        return !win_in_one(next) && !rules_.is_ended_by_defence(next);
    };
    // One defence tends to refute most of the attacker's moves from the same position.
    Move& killer = killers_[mobility.in_check()];
    if (killer && mobility.allows(killer) && holds(killer)) return Bounds::refuted(2);
    bool can_move = false;
    const bool is_refuted = mobility.any_piece([&](Piece piece, Square from, Bitboard targets) {
        can_move |= targets != 0;
        return any_move(piece, from, targets, [&](Move defence) {
            if (defence == killer || !holds(defence)) return false;
            killer = defence;
            return true;
        });
    });
    if (is_refuted) return Bounds::refuted(2);
    if (!can_move) return rules_.without_defence(mobility.in_check());
    return is_allowed(position, mobility) ? Bounds::mate(2) : Bounds::refuted(never);
}

// What is known of a win in two after the defence. Few of these positions are reached twice, so
// the table would cost more than it saves.
Bounds DepthFirst::try_guess(const Position& position, Move defence) {
    const Position next = position.after(defence);
    if (rules_.is_hopeless(next)) return Bounds::refuted(never);
    const Bounds known = probe(next, 2);
    return known.settles(2) ? known : try_wins_in_two(next);
}

Bounds DepthFirst::try_defences(const Position& position, const Mobility& mobility, int moves,
                                Entry& entry) {
    DefenceHistory& history = histories_[std::clamp(moves - 3, 0, 5)][mobility.in_check()];
    const auto refuted_by = [&](Move defence, Bounds onward) {
        history.held(defence);
        entry.move = defence.squares();
        return Bounds::refuted(onward.refuted_to + 1);
    };
    const DefenceOrder order(position, mobility, rules_.ending, moves, history, entry.move);
    budget_.spend(3);
    if (moves == 3 && !rules_.ending.is_self) {
        if (const Move guess = order.guess()) {
            const Bounds bounds = try_guess(position, guess);
            if (bounds.refutes(2)) return refuted_by(guess, bounds);
            history.failed(guess);
        }
    }
    List<Defence> defences = order.rate_all();
    if (moves >= looked_up_from) rate_by_the_table(position, moves, defences);
    budget_.spend(defences.size() / 2);
    if (defences.empty()) return rules_.without_defence(mobility.in_check());
    int longest = 0;
    for (Defence& next : defences) {
        // The first usually holds, so pick the best each time and never sort.
        std::swap(next, *std::ranges::max_element(&next, defences.end(), {}, &Defence::score));
        const Position onward = position.after(next.move);
        if (rules_.is_ended_by_defence(onward)) continue;
        const Bounds bounds = attack(onward, moves - 1);
        if (bounds.refutes(moves - 1)) return refuted_by(next.move, bounds);
        history.failed(next.move);
        longest = std::max<int>(longest, bounds.mate_in);
    }
    return Bounds::mate(longest + 1);
}

// A defence that held against a sibling move often leads to the same position. Then it costs
// nothing.
void DepthFirst::rate_by_the_table(const Position& position, int moves,
                                   List<Defence>& defences) const {
    constexpr int decisive = 1000;
    List<Key> keys;
    for (const Defence& defence : defences) {
        const Key key(position.after(defence.move), salt_);
        table_.prefetch(key);
        keys.add(key);
    }
    for (int index = 0; index < defences.size(); ++index) {
        const Bounds known = table_.find(keys[index]).bounds;
        defences[index].score += decisive * (known.refutes(moves - 1) - known.proves(moves - 1));
    }
}

bool DepthFirst::is_allowed(const Position& position, const Mobility& mobility) {
    const Restrictions& limits = rules_.limits;
    if (limits.checks_only && !mobility.in_check()) return false;
    if (limits.flights < max_flights && count(position.flights(position.turn)) > limits.flights)
        return false;
    if (limits.defences < max_moves && mobility.move_count() > limits.defences) return false;
    return mobility.in_check() || !threats_ ||
           threats_->attack(position.after_pass(), limits.threat).proves(limits.threat);
}

}  // namespace satranj
