"""Set play, tries, the keys with their variations, and where the line of an author breaks."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Generic

from satranj.models.composition import Composition
from satranj.models.play import Attack, Game, LineCheck, P, PlayTree, Strategy, Variation

MAX_ATTACKS = 50_000
# Shorter play is repeated, since that reads better than a reference to it.
_TRANSPOSES_FROM = 3
Lines = Sequence[tuple[str, ...]]


class _TooLargeError(Exception):
    pass


def strategy_of(game: Game[P], key: str, moves: int) -> Strategy:
    """One way to win against every defence, for the verifier to replay."""
    return _Strategies(game).attack(game.start, key, moves)


class _Strategies(Generic[P]):
    """Closures that call each other would form a cycle, which keeps the game's table alive."""

    def __init__(self, game: Game[P]) -> None:
        self._game = game
        self._quickest: dict[Hashable, Strategy] = {}

    def attack(self, position: P, move: str, moves: int) -> Strategy:
        game, replies = self._game, {}
        played = game.after(position, move)
        for defence in game.moves(played):
            if not game.is_self_ending(onward := game.after(played, defence)):
                replies[defence] = self._answer(onward, moves - 1)
        return Strategy(move, replies)

    def _answer(self, position: P, moves: int) -> Strategy:
        game = self._game
        if (identity := game.identity(position)) not in self._quickest:
            length = game.length(position, moves)
            move = next(iter(game.winning(position, length)))
            self._quickest[identity] = self.attack(position, move, length)
        return self._quickest[identity]


def play_of(problem: Composition, game: Game[P], keys: Sequence[str]) -> PlayTree:
    """Whole if it fits, and otherwise with as many levels as do."""
    with suppress(_TooLargeError):
        return _Tree(problem, game, problem.n).play(keys)
    play = _Tree(problem, game, 1).play(keys)
    with suppress(_TooLargeError):
        for levels in range(2, problem.n):
            play = _Tree(problem, game, levels).play(keys)
    return play._replace(is_whole=False)


class _Tree(Generic[P]):
    def __init__(self, problem: Composition, game: Game[P], levels: int) -> None:
        self._problem = problem
        self._game = game
        self._levels = levels
        self._attacks = self._duals = 0
        self._shown: set[Hashable] = set()

    def play(self, keys: Sequence[str]) -> PlayTree:
        game, n = self._game, self._problem.n
        solutions = tuple(self._attack(game.start, key, n, 0) for key in sorted(keys))
        duals = self._duals
        others = [move for move in sorted(game.moves(game.start)) if move not in keys]
        return PlayTree(
            self._set_play(), tuple(self._tries(others)), solutions, duals, is_whole=True
        )

    def _set_play(self) -> tuple[Variation, ...]:
        game = self._game
        if not self._problem.shows_tries or game.is_check(game.start):
            return ()
        self._shown.clear()
        return tuple(self._variations(game.after_pass(game.start), self._problem.n - 1, (), 0, 0))

    def _tries(self, moves: list[str]) -> Iterator[Attack]:
        game, problem = self._game, self._problem
        # In a one-mover, every check that leaves one reply would be a try.
        has_tries = problem.shows_tries and (problem.n > 1 or game.ending.is_self)
        for move in moves:
            played = game.after(game.start, move)
            if not game.moves(played):
                if problem.stalemates:
                    yield Attack(move, fails_by="mate" if game.is_check(played) else "stalemate")
            elif has_tries:
                refutations = list(islice(game.refutations(played, problem.n), 2))
                if len(refutations) == 1:
                    self._shown.clear()
                    attempt = self._attack(game.start, move, problem.n, 0)
                    yield attempt._replace(refutation=refutations[0])

    def _attack(self, position: P, move: str, moves: int, level: int) -> Attack:
        """`move` counts among `moves`, and follows `level` attacking moves."""
        game = self._game
        self._attacks += 1
        if self._attacks > MAX_ATTACKS and self._levels > 1:
            raise _TooLargeError
        if moves == 1 and not game.ending.is_self:
            return Attack(move)
        played = game.after(position, move)
        if level >= self._levels:
            return Attack(move, folded=True)
        if moves >= _TRANSPOSES_FROM:
            if (visit := (game.identity(played), moves)) in self._shown:
                return Attack(move, transposes=True)
            self._shown.add(visit)
        threats: tuple[Attack, ...] = ()
        length = 0
        may_threaten = moves > 1 and not game.is_check(played) and bool(game.moves(played))
        if may_threaten:
            passed = game.after_pass(played)
            length = game.length(passed, moves - 1)
            threats = self._continuations(passed, length, moves - 1, level + 1)
        variations = tuple(self._variations(played, moves - 1, threats, length, level))
        # Restrictions may hide a threat.
        is_zugzwang = may_threaten and not threats and not self._problem.restrictions
        return Attack(move, threats, is_zugzwang, variations)

    def _variations(
        self, position: P, moves: int, threats: Sequence[Attack], threat_length: int, level: int
    ) -> Iterator[Variation]:
        """The defences that lose within `moves`."""
        game = self._game
        for defence in sorted(game.moves(position)):
            onward = game.after(position, defence)
            if game.is_self_ending(onward):
                if not threats or self._problem.all_defences:
                    yield Variation(defence, parries=not threats)
                continue
            threatened = [threat.move for threat in threats]
            is_parry = not threats or parries(game, onward, threatened, threat_length)
            if (is_parry or self._problem.all_defences) and (length := game.length(onward, moves)):
                counted = self._duals
                continuations = self._continuations(onward, length, moves, level + 1)
                is_dual = len(continuations) > 1 and self._follows(length, moves)
                self._duals = self._duals + is_dual if is_parry else counted
                yield Variation(defence, continuations, is_dual, is_parry)

    def _continuations(
        self, position: P, length: int, moves: int, level: int
    ) -> tuple[Attack, ...]:
        winning = sorted(self._game.winning(position, length)) if length else []
        if not self._follows(length, moves):
            level = self._levels
        return tuple(self._attack(position, move, length, level) for move in winning)

    def _follows(self, length: int, moves: int) -> bool:
        return length == moves or self._problem.follows_short_lines


