#include "proof_number.hpp"

#include <limits>
#include <stdexcept>

namespace satranj {
namespace {

constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr Numbers no_limits{infinite, infinite};
// A child's limit is raised by this factor, so that rounding cannot make the child return before
// its parent's limit is reached.
constexpr float margin = 1.001f;

// With this few moves left, depth-first search is faster.
constexpr int depth_first_up_to = 3;
// Every position is first searched depth-first for this many moves, which keeps variations short.
constexpr int depth_first_probe = 2;

// How strongly one result changes a move's success rate.
constexpr float win_step = 0.3f, loss_step = 0.05f, hold_step = 0.25f;

float bounded(float number) { return std::clamp(number, 1e-6f, 1e30f); }

// The table keeps the top 16 bits of a number, without the sign, rounded up.
std::uint16_t pack(float number) {
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(number) + 0x7fff) >> 15);
}

float unpack(std::uint16_t number) { return std::bit_cast<float>(std::uint32_t{number} << 15); }

// The child with the lowest rank, and how far its rank may rise before another is lower.
template <class T>
struct BestChild {
    T* child = nullptr;
    float rank = infinite;
    float runner_up = infinite;

    void consider(T& candidate, float candidate_rank) {
        runner_up = std::min(runner_up, std::max(rank, candidate_rank));
        if (candidate_rank < rank) {
            child = &candidate;
            rank = candidate_rank;
        }
    }
};

}  // namespace

ProofNumber::ProofNumber(Table& table, Budget& budget, const Rules& rules)
    : table_(table),
      budget_(budget),
      rules_(rules),
      salt_(rules.salt()),
      depth_first_(table, budget, rules) {}

Bounds ProofNumber::attack(const Position& position, int moves) {
    Node node = root(position);
    load(node, moves);
    node.bounds = node.bounds & depth_first_.probe(position, moves);
    if (!node.bounds.settles(moves)) search(position, moves, no_limits, node);
    return node.bounds;
}

Bounds ProofNumber::defend(const Position& position, int moves) {
    if (!depth_first_.is_allowed(position, Mobility(position))) return Bounds::refuted(never);
    return answer_every_defence(position, moves);
}

Bounds ProofNumber::answer_every_defence(const Position& position, int moves) {
    if (moves <= depth_first_up_to || !has_move(Mobility(position)))
        return depth_first_.answer_every_defence(position, moves);
    Node node = root(position);
    search_defences(position, moves, no_limits, node);
    return node.bounds;
}

Move ProofNumber::mating_move(const Position& position, int moves) {
    if (const Move move = depth_first_.win_in_one(position)) return move;
    Node node = root(position);
    const Move move = search_attacks(position, moves, no_limits, node);
    if (!node.bounds.proves(moves)) throw std::logic_error("a proved mate has no first move");
    return move;
}

Move ProofNumber::refuting_move(const Position& position, int moves) {
    Node node = root(position);
    const Move move = search_defences(position, moves, no_limits, node);
    if (!node.bounds.refutes(moves)) throw std::logic_error("a refuted move has no refutation");
    return move;
}

// With the defender to move, a position's ordinary entry also covers whether the last move kept to
// the restrictions. The move before a root need not keep to them, so a root has a separate entry.
ProofNumber::Node ProofNumber::root(const Position& position) const {
    const Salt salt = position.turn == rules_.attacker ? salt_ : salt_.after_free_move();
    return {Key(position, salt), {}, no_move, false, {}};
}

void ProofNumber::search(const Position& position, int moves, Numbers limits, Node& node) {
    const int depth = moves <= depth_first_up_to ? moves : depth_first_probe;
    node.bounds = node.bounds & depth_first_.probe(position, moves);
    if (!node.bounds.refutes(depth) && !node.bounds.proves(moves))
        node.bounds = node.bounds & depth_first_.attack(position, depth);
    if (!node.bounds.settles(moves)) search_attacks(position, moves, limits, node);
}

Move ProofNumber::search_attacks(const Position& position, int moves, Numbers limits, Node& node) {
    const std::uint64_t spent_before = budget_.spent();
    const Table::Visit visit(table_, node.key);
    List<Node> children;
    list_attacks(position, moves, children);
    for (;;) {
        BestChild<Node> easiest;
        float disproof = 0;
        int refuted_to = never;
        for (Node& child : children) {
            if (child.bounds.proves(moves)) {
                node.bounds = node.bounds & Bounds::mate(child.bounds.mate_in);
                wins_.succeeded(child.move, win_step);
                last_win_[moves] = child.move;
                return store(node, child.move, spent_before);
            }
            if (child.bounds.refutes(moves)) {
                refuted_to = std::min<int>(refuted_to, child.bounds.refuted_to);
            } else {
                disproof += child.numbers.disproof;
                easiest.consider(child, child.numbers.proof);
            }
        }
        if (!easiest.child) {
            node.bounds = node.bounds & Bounds::refuted(refuted_to);
            return store(node, no_move, spent_before);
        }
        Node& child = *easiest.child;
        node.numbers = {bounded(child.numbers.proof * weight.proof_growth + weight.proof_step),
                        bounded(disproof)};
        if (node.numbers.proof >= limits.proof || node.numbers.disproof >= limits.disproof)
            return store(node, child.move, spent_before);
        if (penalise_if_busy(child, child.numbers.proof)) continue;

        const Position next = position.after(child.move);
        if (!depth_first_.is_allowed(next, Mobility(next))) {
            child.bounds = Bounds::refuted(never);
            store(child, no_move, budget_.spent());
            continue;
        }
        const float proof_limit = (limits.proof - weight.proof_step) / weight.proof_growth * margin;
        search_defences(next, moves,
                        {std::min(proof_limit, easiest.runner_up * weight.attack_patience),
                         (limits.disproof - disproof + child.numbers.disproof) * margin},
                        child);
        if (!child.bounds.proves(moves)) wins_.failed(child.move, loss_step);
    }
}

