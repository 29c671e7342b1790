// One problem under one set of restrictions. Any number of threads may run it at once.
#pragma once

#include <mutex>
#include <optional>

#include "defence_order.hpp"

namespace satranj {

enum class Method { DepthFirst, ProofNumber };

struct Outcome {
    int mate_in = 0;  // 0 if there is no mate within the moves asked for
    Move key = no_move;
    Move refutation = no_move;  // of a given move
};

// What each run leaves for the next. Runs that choose the same defences reach the same positions,
// and find them in the table.
class Experience {
public:
    DefenceHistories read() const {
        const std::scoped_lock lock(mutex_);
        return histories_;
    }

    void write(const DefenceHistories& histories) {
        const std::scoped_lock lock(mutex_);
        histories_ = histories;
    }

private:
    mutable std::mutex mutex_;
    DefenceHistories histories_;
};

struct Search {
    std::shared_ptr<Table> table;
    Position position;
    Move given;  // the only first move, which is free of the restrictions; or `no_move`
    Rules rules;
    std::shared_ptr<Experience> experience = std::make_shared<Experience>();

    // Is there a mate in `moves`? Unless `first_move` is `no_move`, the mate must begin with it.
    // Empty if the budget ran out.
    std::optional<Outcome> run(Move first_move, int moves, Method method, Budget& budget) const;

    // The greatest length for which the table already shows that there is no mate.
    int refuted_to() const {
        return given ? 0 : table->find(Key(position, rules.salt())).bounds.refuted_to;
    }
};

}  // namespace satranj
