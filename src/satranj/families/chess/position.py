"""What the families of chess positions have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import chess

from satranj.families.family import ExportedFormula, Family
from satranj.models.answer import Answer, Form
from satranj.models.findings import Finding
from satranj.models.position import PositionProblem
from satranj.models.request import Request, Style
from satranj.models.stipulation import Aim
from satranj.models.stored import Versioned
from satranj.models.view import MoveTree, View, branches_of
from satranj.parallel.resources import Resources
from satranj.parallel.work import Work
from satranj.render.notation import USUAL
from satranj.verify.chess import Poll

if TYPE_CHECKING:
    from satranj.families.chess.formulas import MovesFormula

PP = TypeVar("PP", bound=PositionProblem)
Line = list[str]

_MOST_KEYS = 6


class PositionFamily(Family[PP]):
    engines = ("sat", "cpsat", "search")

    @abstractmethod
    def check(self, finding: Finding, poll: Poll) -> None:
        """By the rules alone. Raises CheckError if it is a solution that does not hold."""

    @abstractmethod
    def whole_formula(self) -> "MovesFormula": ...

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        return self.whole_formula().exported

    def encoded(self, style: Style) -> ExportedFormula:
        return self.whole_formula().with_facts()

    def checked(self, found: Iterable[Finding], request: Request, poll: Poll) -> Iterator[Finding]:
        for finding in found:
            self.check(finding, poll)
            yield finding

    def versioned(self) -> Sequence[Versioned[Any]]:
        from satranj.families.chess.claims import ENCODINGS, LINE_ENCODINGS

        return ENCODINGS, LINE_ENCODINGS

    def search_polls(self) -> bool:
        return True

    def heading(self) -> View:
        assumed = self.problem.assumed
        notes = [f"Assumed: {', '.join(assumed)}"] if assumed else []
        return View(self.statement(), fen=self.problem.fen, notes=notes)


def playable(
    view: View, answer: Answer, board: chess.Board, first_ply: int, aim: Aim, stipulation: str
) -> View:
    """The view as a picture of `board`: an arrow for each first move, a caption and the tree."""
    firsts = list(dict.fromkeys(answer.keys or (line[0] for line in answer.solutions or ())))
    mark, verdict = "!" if answer.keys else "", answer.verdict or answer.status
    shown = [USUAL.line(board, [move], first_ply) + mark for move in firsts[:_MOST_KEYS]]
    keys = ", ".join([*shown, "etc."] if firsts[_MOST_KEYS:] else shown)
    return view._replace(
        fen=board.fen(),
        arrows=firsts,
        caption=" \N{MIDDLE DOT} ".join(filter(None, (stipulation, keys, verdict))),
        tree=MoveTree(branches_of(answer), first_ply, aim == "stalemate"),
        verdict=verdict,
    )


@dataclass
class Sequences(Work):
    """Sequences of so many plies, in parts. A part is the moves that its sequences begin with."""

    request: Request
    resources: Resources
    fen: str
    plies: int

    def __post_init__(self) -> None:
        self.root, self.patience = [], 2.0

    def identity(self) -> object:
        return [self.request.engine, self.request.solver, self.fen, self.plies]

    def split(self, part: Line) -> Sequence[Line]:
        if self.plies - len(part) <= 1:
            return []
        return [[*part, move.uci()] for move in board_after(self.fen, part).legal_moves]


def board_after(fen: str, line: Iterable[str]) -> chess.Board:
    board = chess.Board(fen)
    for move in line:
        board.push_uci(move)
    return board