def parries(game: Game[P], position: P, threats: Sequence[str], length: int) -> bool:
    """Of the defence that led here. It is enough to stop one threat, unless that loses sooner."""
    if game.length(position, length - 1):
        return False
    legal = game.moves(position)
    return not all(
        threat in legal and game.is_won(game.after(position, threat), length) for threat in threats
    )


def check_forced_line(game: Game[P], line: Sequence[str], n: int, intended: int) -> LineCheck:
    position = game.start
    for ply, move in enumerate(line):
        if ply % 2 == 0:
            found = _check_attack(game, position, move, n - ply // 2, ply, intended)
            if found.fault:
                return found._replace(ply=ply)
        position = game.after(position, move)
    return LineCheck()


def _check_attack(
    game: Game[P], position: P, move: str, moves: int, ply: int, intended: int
) -> LineCheck:
    played = game.after(position, move)
    if not game.is_won(played, moves):
        is_last = moves == 1 and not game.ending.is_self
        refutation = None if is_last else min(game.refutations(played, moves), default=None)
        return LineCheck("refuted", moves=(refutation,)) if refutation else LineCheck("fails")
    own = next(length for length in range(1, moves + 1) if game.is_won(played, length))
    if shorter := game.length(position, own - 1):
        return LineCheck("shorter", moves=(min(game.winning(position, shorter)),))
    # A slower first move is still a cook. Later on, only an equally quick move is a dual.
    rivals = sorted(set(game.winning(position, own if ply else moves)) - {move})
    if len(rivals) >= (1 if ply else intended):
        return LineCheck("second", moves=(rivals[0],))
    return LineCheck()


def check_helped_line(
    line: Sequence[str], solutions: Lines, shorter: Lines, intended: int
) -> LineCheck:
    """Other intended solutions begin with other moves."""

    def shared(other: Sequence[str]) -> int:
        pairs = enumerate(zip(line, other, strict=False))
        return next((ply for ply, (a, b) in pairs if a != b), min(len(line), len(other)))

    reach = max(map(shared, (*solutions, *shorter)), default=0)
    if reach < len(line):
        return LineCheck("fails", reach)
    for fault, others in (("shorter", shorter), ("second", solutions)):
        is_expected = fault == "second" and len(solutions) <= intended
        forks = [(shared(other), other) for other in others if shared(other) < len(line)]
        if forks := [fork for fork in forks if fork[0] or not is_expected]:
            ply, other = min(forks)
            return LineCheck("shorter" if others is shorter else "second", ply, other[ply:])
    return LineCheck()
