"""Ranks the moves of a position as a chess engine would, by mates for either side."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import chess

from satranj.models.errors import CheckError, UndecidedError
from satranj.models.findings import Key
from satranj.models.mate import Mate, Question, Restrictions
from satranj.models.play import Strategy
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.chess.queries import Oracle, OutOfNodesError, Proof, Query
from satranj.verify.chess import check_key

# Mates this short are settled first, so that no long search can hide them.
_QUICK_LOOK = 3
# Of the work, for the opponent's mates, while nothing suggests that the position is lost.
_LEAST_SHARE_OF_LOSSES = 0.05


class Scope(NamedTuple):
    """What to find out, beyond the problem. Unless that says `shortest`, any mate will do."""

    first_moves: Sequence[str]
    """Those to choose from."""
    lines: int
    """How many of the best to report."""
    mated_within: int
    """The most moves that the opponent has to mate."""
    most_nodes: int


class Line(NamedTuple):
    """Play from the position to a mate, which the losing side cannot put off any longer."""

    moves: tuple[str, ...]

    @property
    def score(self) -> int:
        """The winner's moves, negative if the side to move is mated."""
        plies = len(self.moves)
        return (plies + 1) // 2 if plies % 2 else -plies // 2


@dataclass
class _Mates:
    """What is known of one side's mates, in the play that begins with one first move."""

    fen: str
    """With that side to move."""
    none_within: int = 0
    proof: Proof | None = None

    @property
    def length(self) -> int:
        """Of the shortest found, or 0."""
        return (len(self.proof.line) + 1) // 2 if self.proof else 0

    @property
    def is_shortest(self) -> bool:
        return self.none_within + 1 >= self.length


