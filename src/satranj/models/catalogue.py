"""Every kind of problem that users can state."""

from satranj.models.composition import Composition
from satranj.models.mate import Mate
from satranj.models.placements import (
    Domination,
    Extremal,
    Independence,
    Parameters,
    Queens,
    Unattacked,
)
from satranj.models.position import Moves
from satranj.models.tour import Tour

__all__ = [
    "Domination",
    "Independence",
    "Parameters",
    "Problem",
    "Queens",
    "Tour",
    "Unattacked",
]

Problem = Queens | Extremal | Tour | Parameters | Mate | Moves | Composition
