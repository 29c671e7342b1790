"""What the families of chess positions have in common."""

from collections.abc import Sequence
from typing import TypeVar

import chess

from satranj.families.family import Family
from satranj.models.answer import Answer
from satranj.models.branches import branches_of
from satranj.models.position import PositionProblem
from satranj.models.request import Request
from satranj.models.stipulation import Aim
from satranj.models.view import MoveTree, View
from satranj.parallel.resources import Resources
from satranj.parallel.work import Work
from satranj.render.notation import USUAL

PP = TypeVar("PP", bound=PositionProblem)
Line = list[str]

_MOST_KEYS = 6


class PositionFamily(Family[PP]):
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


class Sequences(Work):
    """Sequences of so many plies, in parts. A part is the moves that its sequences begin with."""

    patience = 2.0

    def __init__(self, request: Request, resources: Resources, fen: str, plies: int) -> None:
        self.request, self.resources, self.fen, self.plies = request, resources, fen, plies
        self.root: Line = []

    def identity(self) -> object:
        return [self.request.engine, self.request.solver, self.fen, self.plies]

    def split(self, part: Line) -> Sequence[Line]:
        if self.plies - len(part) <= 1:
            return []
        return [[*part, move.uci()] for move in self.after(part).legal_moves]

    def after(self, line: Line) -> chess.Board:
        board = chess.Board(self.fen)
        for move in line:
            board.push_uci(move)
        return board
