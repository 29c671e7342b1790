"""Legal moves, and the number of sequences of them (perft)."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import chess

from satranj.certificates.claim import Ask, Claim
from satranj.families.back_end import back_end
from satranj.families.chess import arguments
from satranj.families.chess.position import Line, PositionFamily, Sequences, board_after
from satranj.families.family import Solutions
from satranj.families.tally import Fields, Listener, Tally, witnessed
from satranj.formats.fen import read_fen
from satranj.models.answer import Answer, PieceMoves
from satranj.models.errors import CheckError
from satranj.models.findings import Finding, LegalMove, MoveSequence
from satranj.models.position import Moves, side_name
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stored import Versions
from satranj.models.view import View
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome
from satranj.render.notation import USUAL, Notation
from satranj.render.text import count_lines, counted
from satranj.search.chess.sequences import perft
from satranj.verify.chess import Poll, legal_move

if TYPE_CHECKING:
    from satranj.families.chess.formulas import MovesFormula


class MovesFamily(PositionFamily[Moves]):
    problem_type = Moves
    summary = "list and count the legal moves"

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        option, summary = command.add_argument, "count the sequences of D plies (perft)"
        option("position", metavar="POSITION", help=arguments.POSITION_HELP)
        option("--depth", metavar="D", type=int, default=1, help=summary)
        arguments.add_language(option)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Moves]:
        return [Moves(read_fen(given.position, given.language, False), given.depth)]

    def automatic_engine(self, goal: Goal) -> Engine:
        return "sat" if self.problem.depth <= 2 else "search"

    def always_cross_checks(self, request: Request) -> bool:
        # Beside the encoder, python-chess's list of moves costs nothing.
        return request.has_formulas

    def findings(self, request: Request, resources: Resources) -> Iterator[LegalMove]:
        fen, depth = self.problem.fen, self.problem.depth
        if resources.scheduler and (resources.is_long_run or depth > 2):
            work = _Perft(request, resources.for_a_part(), fen, depth)
            return _by_first_move(resources.scheduler.run(work))
        if not request.has_formulas:
            return perft(self.problem, resources)
        from satranj.encoders.sequences import sequences_by_move

        found = sequences_by_move(fen, depth, back_end(request, resources))
        return (LegalMove(*each) for each in found)

    def check(self, finding: Finding, poll: Poll) -> None:
        if isinstance(finding, LegalMove):
            legal_move(self.problem.start(), finding.move)
        elif isinstance(finding, MoveSequence):
            board = self.problem.start()
            for move in finding.moves:
                board.push(legal_move(board, move))

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return _MovesTally(self.problem, request)

    def whole_formula(self) -> "MovesFormula":
        from satranj.encoders.sequences import encode
        from satranj.families.chess.formulas import of_a_line

        return of_a_line(*encode(self.problem.fen, self.problem.depth, None), "sequence of moves")

    def decoded(self, names: list[str]) -> Finding:
        from satranj.formats.chess_model import line_named

        return MoveSequence(line_named(self.problem.start(), self.problem.depth, names))

    def checked_fields(self) -> Sequence[str]:
        return ("count", "moves", "by_move") if self.problem.depth > 1 else ("count", "moves")

    def _by_move(self, answer: Answer) -> dict[str, int]:
        moves = answer.moves or ()
        return dict(answer.by_move or {}) if self.problem.depth > 1 else dict.fromkeys(moves, 1)

    def check_witnesses(self, answer: Answer) -> int:
        moves, by_move, board = answer.moves or (), self._by_move(answer), self.problem.start()
        for move in moves:
            legal_move(board, move)
        if sorted(by_move) != sorted(moves) or answer.count not in (None, sum(by_move.values())):
            raise CheckError("its count does not match its moves")
        return len(moves)

    def witnessed_claim(self, answer: Answer) -> str:
        return f"{counted(len(answer.moves or ()), 'legal move')}; no other is ruled out"

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        # No sequence would miss a first move after which the game ends.
        if found != self.problem.start().legal_moves.count():
            raise CheckError("it does not list every first move")
        super().require_whole_claim(answer, answer.count or 0)

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        from satranj.families.chess.claims import LINE_ENCODINGS, NoOtherMoves

        encode = partial(LINE_ENCODINGS.at(versions), self.problem.fen, self.problem.depth, None)
        yield NoOtherMoves("no-other", self.problem.fen, encode, self._by_move(answer))

    def adviser(self, resources: Resources) -> Ask:
        return lambda _: {"sequences": list(_sequences(self.problem.start(), self.problem.depth))}

    def certified_claim(self, answer: Answer) -> str:
        return f"exactly {counted(answer.count or 0, self._unit())}"

    def _unit(self) -> str:
        return "move" if self.problem.depth == 1 else "sequence"

    def statement(self) -> str:
        depth = self.problem.depth
        deep = f", to a depth of {depth} plies" if depth > 1 else ""
        return f"{side_name(self.problem.start().turn)}'s legal moves{deep}"

    def figures(self, answer: Answer) -> list[str]:
        return count_lines(answer, self._unit())

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        """A row for each piece: its count, and its moves."""
        board, width = self.problem.start(), len(f"{answer.count or 0:,}")
        if answer.solutions and answer.goal == "one":
            lines = [notation.line(board, answer.solutions[0], 0), ""]
            return self.heading()._replace(lines=lines, closing=self.closing(answer))

        def written(move: str) -> str:
            san = board.san(chess.Move.from_uci(move))
            return f"{san} ({answer.by_move[move]:,})" if answer.by_move else san

        rows = []
        for square, own in (answer.by_piece or {}).items():
            moves = " ".join(map(written, own.moves))
            rows.append(f"{own.piece.upper()}{square}  {own.count:>{width},}  {moves}".rstrip())
        return self.heading()._replace(lines=[*rows, ""], closing=self.closing(answer))

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        return self.heading()._replace(arrows=answer.moves or (), closing=self.closing(answer))


class _Perft(Sequences):
    def identity(self) -> object:
        return ["perft", super().identity()]

    def run(self, part: Line, seconds: float) -> Outcome:
        rest = MovesFamily(Moves(board_after(self.fen, part).fen(), self.plies - len(part)))
        return Outcome([list(each) for each in rest.findings(self.request, self.resources)])


def _by_first_move(outcomes: Iterable[tuple[Line, Outcome]]) -> Iterator[LegalMove]:
    """A move is reported when the last of its parts is in."""
    sequences: dict[str, int] = {}
    unfinished: dict[str, int] = {}
    for part, outcome in outcomes:
        if not part:
            yield from (LegalMove(*each) for each in outcome.found)
            continue
        move = part[0]
        sequences[move] = sequences.get(move, 0) + sum(count for _, count in outcome.found)
        unfinished[move] = unfinished.get(move, 1) + len(outcome.rest) - 1
        if not unfinished[move]:
            yield LegalMove(move, sequences[move])


def _sequences(board: chess.Board, depth: int, played: str = "") -> Iterator[str]:
    if depth == 0:
        yield played.strip()
        return
    for move in list(board.legal_moves):
        board.push(move)
        yield from _sequences(board, depth - 1, f"{played} {move.uci()}")
        board.pop()


class _MovesTally(Tally):
    def __init__(self, problem: Moves, request: Request) -> None:
        super().__init__(problem, request)
        self._board, self._depth = problem.start(), problem.depth
        self._sequences: dict[str, int] = {}
        self._lines: list[tuple[str, ...]] = []

    def add(self, finding: Finding) -> None:
        if isinstance(finding, LegalMove):
            self._sequences[finding.move] = finding.sequences
            self._count += finding.sequences
        elif isinstance(finding, MoveSequence):
            self._sequences[finding.moves[0]] = self._sequences.get(finding.moves[0], 0) + 1
            self._lines.append(finding.moves)
            self._count += 1
        else:
            super().add(finding)

    def _fields(self) -> Fields:
        by_move, by_piece = dict(sorted(self._sequences.items())), {}
        for square in chess.SquareSet(self._board.occupied_co[self._board.turn]):
            name = chess.square_name(square)
            moves = tuple(move for move in by_move if move.startswith(name))
            count = sum(by_move[move] for move in moves)
            by_piece[name] = PieceMoves(str(self._board.piece_at(square)), count, moves)
        fields = super()._fields() | witnessed(by_move)
        if self._lines:
            fields["solutions"] = tuple(sorted(self._lines))
        if fields["status"] == "impossible" and not (self._variant and self._variant.constraints):
            fields["reason"] = self._why_none()
        deep = by_move if self._depth > 1 else None
        return fields | {"moves": tuple(by_move), "by_move": deep, "by_piece": by_piece}

    def _why_none(self) -> str:
        if any(self._board.legal_moves):
            return f"every game ends before ply {self._depth}"
        return "checkmate" if self._board.is_check() else "stalemate"


FAMILY = MovesFamily
