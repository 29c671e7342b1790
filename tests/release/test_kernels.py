"""On one thread, the kernels do exactly the work on record, so a refactoring changes none of it."""

import json
import platform
from functools import partial

import pytest

from release import kernels
from release.transcripts import ANSWERS
from satranj.families.boards.domination import DominationFamily

NODES = json.loads((ANSWERS / "nodes.json").read_text())
ORDERS = json.loads((ANSWERS / "orders.json").read_text())


@pytest.mark.skipif(
    platform.machine() != "x86_64",
    reason="moves are ordered by floats, which other processors may round differently",
)
@pytest.mark.parametrize("method", kernels.METHODS)
@pytest.mark.parametrize("name", kernels.MATE_SEARCHES)
def test_a_mate_search_needs_exactly_as_many_nodes(native, name, method):
    recorded = NODES[f"{name}, {method}"]
    within = partial(kernels.search_within, native, method, **kernels.MATE_SEARCHES[name])
    assert within(recorded["nodes"]) == recorded["outcome"]
    assert within(recorded["nodes"] - 1) is None


# The board kernels count no nodes, so the order of their solutions stands in for that.
@pytest.mark.usefixtures("native")
@pytest.mark.parametrize("name", kernels.LISTINGS | kernels.WITNESSES)
def test_a_board_search_finds_its_solutions_in_the_same_order(with_search, name):
    with_search(DominationFamily, DominationFamily.searches.at({}))
    assert kernels.order_of(name) == ORDERS[name]
