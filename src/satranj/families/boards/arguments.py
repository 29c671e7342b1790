"""The arguments that the commands for placements and tours share."""

from argparse import ArgumentParser, Namespace
from typing import Any

from satranj.formats.board import read_board
from satranj.models.board import Board

BOARD_HELP = "8, 5x6 (files x ranks), or a text file with . for a square and # for a hole"


def add_placement(command: ArgumentParser, board_help: str = BOARD_HELP) -> None:
    command.add_argument("board", metavar="BOARD", help=board_help)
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


def add_pieces(command: ArgumentParser, summary: str, required: bool = False) -> None:
    command.add_argument("--pieces", metavar="K", type=int, required=required, help=summary)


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


def board_of(given: Namespace) -> Board:
    return with_holes(read_board(given.board), given.holes)


def with_holes(board: Board, holes: list[str]) -> Board:
    return Board(board.files, board.ranks, [*board.holes, *holes]) if holes else board


def placement_of(given: Namespace) -> dict[str, Any]:
    return {"piece": given.piece, "place": given.place, "forbid": given.forbid}
