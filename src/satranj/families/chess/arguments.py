"""The arguments of the commands that take a chess position."""

import argparse
import re
from collections.abc import Callable

from satranj.models.mate import Limit
from satranj.parallel.resources import DEFAULT_HASH_MB
from satranj.render.notation import LETTERS

POSITION_HELP = (
    'a FEN, just its diagram, a list such as "White: Nf3 e4; Black: Nc6", a file, or - to read it'
)


def add_language(option: Callable[..., object]) -> None:
    option("--language", metavar="NAME", help="of the letters: english, german, french or russian")


def add_notation(option: Callable[..., object]) -> None:
    option(
        "--notation", choices=["short", "long"], default="short", help="algebraic (default: short)"
    )
    option("--letters", choices=list(LETTERS), default="N", help="for the pieces (default: N)")


def add_collection_options(command: argparse.ArgumentParser, writes: bool = True) -> None:
    option = command.add_argument_group("collections").add_argument
    option("--stipulation", metavar="STIPULATION", help="for the entries that have none")
    add_language(option)
    option("--charset", metavar="NAME", help="the file's encoding (default: guessed)")
    option("--entry", metavar="N,...", action="append", default=[], help="only these: 3, 3b, 5-9")
    option("--twin", metavar="LETTER,...", action="append", default=[], help="only these twins")
    option("--id", action="append", default=[], help="only the entry with this id")
    if writes:
        option("--to", metavar="FORMAT", help="epd, pgn, popeye, olv, jsonl, csv or latex")
        option("--force", action="store_true", help="replace a collection that exists")


def add_search_options(command: argparse.ArgumentParser, about_limits: str) -> None:
    option = command.add_argument
    add_notation(option)
    option("--unfold", action="store_true", help="print every variation, however many")
    option("--strategy", metavar="FILE", help="write the answer as JSON, with whole strategies")
    option(
        "--hash", metavar="MB", type=int, help=f"table size for search (default: {DEFAULT_HASH_MB})"
    )
    limit = command.add_argument_group("limits on every attacking move", about_limits).add_argument
    limit("--flights", metavar="F", type=_limit, help="it leaves the king at most F moves")
    limit(
        "--threat",
        metavar="T",
        type=_limit,
        help="it checks, or threatens mate by T checks (0: off)",
    )
    limit("--checks-only", action="store_true", help="it gives check")
    limit("--defences", metavar="D", type=int, help="it leaves the defender at most D legal moves")
    limit("--brute-force", action="store_true", help="no limits at any stage, nor a file's own")


def mate_length(text: str) -> int:
    if match := re.fullmatch(r"#?(-?[0-9]{1,9})", text.strip()):
        return int(match[1])
    if re.fullmatch(r"[a-zA-Z-]{0,7}[#=][0-9.]+", text.strip()):
        raise argparse.ArgumentTypeError(f"{text} is for satranj solve")
    hint = ": put a whole FEN in quotes" if text in ("w", "b") else ""
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of moves{hint}")


def _limit(text: str) -> Limit:
    match = re.fullmatch(r"(-?[0-9]{1,9})(?:(?:\.\.|-)([0-9]{1,9}))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is neither a number nor a range such as 1..3")
    return int(match[1]) if match[2] is None else (int(match[1]), int(match[2]))
