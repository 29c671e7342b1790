"""What the families that place pieces of one kind have in common."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from math import gcd
from typing import TypeVar

from satranj.certificates.claim import Claim
from satranj.encoders.boards import BoardEncoding
from satranj.families.boards.board import BoardFamily, name_of_the_rest
from satranj.families.boards.claims import NoPlacement
from satranj.families.family import ExportedFormula
from satranj.models.answer import Answer, Form
from satranj.models.board import Square, Squares, parse_square, square_name
from satranj.models.findings import Finding, Solution
from satranj.models.placements import Placement
from satranj.models.request import Request, Style
from satranj.models.stored import Versions
from satranj.models.view import Panel, View
from satranj.parallel.resources import Resources
from satranj.render.text import counted
from satranj.verify.boards import attackers, targets

PL = TypeVar("PL", bound=Placement)

SYMMETRY_IS_BROKEN = (
    "symmetry is broken, so some mirror images of a solution are not models; "
    "to count solutions, export a plain formula"
)

_MOST_NAMED = 12
_PIECE = re.compile(r"\w+ ([a-z]+[0-9]+)")


class PlacementFamily(BoardFamily[PL]):
    """Each of its encoders takes the problem and a Style, and names variables like `queen e4`."""

    @abstractmethod
    def task(self) -> str:
        """The problem in one sentence, less its fixed squares."""

    def statement(self) -> str:
        return self.task() + fixed_squares(self.problem)

    def symmetry_breakings(self) -> Sequence[str]:
        return ["squares"]

    def encoding(self, style: Style, versions: Versions | None) -> BoardEncoding:
        encoding: BoardEncoding = self.encoders.at(versions)(self.problem, style)
        return encoding

    def by_encoding(self, request: Request, resources: Resources) -> Iterator[Finding]:
        new_solver = self.new_solver(request, resources, request.wants_every)
        return self.solutions_of(
            self.encoding(request.style, request.versions), request, new_solver
        )

    def attack_among_placed(self) -> str | None:
        attacked = attackers(self.problem, self.problem.placed)
        for piece in filter(attacked.__contains__, self.problem.placed):
            return f"{square_name(attacked[piece])} attacks {square_name(piece)}"
        return None

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        self.require_small_export()
        encoding = self.encoding(style, None)
        shortcuts = [SYMMETRY_IS_BROKEN] if style.symmetry == "squares" else []
        return ExportedFormula(encoding.formula, encoding.shown, shortcuts=shortcuts)

    def decoded(self, names: list[str]) -> Finding:
        matches = filter(None, map(_PIECE.fullmatch, names))
        return Solution(tuple(parse_square(match[1]) for match in matches))

    def solution_in(self, written: str) -> tuple[str, ...]:
        from satranj.formats.solution import read_solution

        return read_solution(written, self.problem.board).pieces()

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        if answer.goal != "one" or not answer.solutions:
            name, encode = name_of_the_rest(answer), partial(self.encoding, style, versions)
            yield NoPlacement(name, self.problem, encode, self.every_solution(answer))

    def panel(self, names: Sequence[str]) -> Panel:
        problem = self.problem
        return Panel(
            problem.board, names, problem.piece, placed=problem.placed, forbidden=problem.forbidden
        )

    def shaded_panel(self, names: Sequence[str]) -> Panel:
        pieces: Squares = tuple(map(parse_square, names))
        return self.panel(names)._replace(covered={*pieces, *attackers(self.problem, pieces)})

    def with_attacks(self, picture: View) -> View:
        panels = [panel._replace(attacks=self._attack_lines(panel)) for panel in picture.panels]
        return picture._replace(panels=panels)

    def _attack_lines(self, panel: Panel) -> list[tuple[Square, Square]]:
        """From each piece to the furthest square that it attacks, in every direction."""
        furthest = {}
        for piece in map(parse_square, panel.names):
            for target in targets(self.problem, piece):
                across, up = target[0] - piece[0], target[1] - piece[1]
                steps = gcd(across, up)
                furthest[piece, across // steps, up // steps] = piece, target
        return sorted(furthest.values())


def fixed_squares(problem: Placement) -> str:
    """The end of a statement."""
    notes = [
        f"{' '.join(names) if len(names) <= _MOST_NAMED else counted(len(names), 'square')} {how}"
        for how, names in (("placed", problem.place), ("forbidden", problem.forbid))
        if names
    ]
    return f", with {' and '.join(notes)}" if notes else ""
