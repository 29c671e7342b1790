"""The orthodox stipulations, such as #2, s#4, h=3, ser-h#9, hs#3 and r#2."""

import re
from typing import Literal, NamedTuple

from satranj.models.errors import InputError, require_range

MAX_MOVES = 250

Aim = Literal["mate", "stalemate"]


class Play(NamedTuple):
    """Who wants the aim reached, and who resists."""

    name: str
    """Of the family that solves it."""
    prefix: str
    white_begins: bool = True
    is_forced: bool = False
    """The other side resists, so it has keys. Any other play has lines."""
    is_self: bool = False
    """The side that begins forces the other to end the play."""
    is_series: bool = False
    """The side that begins makes all its moves in a row."""
    extra_plies: int = 0
    """How many more a whole line has than its number of moves suggests."""
    longest: int = MAX_MOVES
    length_prefix: str = ""

    @property
    def has_half_moves(self) -> bool:
        return not (self.is_forced or self.is_series)

    @property
    def omits_the_reply(self) -> bool:
        """Its lines end before the forced mate or stalemate."""
        return self.is_self and not self.is_forced


DIRECT = Play("direct play", "", is_forced=True, extra_plies=-1)
SELF = Play("self play", "s", is_forced=True, is_self=True)
HELP = Play("help play", "h", white_begins=False, longest=30)
DEFENCE = Play("defence", "", white_begins=False, is_forced=True, length_prefix="-")
HELP_SELF = Play("help-self play", "hs", is_self=True, extra_plies=-1, longest=30)
SERIES = Play("series play", "ser-", is_series=True)
SERIES_HELP = Play("series play", "ser-h", white_begins=False, is_series=True, extra_plies=1)
SERIES_SELF = Play("series play", "ser-s", is_self=True, is_series=True)
REFLEX = Play("reflex play", "r", is_forced=True, is_self=True)
SEMI_REFLEX = Play("reflex play", "semi-r", is_forced=True, is_self=True)

_PLAYS = {
    play.prefix.replace("-", ""): play
    for play in (
        DIRECT,
        SELF,
        HELP,
        HELP_SELF,
        SERIES,
        SERIES_HELP,
        SERIES_SELF,
        REFLEX,
        SEMI_REFLEX,
    )
}
_STIPULATION = re.compile(r"([a-z\s-]{0,12})([#=])\s*(-?\s*[0-9]{1,9})\s*(?:(\.\s*5)|\.0)?")
_SPELLINGS = str.maketrans(
    {",": ".", "\N{VULGAR FRACTION ONE HALF}": ".5", "\N{NOT EQUAL TO}": "#"}
)


class Ending(NamedTuple):
    """How forced play must end, as its engines and its verifier need to know."""

    mates: bool = True
    """Otherwise it stalemates."""
    is_self: bool = False
    """The defender is forced to bring the ending about."""
    prefix: str = "self"
    """Of its name, if it is."""

    @property
    def aim(self) -> Aim:
        return "mate" if self.mates else "stalemate"

    @property
    def name(self) -> str:
        return self.prefix + self.aim if self.is_self else self.aim


DIRECTMATE = Ending()


class Stipulation(NamedTuple):
    play: Play
    aim: Aim
    length: float
    """In moves. With a half move, the other side begins."""

    def __str__(self) -> str:
        sign = "#" if self.aim == "mate" else "="
        return f"{self.play.prefix}{sign}{self.play.length_prefix}{self.length:g}"

    @property
    def moves(self) -> int:
        return int(self.length)

    @property
    def has_half_move(self) -> bool:
        return self.length != self.moves

    @property
    def plies(self) -> int:
        """Of a line of full length."""
        return int(self._plies_a_move * self.length) + self.play.extra_plies

    @property
    def lengths(self) -> range:
        """The plies of a line, from the shortest solution that there could be to the full one."""
        fewest = 1 + self.play.extra_plies if self.play.is_series else 2 - self.plies % 2
        return range(fewest, self.plies + 1, self._plies_a_move)

    def moves_in(self, plies: int) -> float:
        """The length of a line with so many plies."""
        return (plies - self.play.extra_plies) / self._plies_a_move

    @property
    def _plies_a_move(self) -> int:
        return 1 if self.play.is_series else 2

    @property
    def of_set_play(self) -> "Stipulation | None":
        """What a line must fulfil if the first side passes. None if it could not be a line."""
        if self.play == SERIES_HELP:
            return Stipulation(HELP, self.aim, 0.5)
        has_set_play = self.play.has_half_moves and self.plies > 1
        return self._replace(length=self.length - 0.5) if has_set_play else None

    @property
    def white_begins(self) -> bool:
        """Unless the position says otherwise."""
        return self.play.white_begins != self.has_half_move

    @property
    def is_directmate(self) -> bool:
        return (self.play, self.aim) == (DIRECT, "mate")

    @property
    def takes_limits(self) -> bool:
        """On flights, threats and defences."""
        return self.aim == "mate" and self.play in (DIRECT, SELF)


def read_stipulation(text: str) -> Stipulation:
    match = _STIPULATION.fullmatch(str(text).lower().translate(_SPELLINGS).strip())
    play = match and _PLAYS.get(re.sub(r"[\s-]", "", match[1]))
    if not (match and play):
        raise InputError(
            f"unsupported stipulation {text!r}: write #3, =2, s#4, h#2.5, h=3, hs#3, r#2, "
            "semi-r#2, ser-#9, ser-h#9 or ser-s#9"
        )
    moves = int("".join(match[3].split()))
    if (play, match[2], match[3][0]) == (DIRECT, "#", "-"):
        play, moves = DEFENCE, -moves
    if match[4] and not play.has_half_moves:
        raise InputError(f"only help play has half moves, not {text!r}")
    require_range("the number of moves", moves, 0 if match[4] and play == HELP else 1, play.longest)
    aim: Aim = "mate" if match[2] == "#" else "stalemate"
    return Stipulation(play, aim, moves + 0.5 if match[4] else moves)
