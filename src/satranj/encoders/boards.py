"""What the encoders of board problems share: lines, leaps, and the encoding that they return."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import gcd

from satranj.logic.formula import Formula, Literal, Model
from satranj.models.board import Board, Leap, Square, Squares, Symmetry

Direction = tuple[int, int]

RANK, FILE, DIAGONAL, ANTIDIAGONAL = (1, 0), (0, 1), (1, 1), (1, -1)


@dataclass(frozen=True)
class BoardEncoding:
    formula: Formula
    shown: Sequence[Literal]
    """The variables that tell solutions apart."""
    decode: Callable[[Model], list[list[Square]]]
    """The solutions that a model stands for: several, where symmetry is broken."""
    chosen_by: Callable[[Squares], list[Literal]]
    """Those of `shown` that a solution makes true."""
    obstacle: str | None = None
    """A counting argument that has already put the empty clause into the formula."""


def placement_encoding(
    formula: Formula, on: Mapping[Square, Literal], broken: Sequence[Symmetry]
) -> BoardEncoding:
    def decode(model: Model) -> list[list[Square]]:
        chosen = model.chosen(on)
        return [[symmetry(square) for square in chosen] for symmetry in broken] or [chosen]

    return BoardEncoding(
        formula, list(on.values()), decode, lambda pieces: [on[at] for at in pieces]
    )


def lines(board: Board, direction: Direction) -> list[Squares]:
    across, up = direction
    squares = set(board.squares)
    found = []
    for file, rank in board.squares:
        if (file - across, rank - up) not in squares:
            line = [(file, rank)]
            while (onward := (line[-1][0] + across, line[-1][1] + up)) in squares:
                line.append(onward)
            found.append(tuple(line))
    return found


def leaps(board: Board, leap: Leap) -> Iterator[tuple[Square, Square]]:
    """Each pair of squares that are a leap apart, once."""
    short, long = leap
    either_way = ((short, long), (short, -long), (long, short), (long, -short))
    forward = dict.fromkeys(step for step in either_way if step > (0, 0))
    squares = set(board.squares)
    for file, rank in board.squares:
        for across, up in forward:
            if (file + across, rank + up) in squares:
                yield (file, rank), (file + across, rank + up)


def sides(squares: Squares, leap: Leap) -> list[int]:
    """0 or 1 for each square, so that every leap changes it. For a knight, the square's colour."""
    unit = gcd(*leap)
    if sum(leap) // unit % 2:
        return [(file // unit + rank // unit) % 2 for file, rank in squares]
    return [file // unit % 2 for file, _ in squares]
