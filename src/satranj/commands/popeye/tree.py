"""Forced play as Popeye prints it: a move on each line, below the move that it answers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Generic

import chess

from satranj.commands.popeye.order import in_order, numbered
from satranj.commands.popeye.settings import WORDS, PopeyeOptions
from satranj.formats.collection.popeye_solution import play_move
from satranj.models.composition import Composition
from satranj.models.play import Game, P
from satranj.models.stipulation import DIRECTMATE, SELF
from satranj.play.tree import parries


class Tree(Generic[P]):
    def __init__(
        self, problem: Composition, game: Game[P], options: PopeyeOptions, language: str
    ) -> None:
        self._problem, self._game, self._options = problem, game, options
        self._language, self._words = language, WORDS[language]
        self._board, self._start = problem.start(), game.position(problem.fen)
        self._first_ply = problem.first_ply
        self.was_cut_short = False
        """By MaxSolutions, which counts tries too."""

    def set_play(self) -> Iterator[str]:
        self._board.push(chess.Move.null())
        yield from self._variations(self._game.after_pass(self._start), self._problem.n - 1, None)
        self._board.pop()

    def first_moves(
        self, keys: Collection[str], progress: Callable[[int, str], str]
    ) -> Iterator[str]:
        """The keys and the tries, each followed by an empty line."""
        game, n, shown = self._game, self._problem.n, 0
        most = self._options.number("MaxSolutions")
        numbers, are_mates = numbered(self._board), n == 1 and game.ending == DIRECTMATE
        for move in in_order(self._board, game.moves(self._start), are_mates):
            if self._options.skips(count := numbers[move]):
                continue
            if "MoveNumbers" in self._options:
                yield progress(count, self._peek(move))
            played, refutations = game.after(self._start, move), list[str]()
            if move in keys:
                length = next(
                    each for each in range(1, n + 1) if each == n or game.is_won(played, each)
                )
                yield from (*self._first(move, length, " !"), "")
            elif refutations := self._few_refutations(played):
                yield from (*self._first(move, n, " ?", refutations), "")
            shown += move in keys or bool(refutations)
            if shown == most:
                self.was_cut_short = True
                return

    def after_the_key(self, is_solved: bool) -> Iterator[str]:
        game, n = self._game, self._problem.n + 1
        refutations = [] if is_solved else list(game.refutations(self._start, n))
        note, below = self._play(self._start, n, refutations)
        yield note
        for defence in in_order(self._board, refutations):
            yield from (self._line(defence, played=False), f"{'':8}{self._words.refutes}")
        yield from below

    def _few_refutations(self, played: P) -> list[str]:
        game, most, n = self._game, self._options.most_refutations, self._problem.n
        is_trivial = "TrivialTriesAvoid" in self._options and game.is_check(played)
        if not most or (n == 1 and not game.ending.is_self) or self._problem.restrictions:
            return []
        found = list(islice(game.refutations(played, n), most + 1))
        return [] if len(found) > most or (is_trivial and len(found) == 1) else found

    def _first(
        self, move: str, moves: int, mark: str, refutations: Sequence[str] = ()
    ) -> Iterator[str]:
        line, played = self._line(move) + mark, self._game.after(self._start, move)
        has_play = "Variations" in self._options
        note, below = self._play(played, moves, refutations) if has_play else ("", iter(()))
        yield line + note
        yield from below
        if refutations:
            yield f"    {self._words.but}"
            for defence in in_order(self._board, refutations):
                yield self._line(defence, played=False) + " !"
        self._board.pop()

    def _attacks(self, position: P, moves: Sequence[str], length: int) -> Iterator[str]:
        are_mates = length == 1 and self._game.ending == DIRECTMATE
        for move in in_order(self._board, moves, are_mates):
            line = self._line(move)
            note, below = self._play(self._game.after(position, move), length, ())
            yield line + note
            yield from below
            self._board.pop()

    def _play(self, played: P, moves: int, refutations: Sequence[str]) -> tuple[str, Iterator[str]]:
        """What ends the line of the attacking move that led here, and the lines below it."""
        game, threats, length, note = self._game, list[str](), 0, ""
        if not game.moves(played):
            return "", iter(())
        if moves > 1 and "NoThreat" not in self._options and not game.is_check(played):
            passed = game.after_pass(played)
            length = game.length(passed, moves - 1)
            threats = list(game.winning(passed, length)) if length else []
            note = f" {self._words.threat if threats else self._words.zugzwang}"

        def below() -> Iterator[str]:
            self._board.push(chess.Move.null())
            yield from self._attacks(game.after_pass(played), threats, length)
            self._board.pop()
            yield from self._variations(
                played, moves - 1, (threats, length) if threats else None, refutations
            )

        return note, below()

    def _variations(
        self,
        position: P,
        moves: int,
        threat: tuple[Sequence[str], int] | None,
        refutations: Sequence[str] = (),
    ) -> Iterator[str]:
        """The defences that lose within `moves`, but for those that leave every threat standing."""
        game = self._game
        defences = in_order(self._board, set(game.moves(position)).difference(refutations))
        for defence in defences:
            onward = game.after(position, defence)
            if game.is_self_ending(onward):
                is_trivial = (
                    moves and self._problem.terms.play == SELF and "MatesIn1" not in self._options
                )
                if not is_trivial or self._board.move_stack == [chess.Move.null()]:
                    yield self._line(defence, played=False)
                continue
            if (threat and not parries(game, onward, *threat)) or not (
                length := game.length(onward, moves)
            ):
                continue
            if "NoShortVariations" in self._options and length < moves:
                continue
            yield self._line(defence)
            yield from self._attacks(onward, list(game.winning(onward, length)), length)
            self._board.pop()

    def _line(self, move: str, played: bool = True) -> str:
        ply = self._first_ply + len(self._board.move_stack)
        text = f"{'':{4 * ply}}{ply // 2 + 1:>4}{'...' if ply % 2 else '.'}"
        text = text[1:] if ply else text
        ending = self._problem.ending
        may_end = bool(ply % 2) == ending.is_self
        text += play_move(self._board, move, not ending.mates, self._language, may_end)
        if not played:
            self._board.pop()
        return text

    def _peek(self, move: str) -> str:
        return self._line(move, played=False).partition(".")[2]
