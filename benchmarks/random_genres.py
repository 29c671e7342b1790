"""Seeded random series-movers, help-selfmates and reflexmates, solved by satranj and by Popeye.

Few random positions have a solution, so most of those without one are passed over.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess

import popeye
from front_end import printed
from measure import COMMAND
from satranj import Composition
from satranj.models.stipulation import read_stipulation
from satranj.parallel.resources import Resources
from satranj.run.options import Options
from satranj.run.solving import solve

STIPULATIONS = (
    "ser-#4",
    "ser-=3",
    "ser-h#4",
    "ser-h=4",
    "ser-s#3",
    "hs#2",
    "hs=2",
    "r#2",
    "semi-r#2",
)
_MOST_SOLUTIONS = 60
_RARELY_SOLVED = ("ser-s#3", "hs#2")


def random_board(chance: random.Random, stipulation: str) -> chess.Board:
    """Rich in castling, en passant and promotion."""
    board = chess.Board(None)
    board.turn = read_stipulation(stipulation).white_begins
    men = [
        *chance.choices("QRRBNPPP", k=chance.randint(1, 3)),
        *chance.choices("qrrbnppp", k=chance.randint(0, 4)),
    ]
    if "s" in stipulation.replace("ser", "") or "r#" in stipulation:
        men = [*chance.choices("QRBNP", k=chance.randint(1, 2)), *chance.choices("qqrrbnp", k=3)]
    for symbol in men:
        board.set_piece_at(chance.randrange(64), chess.Piece.from_symbol(symbol))
    for king, rook, rank in ("KR1", "kr8"):
        castles = chance.random() < 0.15
        square = f"e{rank}" if castles else chance.choice("aabcghh") + chance.choice("1124578")
        board.set_piece_at(chess.parse_square(square), chess.Piece.from_symbol(king))
        if castles:
            board.set_piece_at(
                chess.parse_square(chance.choice("ah") + rank), chess.Piece.from_symbol(rook)
            )
    board.castling_rights = chess.BB_CORNERS
    board.castling_rights = board.clean_castling_rights()
    if chance.random() < 0.2:
        file, rank = chance.randrange(7), 4 if board.turn else 3
        board.set_piece_at(chess.square(file, rank), chess.Piece(chess.PAWN, board.turn))
        board.set_piece_at(chess.square(file + 1, rank), chess.Piece(chess.PAWN, not board.turn))
        board.ep_square = chess.square(file + 1, 5 if board.turn else 2)
    return board


def problems(seed: int, stipulation: str, wanted: int) -> Iterator[tuple[str, bool]]:
    chance = random.Random(f"{seed} {stipulation}")
    kept = 0.004 if stipulation in _RARELY_SOLVED else 0.1
    while wanted:
        if not (board := random_board(chance, stipulation)).is_valid():
            continue
        # It stops early at a flood of solutions, which would only slow both programs down.
        asked = Options(wants_play=False, most_solutions=_MOST_SOLUTIONS)
        answer = solve(Composition(board.fen(), stipulation), asked, Resources())
        found = answer.status == "solved"
        if answer.complete and (found or chance.random() < kept):
            wanted -= 1
            yield popeye.entry(board.fen(en_passant="fen"), stipulation), found


def moves_in(lines: list[str]) -> list[str]:
    """Popeye marks with ?!? the mate that White is bound to give, which is no solution."""
    return sorted(line for line in lines if line and not line.endswith("?!?"))


def length_by_length(program: Path, entry: str, stipulation: str) -> list[str]:
    """After a short solution Popeye leaves out some longer ones, unless it is asked with exact-."""
    kind, moves = stipulation[:-1], int(stipulation[-1])
    exact = [entry.replace(stipulation, f"exact-{kind}{each + 1}") for each in range(moves)]
    return [line for lines in printed(program, exact) for line in lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--popeye", type=Path, required=True, help="the Popeye executable")
    parser.add_argument("--each", type=int, default=112, help="problems of each genre")
    parser.add_argument("--seed", type=int, default=0)
    given, total = parser.parse_args(), Counter[str]()
    for stipulation in STIPULATIONS:
        entries, solvable = zip(*problems(given.seed, stipulation, given.each), strict=True)
        programs = COMMAND.with_name("satranj-popeye"), given.popeye
        outputs = zip(entries, *(printed(each, list(entries)) for each in programs), strict=True)
        again = {entry: ours for entry, ours, its in outputs if moves_in(ours) != moves_in(its)}
        wrong = [
            entry
            for entry, ours in again.items()
            if moves_in(ours) != moves_in(length_by_length(given.popeye, entry, stipulation))
        ]
        figures = {"problems": len(entries), "solvable": sum(solvable)}
        figures |= {"asked again": len(again), "different": len(wrong)}
        print(stipulation, figures, *wrong[:2], flush=True)
        total.update(figures)
    print("in all", dict(total))


if __name__ == "__main__":
    main()
