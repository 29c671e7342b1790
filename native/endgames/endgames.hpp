// Exact lengths for positions with few men, by retrograde analysis.
//
// There is a table for each set of men that captures and promotions can lead to. All grow together,
// a move at a time, so at any moment they know every win up to some length. They grow only while a
// search asks what they cannot yet answer, and so a problem that is easy to search pays little.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <optional>

#include "chess/aim.hpp"
#include "chess/table.hpp"
#include "material.hpp"

namespace satranj {

// What the tables are about.
struct EndgamePlay {
    Colour winner;
    Aim aim;
    bool is_helped;

    bool operator==(const EndgamePlay&) const = default;
};

// Any number of threads may probe at once.
class Endgames {
public:
    static constexpr int most_men = endgames::most_men + 2;

    // For wins in up to `moves` from `start`, with as many men as fit in `most_bytes`.
    Endgames(const Position& start, EndgamePlay play, int moves, std::size_t most_bytes);

    const EndgamePlay play;

    std::size_t bytes() const { return bytes_; }
    int men() const { return men_; }

    // With the winner to move. The tables grow a little if this does not settle `moves`.
    Bounds probe(const Position& position, int moves) {
        return count(position.occupied()) > men_ || position.rights ? Bounds{}
                                                                    : look_up(position, moves);
    }

private:
    using Material = endgames::Material;

    Material& material_of(const endgames::Men& men);
    void link(Material& material, int mover, Piece becomes, int taken);
    void keep_what_fits(std::size_t most_bytes);
    Bounds look_up(const Position& position, int moves);
    void grow(std::size_t placements);
    void take_next_material();
    void end_pass();
    void update(Material& material, std::size_t index) const;
    void record_wins(Material& material, std::size_t index, Bitboard squares) const;

    const int longest_;
    const int digits_;
    int men_ = most_men;
    std::size_t bytes_ = 0;
    std::map<endgames::Men, Material> materials_;
    std::array<const Material*, 11 * 11 * 11> by_code_{};
    std::optional<ZeroedMemory> memory_;

    std::atomic<int> known_to_{0};  // every win of up to this length is recorded
    std::atomic<bool> is_finished_{false};
    std::atomic<unsigned> unanswered_{0};

    // Pass 0 finds the legal positions, and pass 1 those that have ended. Then pass 2n finds the
    // wins in n, and pass 2n + 1 the positions in which the loser has come to those.
    std::mutex growing_;
    int pass_ = 0;
    decltype(materials_)::iterator current_;
    std::size_t next_index_ = 0;
};

// Null unless the table has endgames, and they are about this play.
inline Endgames* endgames_for(const Table& table, EndgamePlay play) {
    return table.endgames() && table.endgames()->play == play ? table.endgames() : nullptr;
}

}  // namespace satranj
