"""Chessboard problems by SAT, CP-SAT and search, with answers that can be checked.

The names exported here are the public API. The modules below are not.
"""

from typing import TYPE_CHECKING

from satranj.api import check, decode, draw, encode, estimate, export, read, solve
from satranj.models.answer import Answer, DisagreementError, Estimate, Export
from satranj.models.board import Board
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import CheckError, EngineError, InputError, SatranjError
from satranj.models.mate import Mate
from satranj.models.play import Strategy
from satranj.models.position import Moves
from satranj.run.encoding import Encoding
from satranj.version import __version__

if TYPE_CHECKING:
    from satranj.models.catalogue import (
        Domination,
        Independence,
        Parameters,
        Problem,
        Queens,
        Tour,
        Unattacked,
    )
else:

    def __getattr__(name):
        """Making the classes of board problems would take a twentieth of a short mate's run."""
        if name not in __all__:
            raise AttributeError(f"module 'satranj' has no attribute {name!r}")
        from satranj.models import catalogue

        return getattr(catalogue, name)

    def __dir__():
        return sorted({*globals(), *__all__})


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
