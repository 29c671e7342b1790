// Positions, move generators and the table, for Python.
#include <stdexcept>

#include "bindings.hpp"
#include "chess/aim.hpp"
#include "chess/mate_in_one.hpp"
#include "chess/perft.hpp"
#include "chess/table.hpp"
#include "endgames/endgames.hpp"
#include "forced/game.hpp"
#include "poll.hpp"

namespace satranj::bindings {
namespace {

std::uint64_t polled_perft(const std::string& fen, int depth, nb::callable callable) {
    const Position position = Position::from_fen(fen);
    return run_polled(callable, [&](Poll poll) { return perft(position, depth, poll); });
}

void make_endgames(Endgames* place, const Position& start, bool white_wins, Aim aim, bool is_helped,
                   int moves, std::size_t most_bytes) {
    new (place) Endgames(start, {white_wins ? White : Black, aim, is_helped}, moves, most_bytes);
}

std::pair<int, int> probe(Endgames& endgames, const Position& position, int moves) {
    if (position.turn != endgames.play.winner) throw std::invalid_argument("the loser is to move");
    const Bounds bounds = endgames.probe(position, moves);
    return {bounds.refuted_to, bounds.mate_in};
}

}  // namespace

Move parse_move(const Position& position, const MaybeUci& uci) {
    if (!uci) return no_move;
    for (const Move move : legal_moves(position))
        if (move.uci() == *uci) return move;
    throw std::invalid_argument("illegal move: " + *uci);
}

MaybeUci write_move(Move move) { return move ? MaybeUci(move.uci()) : std::nullopt; }

std::vector<std::string> write_moves(const MoveList& moves) {
    std::vector<std::string> written;
    for (const Move move : moves) written.push_back(move.uci());
    return written;
}

void bind_chess(nb::module_& module) {
    nb::enum_<Aim>(module, "Aim").value("MATE", Aim::Mate).value("STALEMATE", Aim::Stalemate);
    nb::class_<Endgames>(module, "Endgames")
        .def("__init__", make_endgames, "start"_a, "white_wins"_a, "aim"_a, "is_helped"_a,
             "moves"_a, "most_bytes"_a)
        .def("bytes", &Endgames::bytes)
        .def("men", &Endgames::men)
        .def("probe", probe, "position"_a, "moves"_a);
    nb::class_<Table>(module, "Table")
        .def(nb::init<std::size_t, std::shared_ptr<Endgames>>(), "size"_a,
             "endgames"_a = nb::none());
    nb::class_<Position>(module, "Position")
        .def_static("of", &Position::from_fen)
        .def("moves", [](const Position& position) { return write_moves(legal_moves(position)); })
        .def("most_forcing_first",
             [](const Position& position) { return write_moves(most_forcing_first(position)); })
        .def("after",
             [](const Position& position, const std::string& uci) {
                 return position.after(parse_move(position, uci));
             })
        .def("after_pass", &Position::after_pass)
        .def("is_whites_turn", [](const Position& position) { return position.turn == White; })
        .def("is_check", [](const Position& position) { return position.checkers() != 0; })
        .def("has_ended", has_ended)
        .def("identity", [](const Position& position) {
            const Key key(position, Salt());
            return std::pair(key.bucket, key.check);
        });
    module.def("perft", polled_perft, "fen"_a, "depth"_a, "poll"_a);
    module.def("mate_in_one", [](const std::string& fen) {
        return write_move(mate_in_one(Position::from_fen(fen)));
    });
    module.def("checking_moves", [](const std::string& fen) {
        return write_moves(checking_moves(Position::from_fen(fen)));
    });
}

}  // namespace satranj::bindings
