"""Reads the problems, and solves each one or hands it to the real Popeye."""

import subprocess
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from typing import Literal

import chess

from satranj.commands.popeye import lines
from satranj.commands.popeye.heading import diagram_lines, twin_line
from satranj.commands.popeye.order import numbered
from satranj.commands.popeye.settings import (
    SHORTCUTS,
    USAGE,
    VARIABLE,
    WORDS,
    Arguments,
    PopeyeOptions,
    read_arguments,
)
from satranj.commands.popeye.tree import Tree
from satranj.commands.terminal import Exit, tell
from satranj.families.chess.composition import play_of
from satranj.formats.collection import popeye
from satranj.formats.collection.record import Record, Twin
from satranj.formats.text import FileSource, naming
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry, plain
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE
from satranj.parallel.resources import Timer
from satranj.run.options import Options, resources_for
from satranj.run.solving import solve
from satranj.version import __version__

Outcome = Literal["finished", "partial", "interrupted"]

_NAME = f"satranj {__version__}"
# Up to here every solution is soon found, and MaxSolutions can keep those that Popeye would.
_MOST_PLIES_SOLVED_WHOLE = 6


def run(words: Sequence[str]) -> Exit:
    if {"-h", "-help", "--help", "--version"}.intersection(words):
        print(_NAME if "--version" in words else USAGE)
        return Exit.SOLVED
    arguments, outcomes = read_arguments(words), list[Exit]()
    with naming(arguments.path), ExitStack() as files:
        source = FileSource(arguments.path, files)
        if not popeye.language_of(source.head):
            raise InputError("it is not Popeye's input, which begins with BeginProblem")
        print(f"{_NAME}, in place of Popeye ({arguments.hash_mb} MB)", flush=True)
        outcomes += (_answer(problem, arguments) for problem in popeye.problems_in(source))
    if not outcomes:
        raise InputError("it holds no problem")
    return max(outcomes)


def _answer(problem: popeye.Problem, arguments: Arguments) -> Exit:
    record = problem.record().without_impossible_rights()
    entries = list(record.entries("", 1, None))
    options = PopeyeOptions(record.diagram.kept_options(None) if record.diagram else ())
    tasks = [(entry, _problem_of(entry)) for entry in entries]
    lacking = [entry for entry, task in tasks if isinstance(task, str) and not _is_void(entry)]
    if arguments.popeye and (lacking or any(name in options for name in SHORTCUTS)):
        return _hand_over(problem, arguments.popeye, arguments.for_popeye)
    solving = _Solving(problem.language, options, arguments)
    _print(map(plain, problem.texts["Remark"]))
    for command in {"Protocol", "LaTeX"}.intersection(problem.texts):
        tell(f"{command} is passed over, and no file is written")
    if "NonTrivial" in options:
        tell("NonTrivial is not applied, so the search is complete")
    for note in dict.fromkeys(note for entry in entries for note in entry.notes):
        tell(note)
    if record.diagram and "NoBoard" not in options:
        _print(diagram_lines(record.diagram, problem.texts, problem.language))
    solving.every_twin(record, tasks)
    ending = solving.ending(is_whole=not lacking, is_begun=len(lacking) < len(entries))
    _print((*ending, "", ""))
    return Exit.INVALID if lacking else Exit.SOLVED


def _problem_of(entry: Entry) -> Composition | str:
    """Or else why it cannot be solved here."""
    try:
        return entry.problem(intended=1, tries=False)
    except InputError as fault:
        return str(fault)


def _is_void(entry: Entry) -> bool:
    """The second side of a duplex has no play if the first is in check, and that is no failure."""
    return entry.twin.endswith("*") and not entry.reason


def _hand_over(problem: popeye.Problem, program: str, arguments: list[str]) -> Exit:
    command, pipe = [program, *arguments], subprocess.PIPE
    try:
        process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise InputError(f"cannot run the real Popeye, {program!r}: {error.strerror}") from None
    with process:
        assert process.stdin
        assert process.stdout
        try:
            process.stdin.write(problem.as_typed())
            process.stdin.close()
            # Front ends take the first line for the program's name, and ours is already out.
            process.stdout.readline()
            _print(line.rstrip("\n") for line in process.stdout)
        except BaseException:
            process.kill()
            raise
    return Exit.FAILED if process.returncode else Exit.SOLVED


def _print(texts: Iterable[str]) -> None:
    for text in texts:
        print(text, flush=True)


