"""Chessboard problems by SAT, CP-SAT and search, with answers that can be checked.

The names exported here are the public API. The modules below are not.
"""

from satranj.api import check, decode, draw, encode, estimate, export, read, solve
from satranj.models.answer import Answer, DisagreementError, Estimate, Export
from satranj.models.board import Board
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import CheckError, EngineError, InputError, SatranjError
from satranj.models.mate import Mate
from satranj.models.placements import (
    Domination,
    Extremal,
    Independence,
    Parameters,
    Queens,
    Unattacked,
)
from satranj.models.play import Strategy
from satranj.models.position import Moves
from satranj.models.tour import Tour
from satranj.run.encoding import Encoding
from satranj.version import __version__

Problem = Queens | Extremal | Tour | Parameters | Mate | Moves | Composition

__all__ = [
    "Answer",
    "Board",
    "CheckError",
    "Composition",
    "DisagreementError",
    "Domination",
    "Encoding",
    "EngineError",
    "Entry",
    "Estimate",
    "Export",
    "Independence",
    "InputError",
    "Mate",
    "Moves",
    "Parameters",
    "Problem",
    "Queens",
    "SatranjError",
    "Strategy",
    "Tour",
    "Unattacked",
    "__version__",
    "check",
    "decode",
    "draw",
    "encode",
    "estimate",
    "export",
    "read",
    "solve",
]
