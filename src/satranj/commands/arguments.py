"""The commands and their shared options. argparse starts several times faster than Typer."""

import argparse
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NoReturn, get_args

from satranj.commands.terminal import tell
from satranj.families import MODULES, family_named
from satranj.families.chess.arguments import add_collection_options, add_notation
from satranj.families.family import Family
from satranj.models.answer import WcnfFormat
from satranj.models.errors import InputError
from satranj.models.request import CARDINALITIES, SYMMETRIES, Engine
from satranj.parallel.resources import DEFAULT_HASH_MB
from satranj.render.notation import Notation
from satranj.version import __version__

_ABSENT_FLAGS = (
    "all",
    "count",
    "distinct",
    "estimate",
    "unfold",
    "stats",
    "attacks",
    "csv",
    "bfile",
)
_GOALS = {
    "all": "list every solution",
    "count": "count the solutions",
    "distinct": "count or list up to symmetry",
}
# A script often sets these and lets its caller add others. They change no problem and no file.
_OVERRIDDEN_ON_PURPOSE = ("engine", "threads", "hash", "time_limit")
_HELP_WIDTH = 79
_EXIT_CODES = (
    "exit codes: 0 solved, 1 proved impossible, 2 bad input, 3 unknown, "
    "4 a check or a process failed, 130 interrupted"
)


class _StoreLast(argparse.Action):
    """Warns of a repeated option, since `--piece rook --piece king` looks as if both counted."""

    _was_given = False

    def __call__(
        self, _: argparse.ArgumentParser, given: argparse.Namespace, value: Any, flag: Any = None
    ) -> None:
        if self._was_given and self.dest not in _OVERRIDDEN_ON_PURPOSE:
            tell(f"warning: {flag} is given more than once, and only the last one counts")
        self._was_given = True
        setattr(given, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # An abbreviation that works today would break when a later option shares its start.
        # A given width saves importing shutil.
        formatter = partial(argparse.HelpFormatter, width=_HELP_WIDTH)
        super().__init__(allow_abbrev=False, formatter_class=formatter, **options)
        self.register("action", None, _StoreLast)

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="satranj",
        description="Solve chessboard problems by SAT, CP-SAT or search, and check the answers.",
        epilog=_EXIT_CODES,
    )
    parser.add_argument("--version", action="version", version=f"satranj {__version__}")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest="command", required=True
    )
    # Importing every family would take longer than solving a short mate.
    first = arguments[0] if arguments else ""
    families = _with_commands([first] if first in MODULES else [])
    others = {name: add for name, add in _OTHER_COMMANDS.items() if name == first}
    if first == "verify" and _has_only_a_path(arguments):
        others = {first: partial(_add_verify, names=())}
    if not (families or others or first == "--version"):
        families, others = _with_commands(MODULES), _OTHER_COMMANDS
    for name, family in families.items():
        _add_problem(commands, name, family)
    for add in others.values():
        add(commands)
    given, unknown = parser.parse_known_args(arguments)
    if unknown:
        hint = "" if unknown[0].startswith("--") else ": put what has spaces in quotes"
        commands.choices[given.command].error(f"unrecognized arguments: {' '.join(unknown)}{hint}")
    return given


def _has_only_a_path(arguments: Sequence[str]) -> bool:
    """Apart from the options of `verify`. Then it names no problem, and asks for no help."""
    with_value = ("--checker", "--threads", "--time-limit")
    others = [
        word
        for before, word in pairwise(arguments)
        if before not in with_value and word.partition("=")[0] not in (*with_value, "--json")
    ]
    return len(others) == 1 and not others[0].startswith("-")


def notation_of(given: argparse.Namespace) -> Notation:
    return Notation(given.notation == "long", given.letters)


def _with_commands(names: Iterable[str]) -> dict[str, type[Family[Any]]]:
    families = {name: family_named(name) for name in names}
    return {
        n: each for n, each in families.items() if each.summary and each.problem_type.family == n
    }


def _add_problem(commands: Any, name: str, family: type[Family[Any]]) -> None:
    summary = family.summary
    command = commands.add_parser(name, help=summary, description=summary, epilog=_EXIT_CODES)
    command.set_defaults(strategy=None, qdimacs=None, wcnf=None, cpsat=None, hash=DEFAULT_HASH_MB)
    command.set_defaults(notation="short", letters="N", output=[], wcnf_format=None, family=family)
    command.set_defaults(
        seed=None, memory=None, compact=False, **dict.fromkeys(_ABSENT_FLAGS, False)
    )
    family.add_arguments(command)
    _add_shared_options(command, family)
    _add_formula_options(command, family)


def _add_shared_options(command: argparse.ArgumentParser, family: type[Family[Any]]) -> None:
    option = command.add_argument_group("solving and output").add_argument
    for goal in family.goals:
        option(f"--{goal}", action="store_true", help=_GOALS[goal])
    # Any other engine gets as far as the family, which says why it does not apply.
    engines, shown = ["auto", *get_args(Engine)], f"{{{','.join(('auto', *family.engines))}}}"
    option("--engine", choices=engines, metavar=shown, default="auto", help="default: auto")
    option("--solver", metavar="NAME", help="cadical, kissat, glucose, ..., or a program's path")
    option("--cross-check", action="store_true", help="compare with an independent engine")
    option("--threads", metavar="N", type=int, help="use at most N (default: all cores)")
    option("--resume", metavar="FILE", help="keep finished parts there, and go on from them")
    option("--cluster", metavar="ADDRESS", help="run the parts on a Dask scheduler's workers")
    option("--time-limit", metavar="SECONDS", type=float, help="then stop and answer unknown")
    option("--proof", metavar="DIR", help="write a certificate, which satranj verify checks")
    option("--svg", metavar="FILE", type=_picture_path, help="draw the answer (-: stdout)")
    option("--html", metavar="FILE", help="write it as one self-contained page (-: stdout)")
    option("--json", action="store_true", help="print the answer as one line of JSON")


