"""The retrograde tables, against searches that use none."""

import random
from dataclasses import asdict

import chess
import pytest

from satranj import Composition, Mate, solve
from satranj.models.mate import UNRESTRICTED
from satranj.parallel.resources import ignore

pytestmark = pytest.mark.usefixtures("native")

NEVER = 255


def placed(chance, men):
    """Close together, with White to move. Opposing pawns often stand ready for en passant."""
    while True:
        board = chess.Board(None)
        file, rank = chance.choice((0, 4)), chance.choice((0, 1, 3, 4))
        near = [chess.square(file + across, rank + up) for across in range(4) for up in range(4)]
        for symbol, square in zip("Kk" + men, chance.sample(near, len(men) + 2), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid():
            return board


def tables(native, board, aim, is_helped, moves, most_bytes=1 << 28):
    start = native.Position.of(board.fen())
    return native.Endgames(start, board.turn, native.Aim[aim], is_helped, moves, most_bytes)


def length_by(endgames, position, moves):
    """0 if it is over `moves`. Each probe lets the tables grow."""
    while True:
        refuted_to, length = endgames.probe(position, moves)
        if length <= moves or refuted_to >= moves:
            assert length in (refuted_to + 1, NEVER)
            return length if length <= moves else 0


def helped_length(native, position, is_white, aim, moves):
    search = native.Help(native.Table(1 << 16), is_white, native.Aim[aim], True, ignore)
    for length in range(1, moves + 1):
        if any(search.solutions(position, move, 2 * length - 1, 1) for move in position.moves()):
            return length
    return 0


@pytest.mark.thorough
@pytest.mark.parametrize("is_helped", [False, True], ids=["forced", "helped"])
@pytest.mark.parametrize(
    ("men", "aim"),
    [
        ("R", "MATE"),
        ("P", "STALEMATE"),
        ("Qr", "MATE"),
        ("BN", "MATE"),
        ("Rn", "STALEMATE"),
        ("Rp", "MATE"),
    ],
)
def test_every_length_is_that_of_a_search(native, men, aim, is_helped):
    chance, moves, lengths = random.Random(men), 3 if is_helped else 5, set()
    flips = chance.random() < 0.5
    boards = [
        board.mirror() if flips else board for board in (placed(chance, men) for _ in range(150))
    ]
    endgames = tables(native, boards[0], aim, is_helped, moves)
    for board in boards:
        position = native.Position.of(board.fen())
        if is_helped:
            expected = helped_length(native, position, board.turn, aim, moves)
        else:
            rules = native.Aim[aim], False, *asdict(UNRESTRICTED).values()
            expected = native.Game(native.Table(1 << 18), position, *rules, ignore).length(
                position, moves
            )
        assert length_by(endgames, position, moves) == expected, board.fen()
        lengths.add(expected)
    assert len(lengths) > 2


def helped_by_python_chess(native, endgames, board, moves, depth=1):
    """The length, from those that the tables give at least `depth` moves later."""
    if depth <= 0 and not board.has_pseudo_legal_en_passant():
        return length_by(endgames, native.Position.of(board.fen()), moves) or NEVER
    shortest = NEVER
    for move in list(board.legal_moves):
        board.push(move)
        shortest = min(shortest, 1 if board.is_checkmate() else NEVER)
        for reply in list(board.legal_moves) if moves > 1 else ():
            board.push(reply)
            rest = helped_by_python_chess(native, endgames, board, moves - 1, depth - 1)
            shortest = min(shortest, 1 + rest)
            board.pop()
        board.pop()
    return shortest


def test_en_passant_inside_a_table(native):
    """Black's pawn can leap beside White's, and a helpmate often needs it to be taken."""
    chance, endgames, lengths = random.Random(0), None, []
    while len(lengths) < 60:
        board = placed(chance, "Pp")
        (white,), (black,) = (board.pieces(chess.PAWN, colour) for colour in chess.COLORS)
        if black - white in (15, 17) and chess.square_rank(white) in (1, 4):
            endgames = endgames or tables(native, board, "MATE", True, 6)
            lengths.append(helped_by_python_chess(native, endgames, board, 6))
            assert helped_by_python_chess(native, endgames, board, 6, 0) == lengths[-1], board.fen()
    assert len(set(lengths)) > 2


def test_a_right_to_castle_or_take_en_passant_is_never_looked_up(native):
    for fen in ("4k3/8/8/8/8/8/8/R3K3 w Q -", "4k3/8/8/3pP3/8/8/8/4K3 w - d6"):
        endgames, position = (
            tables(native, chess.Board(fen), "MATE", False, 1),
            native.Position.of(fen),
        )
        assert {endgames.probe(position, 1) for _ in range(2000)} == {(0, NEVER)}


def test_tables_keep_within_their_memory(native):
    board = chess.Board("8/8/4k3/5n2/8/8/BB6/K7 w - -")
    sizes = [
        tables(native, board, "MATE", False, 60, megabytes << 20) for megabytes in (0, 1, 64, 256)
    ]
    assert [each.men() for each in sizes] == [0, 3, 4, 5]
    assert all(
        each.bytes() <= most << 20 for each, most in zip(sizes, (0, 1, 64, 256), strict=True)
    )


@pytest.mark.parametrize(
    ("fen", "length"),
    [
        # The longest wins of their kinds, as in every published table.
        ("7K/8/8/8/8/8/2k5/1R6 w - -", 16),
        ("8/8/8/8/8/7B/8/Nk5K w - -", 33),
    ],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_the_shortest_mate_of_a_long_ending(fen, length, threads):
    assert solve(Mate(fen, 60, shortest=True), threads=threads).value == length


def test_a_strategy_from_the_tables_passes_the_verifier():
    answer = solve(Mate("8/8/8/4k3/8/8/8/KR6", 20, shortest=True), whole_strategies=True)
    assert (answer.evidence, answer.strategies[0].length) == (("witness-checked",), answer.value)


def test_a_win_from_the_tables_does_not_pass_for_one_within_limits():
    fen = "8/8/8/4k3/8/8/8/KR6"
    assert solve(Mate(fen, 20, checks_only=True)).status == "unknown"
    assert solve(Composition(fen, "#20", flights=1)).keys == ()
