"""Values from other libraries, as the plain Python values that they stand for."""

import operator
import sys
from dataclasses import fields
from typing import Any

from satranj.models.errors import InputError


def plain(value: Any) -> Any:
    """NumPy's numbers and arrays, any other integer, and python-chess's boards and moves."""
    if value is None or type(value) in (int, bool, float, str):
        return value
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__index__") and not isinstance(value, int):
        return operator.index(value)
    # Whoever has one of its objects has imported it already.
    if chess := sys.modules.get("chess"):
        if isinstance(value, chess.Move):
            return value.uci()
        if isinstance(value, chess.Board):
            if value.chess960 or value.uci_variant != "chess":
                game = "Chess960" if value.chess960 else value.aliases[0]
                raise InputError(f"the board is one of {game}, and satranj solves orthodox chess")
            return value.fen()
        if isinstance(value, chess.BaseBoard):
            return value.board_fen()
    return value


def make_plain(frozen: Any) -> None:
    """Each field of a dataclass."""
    for field in fields(frozen):
        object.__setattr__(frozen, field.name, plain(getattr(frozen, field.name)))