def _picture_path(path: str) -> str:
    if path.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".pdf")):
        raise argparse.ArgumentTypeError(f"pictures are SVG, so {path} would not open")
    return path


def _add_formula_options(command: argparse.ArgumentParser, family: type[Family[Any]]) -> None:
    group = command.add_argument_group(
        "formulas", "A FILE is written instead of solving. It may end in .gz or .xz, or be -."
    )
    export = group.add_mutually_exclusive_group().add_argument
    export("--dimacs", metavar="FILE", help=family.exported_as)
    if "qdimacs" in family.forms:
        export("--qdimacs", metavar="FILE", help="a quantified formula, small at any length")
    if "wcnf" in family.forms:
        export("--wcnf", metavar="FILE", help="the optimisation, for a MaxSAT solver")
    if "cpsat" in family.forms:
        export("--cpsat-model", dest="cpsat", metavar="FILE", help="as text, or binary if .pb")
        group.add_argument("--stats", action="store_true", help="variables and clauses by rule")
    if "wcnf" in family.forms:
        summary = "2022 is that of today's MaxSAT Evaluations (default: classic)"
        group.add_argument("--wcnf-format", choices=get_args(WcnfFormat), help=summary)
    summary = "export the bare definition, with no symmetry breaking or other shortcut"
    group.add_argument("--plain", action="store_true", help=summary)
    group.add_argument(
        "--cardinality", metavar="NAME", default="auto", help=", ".join(CARDINALITIES)
    )
    group.add_argument("--symmetry", metavar="NAME", default="auto", help=", ".join(SYMMETRIES))


def _add_verify(commands: Any, names: Iterable[str] = MODULES) -> None:
    summary = "check a certificate, a saved answer, or your own tour or placement"
    command = commands.add_parser("verify", help=summary, description=summary)
    command.add_argument(
        "path",
        metavar="PATH",
        help="a --proof folder, --json output, a list of squares, a numbered grid or a diagram",
    )
    command.set_defaults(stated=None, checker=None, json=False, threads=None, time_limit=None)
    _add_verify_options(command)
    stated = command.add_subparsers(
        title="the problem that PATH should solve, if it does not say", metavar="[COMMAND ...]"
    )
    for name, family in _with_commands(names).items():
        problem = stated.add_parser(name, help=family.summary, prog=f"satranj verify PATH {name}")
        problem.set_defaults(stated=name, family=family)
        family.add_arguments(problem)
        _add_verify_options(problem)


def _add_verify_options(command: argparse.ArgumentParser) -> None:
    option = partial(command.add_argument, default=argparse.SUPPRESS)
    option("--checker", metavar="PROGRAM", help="also check each proof with it, such as cake_lpr")
    option("--threads", metavar="N", type=int, help="use at most N")
    option("--time-limit", metavar="SECONDS", type=float, help="then exit 3")
    option("--json", action="store_true", help="print a line of JSON per answer")


def _add_decode(commands: Any) -> None:
    summary = "turn a SAT or MaxSAT solver's output into a checked answer"
    option = commands.add_parser("decode", help=summary, description=summary).add_argument
    option("formula", metavar="CNF", help="a file that --dimacs or --wcnf wrote")
    option("output", metavar="OUTPUT", help="in competition or MiniSat form (-: stdin)")
    option("--unfold", action="store_true", help="print every variation, however many")
    option("--json", action="store_true", help="print the answer as one line of JSON")


def _add_convert(commands: Any) -> None:
    summary = "move problems to another format, or lay them out for print"
    command = commands.add_parser("convert", help=summary, description=summary)
    option = command.add_argument
    option("source", metavar="FILE", help="a collection in any format (-: stdin)")
    option("destination", metavar="OUTPUT", help="its suffix gives the format (-: stdout)")
    add_collection_options(command)
    option = command.add_argument_group("for LaTeX, which tests each problem").add_argument
    option(
        "--no-solutions", action="store_true", help="print the diagrams alone, and solve nothing"
    )
    option("--time-limit", metavar="SECONDS", type=float, help="for each problem (default: 10)")
    add_notation(option)


def _add_repair(commands: Any) -> None:
    summary = "find small changes that make the intended key the only one"
    command = commands.add_parser("repair", help=summary, description=summary, epilog=_EXIT_CODES)
    option = command.add_argument
    option(
        "position", metavar="POSITION|FILE", help="a position as for mate, or one problem's file"
    )
    option("task", metavar="STIPULATION", nargs="?", help="such as '#3' or s#2")
    option("--key", metavar="MOVE", help="the intended key (default: that of the file's solution)")
    option("--most", metavar="N", type=int, help="show N versions (default: 20, or all in JSON)")
    option("--threads", metavar="N", type=int, help="use at most N (default: all cores)")
    option("--time-limit", metavar="SECONDS", type=float, help="then stop, with those found so far")
    option("--json", action="store_true", help="print the versions as one line of JSON")
    add_notation(option)
    add_collection_options(command, writes=False)
    command.set_defaults(output=[])


def _add_uci(commands: Any) -> None:
    commands.add_parser("uci", help="act as a mate-solving engine for chess programs")


_OTHER_COMMANDS = {
    "verify": _add_verify,
    "decode": _add_decode,
    "convert": _add_convert,
    "repair": _add_repair,
    "uci": _add_uci,
}
