"""The arguments that the commands for placements and tours share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import Any, Literal

from satranj.formats.board import read_boards
from satranj.models.board import Board
from satranj.models.errors import InputError

BOARD_HELP = (
    "8, 5x6 (files x ranks), a range such as 4..9 or 3x4..3x20, "
    "or a text file with . for a square and # for a hole"
)


def add_placement(command: ArgumentParser) -> None:
    command.add_argument("board", metavar="BOARD", help=BOARD_HELP)
    command.add_argument(
        "--piece",
        "--leaper",
        metavar="P",
        default="queen",
        help="queen (the default), rook, bishop, knight, king, pawn, or a leaper such as 1,3",
    )
    add_holes(command)
    add_fixed_squares(command)
    add_attacks(command)
    add_sizes_options(command)


def add_pieces(command: ArgumentParser, summary: str, required: bool = False) -> None:
    summary += "; n is the side of the board"
    command.add_argument("--pieces", metavar="K", type=_pieces, required=required, help=summary)
    add_memory(command)


def _pieces(text: str) -> int | str:
    try:
        return word if (word := text.strip().lower()) in ("any", "n") else int(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a whole number, any or n") from None


def add_memory(command: ArgumentParser) -> None:
    summary = "for a count by the sweep (default: half of what is free)"
    command.add_argument("--memory", metavar="MB", type=int, help=summary)


def add_sizes_options(command: ArgumentParser) -> None:
    option = command.add_argument
    option("--seed", metavar="N", type=int, help="choose a solution, the same one for the same N")
    option("--csv", action="store_true", help="print the table of a range as CSV")
    option("--bfile", "--b-file", action="store_true", help="print it as a b-file for the OEIS")


def add_holes(command: ArgumentParser, *synonyms: str) -> None:
    _add_squares(command, "squares to remove from the board", "--holes", "--remove", *synonyms)


def add_fixed_squares(command: ArgumentParser) -> None:
    _add_squares(command, "squares that must hold a piece", "--place")
    _add_squares(command, "squares that must stay empty", "--forbid")


def add_attacks(command: ArgumentParser) -> None:
    summary = "with --svg or --html, draw the lines of attack"
    command.add_argument("--attacks", action="store_true", help=summary)


def _add_squares(command: ArgumentParser, summary: str, *flags: str) -> None:
    command.add_argument(
        *flags,
        metavar="SQ,...",
        action="extend",
        type=lambda names: names.replace(",", " ").split(),
        default=[],
        help=summary,
    )


def boards_of(given: Namespace) -> list[Board]:
    boards, holes = read_boards(given.board), given.holes
    return [Board(b.files, b.ranks, [*b.holes, *holes]) for b in boards] if holes else boards


def with_pieces(given: Namespace) -> Iterator[tuple[Board, int | Literal["any"] | None]]:
    for board in boards_of(given):
        if given.pieces == "n" and board.files != board.ranks:
            raise InputError(f"--pieces n needs a square board, and {board} is not one")
        yield board, board.files if given.pieces == "n" else given.pieces


def placement_of(given: Namespace) -> dict[str, Any]:
    return {"piece": given.piece, "place": given.place, "forbid": given.forbid}
