"""Counts what a cover by queens wastes on the border of its frame.

The method is Jason Davies's (github.com/jasondavies/queen-domination). The frame is the box of the
outermost empty ranks and files. A square whose rank and file are both empty needs a diagonal, and a
diagonal meets the frame's border only at its two ends. Few queens have few ends to spare, so once
the frame is assumed, nearly every occupied diagonal must end on squares that need it.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain, product

from satranj.encoders.boards import ANTIDIAGONAL, DIAGONAL, FILE, RANK, Direction
from satranj.encoders.placement.pieces import Pieces
from satranj.logic.formula import FALSE, TRUE, Literal
from satranj.models.board import Board, Square

_DIAGONALS = DIAGONAL, ANTIDIAGONAL


def spare_ends(board: Board, queens: int) -> int:
    """The ends of two diagonals a queen, less the fewest needy squares on a frame's border."""
    return 8 * queens - 2 * (board.files + board.ranks) + 4


class _Side:
    """One side of the frame. `square(margin, place)` lies so far in from the edge, and along it."""

    def __init__(
        self,
        frame: "Frame",
        parallel: Direction,
        crossing: Direction,
        square: Callable[[int, int], Square],
    ) -> None:
        gates, occupied = frame.pieces.gates, frame.occupied
        places = range(len(frame.pieces.lines[crossing]))
        self.margin: list[Literal] = []
        """Item j is true when the first empty line has j occupied ones outside it."""
        self.lines = [occupied(parallel, square(margin, 0)) for margin in range(frame.queens + 1)]
        """Those parallel to it, from the edge inward. Each is true when it is occupied."""
        all_outside = TRUE
        for line in self.lines:
            self.margin.append(gates.both(all_outside, -line))
            all_outside = gates.both(all_outside, line)
        gates.formula.clause([-all_outside])
        self.needy = [-occupied(crossing, square(0, place)) for place in places]
        self.covered = {
            way: [
                gates.any_of(
                    gates.both(is_here, occupied(way, square(margin, place)))
                    for margin, is_here in enumerate(self.margin)
                )
                for place in places
            ]
            for way in _DIAGONALS
        }
        """By direction and place: the diagonal through the side's square there is occupied."""
        self.covered_twice = [
            gates.all_of(each) for each in zip(self.needy, *self.covered.values(), strict=True)
        ]
        meetings = defaultdict(list)
        for (margin, is_here), place, way in product(enumerate(self.margin), places, _DIAGONALS):
            meets = gates.both(is_here, self.needy[place])
            meetings[occupied(way, square(margin, place))].append(meets)
        self._needs = {diagonal: gates.any_of(each) for diagonal, each in meetings.items()}

    def needs(self, diagonal: Literal) -> Literal:
        """The diagonal, occupied or not, meets this side on a square that needs one."""
        return self._needs.get(diagonal, FALSE)

    def at(self, margin: int) -> Literal:
        return self.margin[margin] if margin < len(self.margin) else FALSE

    def case(self, margin: int) -> list[Literal]:
        return [*self.lines[:margin], -self.lines[margin]]


