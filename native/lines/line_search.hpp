// Lists the solutions of one length of a series-mover or a help-selfmate, depth first.
#pragma once

#include <memory>

#include "course.hpp"
#include "help/help.hpp"

namespace satranj {

// Each thread needs its own. Those of one problem may share a table, whatever their lengths.
class LineSearch {
public:
    // `is_shortest` says that no shorter line solves. Then a dead end is one for any fewer moves
    // too, and so is a position that a series could have reached sooner. `finales` may be null.
    LineSearch(std::shared_ptr<Table> table, const Position& start, Course course, int plies,
               bool is_shortest, std::shared_ptr<const Finales> finales, Poll poll);

    // Those that begin with `first`, in UCI. The search stops once it has `most` of them.
    std::vector<Line> solutions(const std::string& first, std::size_t most);

private:
    // Each collects the lines that go on from `line_`, and says whether there is any.
    bool search(const Position& position);
    bool try_move(const Position& position, Move move);
    bool finish(const Position& position);

    int ply() const { return static_cast<int>(line_.size()); }

    std::shared_ptr<Table> table_;
    const Position start_;
    const Course course_;
    const Schedule schedule_;
    const int plies_;
    const bool is_shortest_;
    std::shared_ptr<const Finales> finales_;
    std::optional<Approach> approach_;
    ReachBound bound_;
    Poller poller_;
    std::vector<Move> line_;
    std::vector<Line> found_;
    std::size_t most_ = 0;
};

}  // namespace satranj
