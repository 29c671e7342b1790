// The final positions of help play that are within reach, as in Popeye's intelligent mode.
//
// A finale gives a goal to each man that takes part in the mate or stalemate, and leaves the others
// free. Every real final position holds one of the finales listed, so a search that goes only
// toward them loses no solution.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "chess/aim.hpp"
#include "chess/poll.hpp"
#include "distances.hpp"
#include "schedule.hpp"

namespace satranj {

// The men are numbered in the order of their squares at the start.
class Finales {
public:
    // Empty if that takes more than `most_steps`. The list serves any shorter schedule too.
    static std::optional<Finales> list(const Position& start, const Schedule& schedule, Aim aim,
                                       std::size_t most_steps, std::size_t most_bytes, Poll poll);

    std::size_t size() const { return goals_.size() / men_; }
    std::span<const Goal> operator[](std::size_t index) const {
        return {goals_.data() + index * men_, men_};
    }

private:
    Finales(std::vector<Goal> goals, std::size_t men) : goals_(std::move(goals)), men_(men) {}

    std::vector<Goal> goals_;
    std::size_t men_;
};

}  // namespace satranj