class Frame:
    """For at most `queens` on a whole rectangle, of whose ranks and files two must stay empty."""

    def __init__(self, pieces: Pieces, queens: int) -> None:
        self.pieces, self.queens = pieces, queens
        self._gates, self._formula = pieces.gates, pieces.formula
        self._occupied = {
            (way, square): variable
            for way, lines in pieces.lines.items()
            for line, variable in lines.items()
            for square in line
        }
        files, ranks = self._files, self._ranks = pieces.graph.board.files, pieces.graph.board.ranks
        self._formula.rule("frame")
        self._left = _Side(self, FILE, RANK, lambda margin, rank: (margin, rank))
        self._right = _Side(self, FILE, RANK, lambda margin, rank: (files - 1 - margin, rank))
        self._bottom = _Side(self, RANK, FILE, lambda margin, file: (file, margin))
        self._top = _Side(self, RANK, FILE, lambda margin, file: (file, ranks - 1 - margin))
        self._formula.rule("deficits")
        self.deficit = {way: self._deficit(way) for way in pieces.lines}
        """By direction. Item j is true when the occupied lines are over j fewer than `queens`."""

    def occupied(self, way: Direction, square: Square) -> Literal:
        return self._occupied[way, square]

    def _deficit(self, way: Direction) -> list[Literal]:
        lines = self.pieces.lines[way]
        at_least = self._gates.count(lines.values(), self.queens + 1)
        self._formula.clause([-at_least[self.queens + 1]])
        for line in lines:
            self._formula.clause((-at_least[self.queens], -self.pieces.several_on(line)))
        return [-at_least[count] for count in range(self.queens, 0, -1)]

    def limit_waste(self) -> None:
        self._formula.rule("waste on the border")
        self._limit_waste_on_the_border()
        self._formula.rule("waste on two sides")
        width = self._spans(self._left, self._right, self._files)
        height = self._spans(self._bottom, self._top, self._ranks)
        self._limit_waste_on(self._left, self._right, RANK, self._is_at_least(width, height))
        self._limit_waste_on(self._bottom, self._top, FILE, self._is_at_least(height, width))

    def _limit_waste_on_the_border(self) -> None:
        """An end is wasted if no square needs it. A deficit loses two, or makes two more needed."""
        gates, spare = self._gates, spare_ends(self.pieces.graph.board, self.queens)
        left, right, bottom, top = self._left, self._right, self._bottom, self._top
        waste = [each for deficit in self.deficit.values() for each in deficit[: spare + 1] * 2]
        ends = {
            DIAGONAL: ((left, bottom), (right, top)),
            ANTIDIAGONAL: ((left, top), (right, bottom)),
        }
        for way in _DIAGONALS:
            for diagonal, (one, other) in product(self.pieces.lines[way].values(), ends[way]):
                waste.append(gates.all_of((diagonal, -one.needs(diagonal), -other.needs(diagonal))))
        waste += left.covered_twice + right.covered_twice
        for side, file in product((bottom, top), range(self._files)):
            is_corner = gates.either(left.at(file), right.at(self._files - 1 - file))
            waste.append(gates.both(side.covered_twice[file], -is_corner))
        # A diagonal that only touches a corner has both its ends there.
        for way, across in zip(_DIAGONALS, reversed(_DIAGONALS), strict=True):
            for upright, level in ends[across]:
                covered = upright.covered[way] if level is bottom else upright.covered[way][::-1]
                waste.append(gates.any_of(map(gates.both, level.margin, covered)))
        self._at_most(spare, waste, TRUE)

    def _limit_waste_on(self, one: _Side, other: _Side, crossing: Direction, when: Literal) -> None:
        """If they are far enough apart, only a diagonal from corner to corner meets both sides."""
        gates = self._gates
        spare = 4 * self.queens - 2 * len(self.pieces.lines[crossing]) + 2
        waste = self.deficit[crossing][: spare + 1] * 2 + one.covered_twice + other.covered_twice
        for way in _DIAGONALS:
            diagonals = self.pieces.lines[way].values()
            waste += self.deficit[way][: spare + 1]
            waste += (
                gates.all_of((each, -one.needs(each), -other.needs(each))) for each in diagonals
            )
            meets_both = (
                gates.all_of((each, one.needs(each), other.needs(each))) for each in diagonals
            )
            waste.append(-gates.any_of(meets_both))
        self._at_most(spare, waste, when)

    def _at_most(self, most: int, literals: Sequence[Literal], when: Literal) -> None:
        too_many = self._gates.count(literals, most + 1)[-1] if most >= 0 else TRUE
        self._formula.clause((-when, -too_many))

    def _spans(self, one: _Side, other: _Side, lines: int) -> dict[int, Literal]:
        """True for the number of lines from one side to the other."""
        ways = defaultdict(list)
        for low, high in self._margins():
            ways[lines - low - high].append(self._gates.both(one.margin[low], other.margin[high]))
        return {span: self._gates.any_of(each) for span, each in ways.items()}

    def _is_at_least(self, one: dict[int, Literal], other: dict[int, Literal]) -> Literal:
        gates = self._gates
        return gates.any_of(
            gates.both(one[span], gates.any_of(other[less] for less in other if less <= span))
            for span in one
        )

    def _margins(self) -> list[tuple[int, int]]:
        """Of two opposite sides, the narrowest first. Each line outside the frame has a queen."""
        pairs = product(range(self.queens + 1), repeat=2)
        return sorted(((low, high) for low, high in pairs if low + high <= self.queens), key=sum)

    def split_into_cases(self) -> None:
        """One for each frame. Any earlier cases serve within the few frames that are hard."""
        formula, sides = self._formula, (self._left, self._right, self._bottom, self._top)
        formula.subcases = formula.cases
        formula.batches = [[-line for line in side.lines] for side in sides]
        formula.cases = [
            list(chain.from_iterable(map(_Side.case, sides, (*beside, *below_and_above))))
            for beside, below_and_above in product(self._margins(), repeat=2)
        ]
