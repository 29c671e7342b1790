"""Walks the author's line to the first place where it breaks."""

from collections.abc import Sequence

from satranj.models.game import Game, P
from satranj.models.play import LineCheck

Lines = Sequence[tuple[str, ...]]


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


def check_help_line(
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