class _Solving:
    """One problem with its twins, which share a time limit and a closing line."""

    def __init__(self, language: str, options: PopeyeOptions, arguments: Arguments) -> None:
        self._language, self._words, self._options = language, WORDS[language], options
        self._arguments, self._started = arguments, time.monotonic()
        self._outcome: Outcome = "finished"

    def every_twin(self, record: Record, tasks: list[tuple[Entry, Composition | str]]) -> None:
        twins = record.twins if record.is_zero_position else (Twin(0, None, ""), *record.twins)
        if record.is_zero_position:
            _print(
                (
                    "",
                    self._words.zero_position,
                    "",
                    *([] if "NoBoard" in self._options else ["", ""]),
                )
            )
        # The two sides of a duplex share a letter.
        by_twin = groupby(tasks, lambda task: task[0].twin.rstrip("*"))
        for index, (twin, (_, sides)) in enumerate(zip(twins, by_twin, strict=False)):
            _print(("", twin_line(index, twin)) if record.twins else ())
            for entry, problem in sides:
                _print([""])
                self._one(entry, problem)

    def _one(self, entry: Entry, problem: Composition | str) -> None:
        if isinstance(problem, str):
            advice = f"; to have Popeye solve it, set {VARIABLE} to its path"
            if _is_void(entry):
                tell(problem)
            else:
                _print([f"satranj cannot solve this: {problem}{advice if entry.reason else ''}"])
            return
        seconds = self._options.number("MaxTime") or self._arguments.seconds
        resources = resources_for(hash_mb=self._arguments.hash_mb, time_limit=seconds)
        self._resources = resources._replace(poll=Timer(resources.deadline).poll)
        try:
            _print(self._tree(problem) if problem.terms.play.is_forced else self._lines(problem))
        except TimeoutError:
            self._outcome = "interrupted"

    def _solved(self, problem: Composition) -> Answer:
        """Every key and line has been checked by the rules, as in any answer."""
        most = self._options.number("MaxSolutions")
        is_long = problem.terms.plies > _MOST_PLIES_SOLVED_WHOLE
        if "StopOnShortSolutions" in self._options and not problem.terms.play.is_forced:
            problem = replace(problem, first_cook=is_long, intended=100_000)
        options = Options(wants_play=False, most_solutions=most if is_long else None)
        answer = solve(problem, options, self._resources)
        if answer.timed_out:
            self._outcome = "interrupted"
        return answer

    def _note_partial(self) -> None:
        self._outcome = "partial" if self._outcome == "finished" else self._outcome

    def _tree(self, problem: Composition) -> Iterator[str]:
        answer = self._solved(problem)
        game = play_of(problem).game(self._resources)
        assert game
        if answer.timed_out:
            # There is no time left for the play, but the keys that were found stand.
            yield from self._bare_keys(problem, answer.keys or ())
            return
        tree, keys = Tree(problem, game, self._options, self._language), answer.keys or ()
        if problem.terms.play == DEFENCE:
            yield from tree.after_the_key(answer.status == "solved")
            return
        if "SetPlay" in self._options and not problem.start().is_check():
            yield from (*tree.set_play(), "")
        yield from tree.first_moves(keys, self._numbered)
        if tree.was_cut_short:
            self._note_partial()

    def _bare_keys(self, problem: Composition, keys: Sequence[str]) -> Iterator[str]:
        for (key,) in lines.in_order(problem, [(key,) for key in keys]):
            yield from (f" {next(lines.written(problem, [key], 0, self._language))} !", "")

    def _lines(self, problem: Composition) -> Iterator[str]:
        terms, board = problem.terms.of_set_play, problem.start()
        if "SetPlay" in self._options and terms and not board.is_check():
            board.push(chess.Move.null())
            set_play = Composition(board.fen(), str(terms), tries=False)
            yield from (*self._solutions(set_play, problem.first_ply + 1), "")
        yield from self._solutions(problem, problem.first_ply)

    def _solutions(self, problem: Composition, first_ply: int) -> Iterator[str]:
        answer, most = self._solved(problem), self._options.number("MaxSolutions")
        found = lines.in_order(
            problem, (*(answer.short_solutions or ()), *(answer.solutions or ()))
        )
        if answer.short_solutions and "StopOnShortSolutions" in self._options:
            found = [line for line in found if len(line) == len(found[0])]
            self._note_partial()
        if most and len(found) >= most:
            self._note_partial()
        firsts = numbered(problem.start())
        skipped = {move for move, count in firsts.items() if self._options.skips(count)}
        for line in [line for line in found if line[0] not in skipped][:most]:
            yield from lines.written(problem, line, first_ply, self._language)

    def _numbered(self, count: int, move: str) -> str:
        return f"{count:>3}  ({move}{f'    {self._time()}' if self._arguments.has_times else ' '})"

    def _time(self) -> str:
        minutes, seconds = divmod(time.monotonic() - self._started, 60)
        clock = f"{minutes:.0f}:{seconds:06.3f} m:s" if minutes else f"{seconds:.3f} s"
        return f"{self._words.time} = {clock}"

    def ending(self, is_whole: bool, is_begun: bool) -> list[str]:
        """One line, since front ends drop the last line and read all before it as moves."""
        if not is_whole:
            self._note_partial()
        said = getattr(self._words, self._outcome) if is_begun else "not solved."
        line = " ".join(
            filter(None, (said, self._time() if self._arguments.has_times else "", f"({_NAME})"))
        )
        return ["", line] if self._outcome == "finished" else [line]
