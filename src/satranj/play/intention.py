"""What only the play shows of an author's solution: refutations, duals and a lack of set play."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from satranj.models.composition import Composition
from satranj.models.play import PASS, Fault, Game, P

Line = tuple[str, ...]


def faults_in_the_play(
    problem: Composition, game: Game[P], keys: Collection[str]
) -> Iterator[Fault]:
    following = defaultdict(set)
    for line in problem.stated_lines:
        for ply, move in enumerate(line):
            following[line[:ply]].add(move)
    for key in sorted(following[()].intersection(game.moves(game.start))):
        played = game.after(game.start, key)
        if key in keys:
            yield from _duals(game, played, (key,), problem.n - 1, following)
        # Under restrictions, a defence is never known to refute.
        elif not problem.restrictions and (
            defence := next(game.refutations(played, problem.n), None)
        ):
            yield Fault("intended key fails", (key,), defence)
    if problem.set_play and not problem.restrictions and not _has_set_play(game, problem.n):
        yield Fault("set play missing")


def _duals(
    game: Game[P], position: P, line: Line, moves: int, following: Mapping[Line, set[str]]
) -> Iterator[Fault]:
    """The attacker has just moved. A second answer to a defence is a dual, unlike a threat."""
    defences = following[line].intersection((PASS, *game.moves(position))) if moves else ()
    for defence in sorted(defences):
        onward = game.after_pass(position) if defence == PASS else game.after(position, defence)
        path = (*line, defence)
        stated = following[path].intersection(game.moves(onward))
        lengths = {move: _length(game, game.after(onward, move), moves) for move in sorted(stated)}
        if defence != PASS and (longest := max(lengths.values(), default=0)):
            others = sorted(set(game.winning(onward, longest)) - stated)
            yield from (Fault("dual", (*path, other)) for other in others)
        for move, length in lengths.items():
            if length:
                yield from _duals(
                    game, game.after(onward, move), (*path, move), length - 1, following
                )


def _length(game: Game[P], played: P, moves: int) -> int:
    return next((length for length in range(1, moves + 1) if game.is_won(played, length)), 0)


def _has_set_play(game: Game[P], moves: int) -> bool:
    if game.is_check(game.start):
        return False
    passed = game.after_pass(game.start)
    after = (game.after(passed, defence) for defence in game.moves(passed))
    return any(game.is_self_ending(each) or game.length(each, moves - 1) for each in after)
