// One problem under one set of restrictions. Any number of threads may run it at once.
#pragma once

#include <optional>

#include "context.hpp"

namespace satranj {

enum class Method { DepthFirst, ProofNumber };

struct Outcome {
    int mate_in = 0;  // 0 if there is no mate within the moves asked for
    Move key = no_move;
    Move refutation = no_move;  // of a given move
};

struct Search {
    std::shared_ptr<Table> table;
    Position position;
    Move given;  // the only first move, which is free of the restrictions; or `no_move`
    Rules rules;

    // Is there a mate in `moves`? Unless `first_move` is `no_move`, the mate must begin with it.
    // Empty if the budget ran out.
    std::optional<Outcome> run(Move first_move, int moves, Method method, Budget& budget) const;

    // The greatest length for which the table already shows that there is no mate.
    int refuted_to() const {
        return given ? 0 : table->find(Key(position, rules.salt())).bounds.refuted_to;
    }
};

}  // namespace satranj
