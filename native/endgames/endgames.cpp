#include "endgames.hpp"

#include <numeric>

#include "slice.hpp"

namespace satranj {

using namespace endgames;

namespace {

constexpr int longest_recorded = 127;
constexpr unsigned probes_per_step = 16;

// How far the tables grow for each probe that they could not answer. Those of five men take
// seconds, so they leave the search more of the time.
std::size_t placements_per_probe(int men) { return men < 5 ? 64 : 8; }

// Numbers each set of men.
int code_with(int code, Man man) { return 11 * code + 1 + 5 * man.colour + man.piece; }

// Calls `visit(man, square)` in the order of a Material.
template <class Visit>
void for_each_man(const Position& position, Visit visit) {
    for (const Colour colour : {White, Black})
        for (const Piece piece : {Pawn, Knight, Bishop, Rook, Queen})
            for (const Square square : each{position.pieces(piece) & position.side[colour]})
                visit(Man{colour, piece}, square);
}

}  // namespace

Material::Material(Men its_men)
    : men(std::move(its_men)), has_pawns(std::ranges::count(men, Pawn, &Man::piece)) {}

Endgames::Endgames(const Position& start, EndgamePlay its_play, int moves, std::size_t most_bytes)
    : play(its_play),
      longest_(std::min(moves, longest_recorded)),
      digits_(static_cast<int>(std::bit_width(static_cast<unsigned>(longest_)))) {
    if (count(start.occupied()) <= most_men) {
        Men men;
        for_each_man(start, [&](Man man, Square) { men.push_back(man); });
        material_of(men);
    }
    keep_what_fits(most_bytes);
    Bitboard* free = memory_.emplace(bytes_).as<Bitboard>();
    for (auto& [men, material] : materials_) {
        material.memory = free;
        free = material.sets(FirstDigit + digits_);
        by_code_[std::accumulate(men.begin(), men.end(), 0, code_with)] = &material;
    }
    current_ = materials_.begin();
}

Material& Endgames::material_of(const Men& men) {
    const auto [place, is_new] = materials_.try_emplace(men, men);
    Material& material = place->second;
    if (!is_new) return material;
    for (int taken = 0; taken < material.size(); ++taken)
        link(material, Material::nobody, King, taken);
    for (int mover = 0; mover < material.size(); ++mover)
        for (const Piece becomes : {Pawn, Knight, Bishop, Rook, Queen}) {
            if (men[mover].piece != Pawn && becomes != men[mover].piece) continue;
            link(material, mover, becomes, Material::nobody);
            for (int taken = 0; taken < material.size(); ++taken)
                if (men[taken].colour != men[mover].colour) link(material, mover, becomes, taken);
        }
    return material;
}

void Endgames::link(Material& material, int mover, Piece becomes, int taken) {
    std::vector<std::pair<Man, int>> left;
    for (int man = 0; man < material.size(); ++man) {
        const auto [colour, piece] = material.men[man];
        if (man != taken) left.emplace_back(Man{colour, man == mover ? becomes : piece}, man);
    }
    std::ranges::sort(left);
    Men men;
    Material::Link& made = material.links[mover][becomes][taken];
    for (const auto& [man, source] : left) {
        made.source[men.size()] = source;
        men.push_back(man);
    }
    material.successors.push_back(made.material = &material_of(men));
}

// No move adds a man, so the tables with fewer men are complete without the others.
void Endgames::keep_what_fits(std::size_t most_bytes) {
    for (men_ = most_men;; --men_) {
        std::erase_if(materials_, [&](const auto& each) { return each.second.size() + 2 > men_; });
        bytes_ = 0;
        for (const auto& [men, material] : materials_)
            bytes_ += material.placements() * (FirstDigit + digits_) * sizeof(Bitboard);
        if (bytes_ <= most_bytes) break;
    }
    men_ = 0;
    for (const auto& [men, material] : materials_) men_ = std::max(men_, material.size() + 2);
}

Bounds Endgames::look_up(const Position& position, int moves) {
    assert(position.turn == play.winner);
    Placement placement{position.king[play.winner], {}};
    int code = 0, men = 0;
    for_each_man(position, [&](Man man, Square square) {
        code = code_with(code, man);
        placement.squares[men++] = square;
    });
    const Material* const material = by_code_[code];
    if (!material) return {};
    const Symmetry turn(placement.king, material->has_pawns);
    const std::size_t index = material->index(placement, turn);
    const auto is_in = [&](int set) {
        const Bitboard squares = std::atomic_ref(material->sets(set)[index]).load();
        return static_cast<int>(squares >> turn(position.king[!play.winner]) & 1);
    };
    // Another thread may be adding wins, so what is known is read before the position is.
    const int known_to = known_to_;
    if (known_to > 0 && is_in(Won)) {
        int length = 0;
        for (int digit = 0; digit < digits_; ++digit) length |= is_in(FirstDigit + digit) << digit;
        return Bounds::mate(length) & Bounds::refuted(length - 1);
    }
    if (known_to < moves && !is_finished_ && ++unanswered_ % probes_per_step == 0)
        grow(probes_per_step * placements_per_probe(men_));
    return Bounds::refuted(known_to);
}

void Endgames::grow(std::size_t placements) {
    const std::unique_lock lock(growing_, std::try_to_lock);
    for (; lock && placements > 0 && !is_finished_; --placements) {
        update(current_->second, next_index_);
        if (++next_index_ == current_->second.placements()) take_next_material();
    }
}

// Skips each table in which nothing can have changed.
void Endgames::take_next_material() {
    const auto is_fresh = [&](const Material* each) { return each->last_change >= pass_ - 1; };
    next_index_ = 0;
    do {
        if (++current_ == materials_.end()) end_pass();
    } while (!is_finished_ && !is_fresh(&current_->second) &&
             std::ranges::none_of(current_->second.successors, is_fresh));
}

void Endgames::end_pass() {
    if (pass_ > 0 && pass_ % 2 == 0) {
        const bool has_grown = std::ranges::any_of(
            materials_, [&](const auto& each) { return each.second.last_change == pass_; });
        known_to_ = has_grown ? pass_ / 2 : never;
        is_finished_ = known_to_ >= longest_;
    }
    ++pass_;
    current_ = materials_.begin();
}

void Endgames::update(Material& material, std::size_t index) const {
    const Colour side = pass_ % 2 == 0 ? play.winner : !play.winner;
    Bitboard& open = material.sets(side == play.winner ? OpenForWinner : OpenForLoser)[index];
    if (pass_ > 1 && !open) return;
    const Slice slice(material, index, play.winner);
    if (pass_ <= 1) open = slice.legal(side);
    if (pass_ == 0 || !open) return;

    Bitboard decided;
    if (side == play.winner) {
        decided = slice.moves_into(Lost, side, open);
    } else if (pass_ == 1) {
        const Bitboard stuck = open & ~slice.moves_into(OpenForWinner, side, open);
        open &= ~stuck;
        decided = stuck & (play.aim == Aim::Mate ? slice.attacked() : ~slice.attacked());
    } else if (play.is_helped) {
        decided = slice.moves_into(Won, side, open);
    } else {
        decided = open & ~slice.moves_into(OpenForWinner, side, open);
    }
    if (!decided) return;
    open &= ~decided;
    material.last_change = pass_;
    if (side == play.winner)
        record_wins(material, index, decided);
    else
        material.sets(Lost)[index] |= decided;
}

// The length comes first, since a probe reads it as soon as it sees the win.
void Endgames::record_wins(Material& material, std::size_t index, Bitboard squares) const {
    const auto add_to = [&](int set) {
        Bitboard& stored = material.sets(set)[index];
        std::atomic_ref(stored).store(stored | squares, std::memory_order_release);
    };
    for (int digit = 0; digit < digits_; ++digit)
        if (pass_ / 2 >> digit & 1) add_to(FirstDigit + digit);
    add_to(Won);
}

}  // namespace satranj
