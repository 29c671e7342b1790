"""The orthodox stipulations: #n, =n, s#n, s=n, h#n, h=n, and #-n for the side that gets mated."""

import re
from typing import Literal, NamedTuple

from satranj.models.errors import InputError, require_range

MAX_MOVES = 250

Aim = Literal["mate", "stalemate"]


class Play(NamedTuple):
    """Who wants the aim reached, and who resists. The family of the same name solves it."""

    name: str
    pattern: str
    """How a stipulation is written, given the sign of its aim and its length."""
    white_begins: bool
    first_mover_ends: bool
    """Then the other side has one move less."""
    longest: int = MAX_MOVES


DIRECT = Play("direct play", "{}{}", white_begins=True, first_mover_ends=True)
SELF = Play("self play", "s{}{}", white_begins=True, first_mover_ends=False)
HELP = Play("help play", "h{}{}", white_begins=False, first_mover_ends=False, longest=30)
DEFENCE = Play("defence", "{}-{}", white_begins=False, first_mover_ends=False)

_STIPULATION = re.compile(r"\s*([hs]?)\s*([#=])\s*(-?\s*[0-9]{1,9})\s*(?:(\.\s*5)|\.0)?\s*")
_SPELLINGS = str.maketrans(
    {",": ".", "\N{VULGAR FRACTION ONE HALF}": ".5", "\N{NOT EQUAL TO}": "#"}
)


class Ending(NamedTuple):
    """How forced play must end, as its engines and its verifier need to know."""

    mates: bool = True
    """Otherwise it stalemates."""
    is_self: bool = False
    """The defender is forced to bring the ending about."""

    @property
    def aim(self) -> Aim:
        return "mate" if self.mates else "stalemate"

    @property
    def name(self) -> str:
        return f"self{self.aim}" if self.is_self else self.aim


DIRECTMATE = Ending()


class Stipulation(NamedTuple):
    play: Play
    aim: Aim
    length: float
    """In moves. With a half move, the side that ends help play also begins it."""

    def __str__(self) -> str:
        return self.play.pattern.format("#" if self.aim == "mate" else "=", f"{self.length:g}")

    @property
    def moves(self) -> int:
        return int(self.length)

    @property
    def has_half_move(self) -> bool:
        return self.length != self.moves

    @property
    def plies(self) -> int:
        """Of a line of full length."""
        return int(2 * self.length) - self.play.first_mover_ends

    @property
    def white_begins(self) -> bool:
        """Unless the position says otherwise."""
        return self.play.white_begins or self.has_half_move

    @property
    def is_directmate(self) -> bool:
        return (self.play, self.aim) == (DIRECT, "mate")

    @property
    def takes_limits(self) -> bool:
        """On flights, threats and defences."""
        return self.aim == "mate" and self.play in (DIRECT, SELF)


def read_stipulation(text: str) -> Stipulation:
    match = _STIPULATION.fullmatch(str(text).lower().translate(_SPELLINGS))
    if not match:
        raise InputError(
            f"unsupported stipulation {text!r}: write #3, =2, s#4, s=2, h#2, h#2.5 or h=3"
        )
    play, moves = {"": DIRECT, "s": SELF, "h": HELP}[match[1]], int("".join(match[3].split()))
    if (match[1], match[2], match[3][0]) == ("", "#", "-"):
        play, moves = DEFENCE, -moves
    if match[4] and play != HELP:
        raise InputError(f"only help play has half moves, not {text!r}")
    require_range("the number of moves", moves, 0 if match[4] else 1, play.longest)
    aim: Aim = "mate" if match[2] == "#" else "stalemate"
    return Stipulation(play, aim, moves + 0.5 if match[4] else moves)
