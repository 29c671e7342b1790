#include "defence_order.hpp"

#include "estimates.hpp"

namespace satranj {
namespace {

// Points for a defence. They were fitted to the time that refutations take.
struct Points {
    int often_held;
    int held_at_shorter_length;
    int per_point_taken;
    int per_point_risked;
    int queening;
    int check;
    // These are only known once the defence is played.
    int per_doubled_reply = 0;
    int per_checking_reply = 0;
    int per_check_in_hand = 0;
};

constexpr Points at_a_glance{23, 19, 4, -3, 20, 62};
constexpr Points by_playing{32, 19, 5, -1, 20, 0, -36, -4, 6};
constexpr Points in_self_play{30, 13, 6, 0, 10, -13, -47};

// With this many moves left a refutation is large, and it pays to play each defence to rate it.
constexpr int played_from = 5;
constexpr int most_useful_checks = 4;

// What the side to move can try.
struct Room {
    explicit Room(const Position& position) {
        const Checks squares(position);
        Mobility(position).any_piece([&](Piece piece, Square, Bitboard targets) {
            moves += count(targets);
            checks += count(targets & squares.direct(piece));
            return false;
        });
    }

    int moves = 0;
    int checks = 0;
};

int rate_position(const Position& after, const Points& points) {
    const Room replies(after);
    int total = static_cast<int>(points.per_doubled_reply * rough_log2(1.0f + replies.moves));
    total += points.per_checking_reply * replies.checks;
    if (points.per_check_in_hand && !after.checkers())
        total += points.per_check_in_hand *
                 std::min(Room(after.after_pass()).checks, most_useful_checks);
    return total;
}

}  // namespace

List<Defence> rate_defences(const Position& position, const Mobility& mobility, Ending ending,
                            int moves, const DefenceHistory& history) {
    const Points& points = ending.is_self         ? in_self_play
                           : moves >= played_from ? by_playing
                                                  : at_a_glance;
    const Checks checks(position);
    const Bitboard guarded = position.attacked_by(!position.turn);
    List<Defence> defences;
    mobility.for_each_move([&](Move move) {
        int total = static_cast<int>(points.often_held * history.holds.of(move));
        if (move.squares() == history.held_at_shorter_length)
            total += points.held_at_shorter_length;
        if (position.enemy() & bit(move.to))
            total += points.per_point_taken * position.worth(bit(move.to));
        if (guarded & bit(move.to))
            total += points.per_point_risked * position.worth(bit(move.from));
        if (move.becomes != move.piece)
            total += move.becomes == Queen ? points.queening : -points.queening;
        if (checks.direct(move.becomes) & bit(move.to)) total += points.check;
        if (points.per_doubled_reply) total += rate_position(position.after(move), points);
        defences.add({move, total});
    });
    return defences;
}

}  // namespace satranj