Move ProofNumber::search_defences(const Position& position, int moves, Numbers limits, Node& node) {
    const std::uint64_t spent_before = budget_.spent();
    const Table::Visit visit(table_, node.key);
    List<Node> children;
    list_defences(position, moves, children);
    for (;;) {
        BestChild<Node> strongest;
        float proof = 0;
        int longest = 0;
        for (Node& child : children) {
            if (child.bounds.refutes(moves - 1)) {
                node.bounds = node.bounds & Bounds::refuted(child.bounds.refuted_to + 1);
                holds_.succeeded(child.move, hold_step);
                return store(node, child.move, spent_before);
            }
            if (child.bounds.proves(moves - 1)) {
                longest = std::max<int>(longest, child.bounds.mate_in);
            } else {
                proof += child.numbers.proof;
                const float bias =
                    rough_exp2(-weight.hard_defence_bias * rough_log2(child.numbers.proof));
                strongest.consider(child, child.numbers.disproof * bias);
            }
        }
        if (!strongest.child) {
            node.bounds = node.bounds & Bounds::mate(longest + 1);
            return store(node, no_move, spent_before);
        }
        Node& child = *strongest.child;
        node.numbers = {bounded(proof), bounded(child.numbers.disproof * weight.disproof_decay)};
        if (node.numbers.proof >= limits.proof || node.numbers.disproof >= limits.disproof)
            return store(node, child.move, spent_before);
        if (penalise_if_busy(child, child.numbers.disproof)) continue;

        const float lead = strongest.runner_up / strongest.rank * weight.defence_patience;
        search(position.after(child.move), moves - 1,
               {(limits.proof - proof + child.numbers.proof) * margin,
                std::min(limits.disproof / weight.disproof_decay * margin,
                         child.numbers.disproof * lead)},
               child);
        if (child.bounds.proves(moves - 1)) holds_.failed(child.move, hold_step);
    }
}

void ProofNumber::list_attacks(const Position& position, int moves, List<Node>& children) {
    const Restrictions& limits = rules_.limits;
    list_children(position, limits.attacking_moves(position), children);
    for (Node& child : children) {
        if (load(child, moves)) continue;
        const Position next = position.after(child.move);
        const DefenderOptions left(next);
        const bool lacks_threat = limits.threat == 1 && !left.in_check && !left.faces_mate &&
                                  rules_.ending.is_directmate();
        if (left.defences == 0) {
            child.bounds = rules_.without_defence(left.in_check);
        } else if (left.flights > limits.flights || left.defences > limits.defences ||
                   lacks_threat) {
            child.bounds = Bounds::refuted(never);
        } else if (rules_.ending.is_self) {
            child.numbers = estimate_self_attack(left);
        } else {
            const float history = weight.often_won * wins_.of(child.move) +
                                  weight.won_last * (child.move == last_win_[moves]);
            child.numbers = estimate_attack(position, child.move, next, left, moves, history);
        }
    }
}

void ProofNumber::list_defences(const Position& position, int moves, List<Node>& children) {
    list_children(position, legal_moves(position), children);
    const bool evades = position.checkers();
    for (Node& child : children) {
        const bool has_numbers = load(child, moves - 1);
        if (child.bounds.settles(moves - 1)) continue;
        const Position next = position.after(child.move);
        child.bounds = child.bounds & depth_first_.probe(next, moves - 1);
        if (has_numbers || child.bounds.settles(moves - 1)) continue;
        if (rules_.is_hopeless(next))
            child.bounds = Bounds::refuted(never);
        else if (rules_.is_ended_by_defence(next))
            child.bounds = Bounds::mate(0);
        else if (depth_first_.win_in_one(next))
            child.bounds = Bounds::mate(1);
        else if (rules_.ending.is_self)
            child.numbers = estimate_self_defence(next);
        else
            child.numbers = estimate_defence(position, child.move, next, evades, moves,
                                             weight.often_held * holds_.of(child.move));
    }
}

void ProofNumber::list_children(const Position& position, const MoveList& moves,
                                List<Node>& children) {
    budget_.spend(2 * moves.size() + 1);
    for (const Move move : moves) {
        const Key key(position.after(move), salt_);
        table_.prefetch(key);
        children.add({key, {}, move, false, {}});
    }
}

// Fills `node` from the table, and says whether it then needs no estimate. The stored numbers are
// used whatever the moves left. They are only guesses, and this way a repeated position does not
// look as easy as a new one.
bool ProofNumber::load(Node& node, int moves) const {
    const Entry entry = table_.find(node.key);
    node.bounds = entry.bounds;
    node.numbers = {unpack(entry.proof), unpack(entry.disproof)};
    return entry.proof || entry.bounds.settles(moves);
}

Move ProofNumber::store(const Node& node, Move best, std::uint64_t spent_before) {
    table_.store(node.key, {node.bounds, best.squares(), budget_.effort_since(spent_before),
                            pack(node.numbers.proof), pack(node.numbers.disproof)});
    return best;
}

// Makes a node look harder, once, if another thread or this line itself is already there.
bool ProofNumber::penalise_if_busy(Node& node, float& number) const {
    node.was_penalised = !node.was_penalised && table_.is_busy(node.key);
    if (node.was_penalised) number *= weight.busy;
    return node.was_penalised;
}

}  // namespace satranj
