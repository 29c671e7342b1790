#include "position.hpp"

#include <stdexcept>
#include <string_view>

namespace satranj {
namespace {

constexpr std::string_view piece_letters = "PNBRQKpnbrqk";

std::string square_name(Square square) {
    return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

// Takes the first field off `rest`.
std::string_view next_field(std::string_view& rest) {
    const std::string_view field = rest.substr(0, rest.find(' '));
    if (field.empty()) throw std::invalid_argument("the FEN lacks a field");
    rest.remove_prefix(std::min(field.size() + 1, rest.size()));
    return field;
}

}  // namespace

std::string Move::uci() const {
    std::string text = square_name(from) + square_name(to);
    if (becomes != piece) text += piece_letters[6 + becomes];
    return text;
}

Position Position::from_fen(const std::string& fen) {
    std::string_view rest = fen;
    Position position;
    int written = 0;  // squares so far, from a8
    for (const char letter : next_field(rest)) {
        if (const std::size_t index = piece_letters.find(letter); index != piece_letters.npos)
            position.put(index < 6 ? White : Black, static_cast<Piece>(index % 6), written++ ^ 56);
        else if (letter != '/')
            written += letter - '0';
    }
    position.turn = next_field(rest) == "w" ? White : Black;
    for (const char right : next_field(rest)) {
        if (right == 'Q') position.rights |= bit(0);
        if (right == 'K') position.rights |= bit(7);
        if (right == 'q') position.rights |= bit(56);
        if (right == 'k') position.rights |= bit(63);
    }
    if (const std::string_view skipped = next_field(rest); skipped != "-")
        position.rights |= bit(8 * (skipped.at(1) - '1') + skipped.at(0) - 'a');
    return position;
}

}  // namespace satranj
