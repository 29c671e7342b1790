// The search skips moves by reasoning about them. Here every move is played, to see that none of
// the skipped ones mattered. A position in which something wins is changed a little and used again,
// since random positions seldom come close to a mate. A larger argument tests more positions.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <random>
#include <vector>

#include "chess/mate_in_one.hpp"
#include "forced/self_ending.hpp"
#include "forced/standing_defence.hpp"

using namespace satranj;

namespace {

std::mt19937 chance(0);

int below(int limit) { return static_cast<int>(chance() % static_cast<unsigned>(limit)); }

// Puts a random man on a square, or empties it. Half of the time that is near a king.
void change(Position& position) {
    const Square near = position.king[below(2)] + below(5) - 2 + 8 * (below(5) - 2);
    const Square square = (below(2) ? near : below(64)) & 63;
    if (position.pieces(King) & bit(square)) return;
    position.clear(bit(square));
    const auto piece = static_cast<Piece>(below(7) % 5);
    if (below(3) && !(piece == Pawn && bit(square) & back_ranks))
        position.put(static_cast<Colour>(below(2)), piece, square);
}

Position new_position() {
    Position position{.turn = static_cast<Colour>(below(2))};
    position.put(White, King, below(2) ? 4 : below(32));
    position.put(Black, King, below(2) ? 60 : 32 + below(32));
    for (int changes = below(40); changes > 0; --changes) change(position);
    return position;
}

// With every right to castle. A last move may add one to capture en passant.
std::optional<Position> variation_of(Position position) {
    for (int changes = below(3); changes > 0; --changes) change(position);
    position.rights = 0;
    for (const Colour colour : {White, Black})
        if (position.king[colour] == 4 + 56 * colour)
            position.rights |=
                position.pieces(Rook) & position.side[colour] & Bitboard{0x81} << 56 * colour;
    if (position.left_in_check()) return std::nullopt;
    if (position.checkers() || below(2)) return position;
    MoveList moves = legal_moves(position.after_pass());
    return moves.empty() ? position : position.after_pass().after(moves[below(moves.size())]);
}

int mates(const Position& position) {
    MoveList moves = legal_moves(position);
    moves.keep([&](Move move) { return is_checkmate(position.after(move)); });
    return moves.size();
}

struct Tally {
    int wins = 0;
    int skipped = 0;
    int mistakes = 0;
};

void test_mates(const Position& position, Tally& tally) {
    const int found = mates(position);
    // A mate that is not the only one could be missed unseen.
    tally.wins += found == 1;
    tally.skipped += !found;
    tally.mistakes += (found > 0) != static_cast<bool>(mate_in_one(position));
}

void test_standing_defences(const Position& position, Tally& tally) {
    MoveList attacks = legal_moves(position);
    if (attacks.empty()) return;
    for (const Move defence : legal_moves(position.after(attacks[below(attacks.size())]))) {
        const MoveSet doubtful = moves_that_may_beat(position, defence);
        if (doubtful.is_every_move() || below(4)) continue;
        for (const Move attack : attacks) {
            const Position next = position.after(attack);
            const bool is_legal = Mobility(next).allows(defence);
            const bool wins = is_legal && mates(next.after(defence));
            tally.wins += wins;
            tally.skipped += !doubtful.contains(attack);
            tally.mistakes += !doubtful.contains(attack) && (wins || !is_legal);
        }
    }
}

void test_selfmates(const Position& position, Tally& tally) {
    MoveList plain = legal_moves(position);
    tally.skipped += plain.size();
    plain.keep([&](Move move) {
        const Position next = position.after(move);
        const int defences = legal_moves(next).size();
        return defences && mates(next) == defences;
    });
    tally.wins += plain.size();
    const MoveList found = moves_that_force_the_end(position, Aim::Mate);
    tally.mistakes += !std::ranges::is_permutation(plain, found);
}

bool passes(const char* name, void (*test)(const Position&, Tally&), int positions,
            std::vector<Position> fruitful) {
    const int given = static_cast<int>(fruitful.size());
    Tally tally;
    for (int round = 0; round < positions; ++round) {
        // The given positions come up often, or the kin of one would crowd out the others.
        const int choice = below(8);
        const int among = choice == 1 ? given : static_cast<int>(fruitful.size());
        const auto position = variation_of(choice ? fruitful[below(among)] : new_position());
        if (!position) continue;
        const int wins = tally.wins;
        test(*position, tally);
        if (tally.wins > wins) fruitful.push_back(*position);
    }
    std::cout << name << ": " << tally.mistakes << " mistakes, among " << tally.wins << " wins\n";
    return !tally.mistakes && tally.wins && tally.skipped;
}

}  // namespace

int main(int count, char** arguments) {
    const int positions = count > 1 ? std::stoi(arguments[1]) : 10'000;
    // By zugzwang, by castling, and by promotion to a knight.
    const std::vector directmates{
        Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - -"),
        Position::from_fen("n7/8/1p6/8/4p1p1/4pkp1/P7/4K2R w K -"),
        Position::from_fen("n5nb/5Ppk/7p/8/8/8/8/K7 w - -"),
    };
    // By zugzwang, by a capture, and by a battery.
    const std::vector selfmates{
        Position::from_fen("8/8/8/2p5/8/kpR5/p7/K7 w - -"),
        Position::from_fen("5N2/6r1/7k/4r1R1/7K/8/8/8 w - -"),
        Position::from_fen("2NNk3/4B3/1Q6/2N5/8/2q5/3rp2r/4K3 w - -"),
    };
    const std::array results{
        passes("mates in one", test_mates, 20 * positions, directmates),
        passes("standing defences", test_standing_defences, positions, directmates),
        passes("selfmates in one", test_selfmates, 10 * positions, selfmates),
    };
    return std::ranges::count(results, false) ? EXIT_FAILURE : EXIT_SUCCESS;
}
