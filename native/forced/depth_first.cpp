#include "depth_first.hpp"

#include <optional>

#include "chess/mate_in_one.hpp"

namespace satranj {
namespace {

// With fewer moves left, a search is too short for threads to gain by avoiding each other.
constexpr int shared_from = 4;

// Points for ordering the defences. Those that leave the attacker few moves, or that free the
// king, are tried first.
struct DefencePoints {
    int check = 60;
    int held_at_shorter_length = 40;
    int often_held = 40;
    int queening = 20;
    int per_point_taken = 6;
    int per_point_risked = -2;
    int per_flight_at_target = 4;
    int opens_flight = 5;
};

constexpr DefencePoints points;
constexpr float hold_step = 0.2f;

struct Defence {
    Move move;
    int score;
};

List<Defence> rate_defences(const Position& position, const Mobility& mobility, const Entry& entry,
                            const SuccessRates& holds) {
    const Checks checks(position);
    const Bitboard guarded = position.attacked_by(!position.turn);
    const Bitboard free_near_king = reach(King, position.king[position.turn]) & ~guarded;
    List<Defence> defences;
    mobility.for_each_move([&](Move move) {
        int total = static_cast<int>(points.often_held * holds.of(move));
        total += points.per_point_taken * position.worth(bit(move.to));
        if (checks.direct(move.becomes) & bit(move.to)) total += points.check;
        if (move.squares() == entry.move) total += points.held_at_shorter_length;
        if (guarded & bit(move.to))
            total += points.per_point_risked * position.worth(bit(move.from));
        if (move.becomes != move.piece)
            total += move.becomes == Queen ? points.queening : -points.queening;
        if (free_near_king & bit(move.from)) total += points.opens_flight;
        if (move.piece == King)
            total += points.per_flight_at_target *
                     count(reach(King, move.to) & ~guarded & ~position.own());
        defences.add({move, total});
    });
    return defences;
}

// A move that another thread is busy with goes to the end of the list, once (Weill's ABDADA).
template <class T>
bool postpone(List<T>& list, int index, int original_size, const Table& table, const Key& key) {
    if (index >= original_size || list.full() || !table.is_busy(key)) return false;
    list.add(list[index]);
    return true;
}

}  // namespace

DepthFirst::DepthFirst(Table& table, Budget& budget, const Restrictions& restrictions,
                       Colour attacker)
    : table_(table),
      budget_(budget),
      restrictions_(restrictions),
      salt_(restrictions.salt(attacker)) {
    if (restrictions.threat)
        threats_ = std::make_unique<DepthFirst>(table, budget, threat_rules, attacker);
}

Bounds DepthFirst::attack(const Position& position, int moves) {
    if (has_bare_king(position)) return Bounds::refuted(never);
    const Key key(position, salt_);
    table_.prefetch(key);
    // A mate is a check that leaves no defence, so it meets every restriction.
    if (mate_in_one(position)) return Bounds::mate(1);
    if (moves == 1) return Bounds::refuted(1);
    Entry entry = table_.find(key);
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
    MoveList attacks = restrictions_.attacking_moves(position);
    const int original_size = attacks.size();
    budget_.spend(original_size + 1);
    int refuted_to = never;
    for (int index = 0; index < attacks.size(); ++index) {
        const Position next = position.after(attacks[index]);
        if (moves >= shared_from &&
            postpone(attacks, index, original_size, table_, Key(next, salt_)))
            continue;
        const Bounds bounds = moves == 2 ? defend_last(next) : defend(next, moves);
        if (bounds.proves(moves)) return Bounds::mate(bounds.mate_in);
        refuted_to = std::min<int>(refuted_to, bounds.refuted_to);
    }
    return Bounds::refuted(refuted_to);
}

Bounds DepthFirst::defend(const Position& position, int moves) {
    if (moves == 1) return answer_every_defence(position, moves);
    if (moves == 2) return defend_last(position);
    const Key key(position, salt_);
    table_.prefetch(key);
    const Mobility mobility(position);
    Entry entry = table_.find(key);
    if (entry.bounds.settles(moves)) return entry.bounds;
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
    if (moves == 1) return is_checkmate(position) ? Bounds::mate(1) : Bounds::refuted(1);
    Entry unstored;
    return try_defences(position, Mobility(position), moves, unstored);
}

// `defend` for a mate in two whose first move was just played. This is so quick that using the
// table or sorting the defences would cost more than it saves.
Bounds DepthFirst::defend_last(const Position& position) {
    const Mobility mobility(position);
    const auto holds = [&](Move defence) { return !mate_in_one(position.after(defence)); };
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
    if (!can_move) return mobility.in_check() ? Bounds::mate(1) : Bounds::refuted(never);
    return is_allowed(position, mobility) ? Bounds::mate(2) : Bounds::refuted(never);
}

Bounds DepthFirst::try_defences(const Position& position, const Mobility& mobility, int moves,
                                Entry& entry) {
    SuccessRates& holds = holds_[std::clamp(moves - 3, 0, 3)];
    List<Defence> defences = rate_defences(position, mobility, entry, holds);
    budget_.spend(2);
    if (defences.empty()) return mobility.in_check() ? Bounds::mate(1) : Bounds::refuted(never);
    int longest = 0;
    for (Defence& next : defences) {
        // The first usually holds, so pick the best each time and never sort.
        std::swap(next, *std::ranges::max_element(&next, defences.end(), {}, &Defence::score));
        const Bounds bounds = attack(position.after(next.move), moves - 1);
        if (bounds.refutes(moves - 1)) {
            holds.succeeded(next.move, hold_step);
            entry.move = next.move.squares();
            return Bounds::refuted(bounds.refuted_to + 1);
        }
        holds.failed(next.move, 2 * hold_step);
        longest = std::max<int>(longest, bounds.mate_in);
    }
    return Bounds::mate(longest + 1);
}

bool DepthFirst::is_allowed(const Position& position, const Mobility& mobility) {
    const Restrictions& limits = restrictions_;
    if (limits.checks_only && !mobility.in_check()) return false;
    if (limits.flights < max_flights && count(position.flights(position.turn)) > limits.flights)
        return false;
    if (limits.defences < max_moves && mobility.move_count() > limits.defences) return false;
    return mobility.in_check() || !threats_ ||
           threats_->attack(position.after_pass(), limits.threat).proves(limits.threat);
}

}  // namespace satranj