class Analysis:
    def __init__(self, problem: Mate, scope: Scope, resources: Resources) -> None:
        self._problem, self._scope, self._poll = problem, scope, resources.poll
        self._oracle = _oracle(problem.question, resources, scope.most_nodes)
        board = problem.start()
        self._has_every_move = len(scope.first_moves) == board.legal_moves.count()
        self._wins = {move: _Mates(problem.fen) for move in scope.first_moves}
        self._losses = {move: _Mates(_fen_after(board, move)) for move in scope.first_moves}

    def run(self) -> Iterator[None]:
        """Yields whenever it has learnt something. Raises UndecidedError at the limit of nodes."""
        try:
            for horizon in (_QUICK_LOOK, self._problem.n):
                while queries := self._queries(horizon):
                    query, proof = self._oracle.first_settled(list(queries))
                    self._record(query, proof, queries[query])
                    yield
        except OutOfNodesError:
            raise UndecidedError("the limit of nodes was reached") from None
        for _, mates in self._best():
            if mates.proof and mates.is_shortest and mates.length > _QUICK_LOOK + 1:
                self._keep(mates, mates.proof._replace(line=self._oracle.best_play(mates.proof)))
        yield

    def nodes(self) -> int:
        return self._oracle.nodes()

    def lines(self) -> list[Line]:
        """Best first, each with a different first move."""
        return [
            Line((*mates.proof.line,) if mates is self._wins[move] else (move, *mates.proof.line))
            for move, mates in self._best()
            if mates.proof
        ]

    def best_move(self) -> str | None:
        """Without a line, one that has not been shown to lose."""
        return next(iter([move for move, _ in self._best()] or self._undecided()), None)

    def _best(self) -> list[tuple[str, _Mates]]:
        """A move that loses has no rank while another may yet hold."""
        wins = [(move, mates) for move, mates in self._wins.items() if mates.proof]
        wins.sort(key=lambda win: win[1].length)
        losses = [(move, mates) for move, mates in self._losses.items() if mates.proof]
        losses.sort(key=lambda loss: (-loss[1].length, not loss[1].is_shortest))
        return (wins if self._undecided() else wins + losses)[: self._scope.lines]

    def _undecided(self) -> list[str]:
        return [
            move for move in self._wins if not (self._wins[move].proof or self._losses[move].proof)
        ]

    def _queries(self, horizon: int) -> dict[Query, str | None]:
        """What is yet to be asked, with the first move that each is about."""
        wins = self._queries_of_wins(min(horizon, self._problem.n))
        losses = self._queries_of_losses(min(horizon, self._scope.mated_within))
        # Searches begin in this order, and a lost move is often one of many.
        has_loss = any(mates.proof for mates in self._losses.values())
        return losses | wins if has_loss else wins | losses

    def _queries_of_wins(self, horizon: int) -> dict[Query, str | None]:
        problem, wanted = self._problem, self._scope.lines
        found = sorted(mates.length for mates in self._wins.values() if mates.proof)
        if found and wanted == 1 and not problem.shortest and horizon > _QUICK_LOOK:
            return {}
        open_moves = {move: win for move, win in self._wins.items() if not self._losses[move].proof}
        queries: dict[Query, str | None] = {}
        if self._has_every_move:
            # One search of all moves finds the best far sooner than a search for each.
            within = min(horizon, found[0] - 1) if found else horizon
            if any(mates.none_within < within for mates in open_moves.values()):
                ladder = tuple(problem.ladder) if horizon == problem.n else self._loosest()
                queries[Query(problem.fen, None, within, ladder, 1)] = None
            if wanted == 1 or not found:
                return queries
        if len(found) >= wanted:
            horizon = min(horizon, found[wanted - 1] - 1)
        # To shorten the known mates gets as much of the work as to look for others.
        known = {
            move: min(horizon, win.length - 1) for move, win in open_moves.items() if win.proof
        }
        others = {move: horizon for move in open_moves if move not in known}
        for group in (known, others):
            asked = [move for move in group if group[move] > self._wins[move].none_within]
            for move in asked:
                query = Query(problem.fen, move, group[move], self._loosest(), 1 / len(asked))
                queries[query] = move
        return queries

    def _queries_of_losses(self, horizon: int) -> dict[Query, str | None]:
        """One move at a time, since one that holds settles the matter."""
        if sum(bool(mates.proof) for mates in self._wins.values()) >= self._scope.lines:
            return {}
        if undecided := self._undecided():
            asked = {undecided[0]: horizon}
        else:
            lost = [(move, mates) for move, mates in self._best() if mates is self._losses[move]]
            asked = {move: min(horizon, mates.length - 1) for move, mates in lost}
        for move, within in asked.items():
            if within > self._losses[move].none_within:
                fen, share = self._losses[move].fen, self._share_of_losses()
                return {Query(fen, None, within, self._loosest(), share): move}
        return {}

    def _share_of_losses(self) -> float:
        """It grows with the moves that lose, unless one mate is all that is wanted."""
        if not self._problem.shortest:
            return _LEAST_SHARE_OF_LOSSES
        lost = sum(bool(mates.proof) for mates in self._losses.values()) / len(self._losses)
        return max(_LEAST_SHARE_OF_LOSSES, lost / 2)

    def _loosest(self) -> tuple[Restrictions]:
        return (self._problem.restrictions,)

    def _record(self, query: Query, proof: Proof | None, move: str | None) -> None:
        side = self._wins if query.fen == self._problem.fen else self._losses
        if proof:
            mates = side[move or proof.line[0]]
            self._check(mates, proof.key)
            self._keep(mates, proof)
            return
        for mates in [side[move]] if move else side.values():
            mates.none_within = max(mates.none_within, query.moves)

    def _keep(self, mates: _Mates, proof: Proof) -> None:
        first, *rest = proof.line
        alone = Strategy(first, None, line=tuple(rest), length=len(rest) // 2 + 1)
        self._check(mates, proof.key._replace(strategy=alone))
        mates.proof = proof

    def _check(self, mates: _Mates, key: Key) -> None:
        try:
            check_key(replace(self._problem, position=mates.fen), key, self._poll)
        except CheckError as error:
            raise CheckError(f"the search engine gave a wrong solution: {error}") from None


def _oracle(question: Question, resources: Resources, most_nodes: int) -> Oracle:
    if has_kernel():
        from satranj.search.chess.kernel import KernelOracle

        return KernelOracle(question, resources, most_nodes)
    from satranj.search.chess.reference import PlainOracle

    return PlainOracle(resources.poll, most_nodes)


def _fen_after(board: chess.Board, move: str) -> str:
    after = board.copy(stack=False)
    after.push_uci(move)
    return after.fen()
