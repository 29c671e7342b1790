"""Counts sliders apart on four classes of squares, by the parities of file and rank.

Every rank, file and diagonal lies within two of the classes. So the even ranks that are occupied,
for one, are at most the pieces of two classes. Once the four counts are assumed, those bounds fix
a budget for each kind of line, and the solver refutes a case without placing a piece.
"""

from itertools import combinations, product

from satranj.encoders.placement.pieces import Pieces, hilbert_order
from satranj.logic.formula import Literal
from satranj.models.board import Square

Parity = tuple[int, int]

_CLASSES: list[Parity] = [(0, 0), (1, 1), (0, 1), (1, 0)]


def count_by_class(pieces: Pieces, least: int, most: int) -> list[list[Literal]]:
    """Requires `least` to `most` pieces. Returns each class's unary count."""
    gates, formula = pieces.gates, pieces.formula
    order = hilbert_order(pieces.graph.board)
    count = {
        parity: gates.count((pieces.on[at] for at in order if _parity(at) == parity), most + 1)
        for parity in _CLASSES
    }
    both = {frozenset((a, b)): gates.add(count[a], count[b]) for a, b in combinations(count, 2)}
    total = gates.add(both[frozenset(_CLASSES[:2])], both[frozenset(_CLASSES[2:])])
    formula.clause([total[least]])
    formula.clause([-total[most + 1]])
    formula.rule("line budgets")
    for (across, up), parallel in pieces.lines.items():
        for pair in dict.fromkeys(
            frozenset((c, _parity((c[0] + across, c[1] + up)))) for c in count
        ):
            within = (parallel[line] for line in parallel if _parity(line[0]) in pair)
            for lines, enough in zip(gates.count(within, most + 1), both[pair], strict=True):
                formula.clause((-lines, enough))
    return list(count.values())


def split_into_cases(pieces: Pieces, counts: list[list[Literal]], most: int) -> None:
    """A case for each way to share `most` pieces among the classes, the most uneven first."""
    shares = [
        (*three, most - sum(three))
        for three in product(range(most + 1), repeat=3)
        if sum(three) <= most
    ]
    shares.sort(key=lambda share: -sum(number * number for number in share))
    for share in shares:
        pieces.formula.cases.append([-count[n + 1] for count, n in zip(counts, share, strict=True)])


def _parity(square: Square) -> Parity:
    return square[0] % 2, square[1] % 2
