"""Chooses the advice for a certificate, by search and by solving. Nothing here is trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import chess

from satranj.certificates.mates import PASS, Node
from satranj.certificates.moves import NoOtherMoves
from satranj.certificates.placements import NoPlacement
from satranj.certificates.tours import NoTour
from satranj.encoders.flow import component, tight_sets, unusable_edges
from satranj.encoders.placement.domination import packing
from satranj.encoders.placement.graph import Graph as PieceGraph
from satranj.encoders.placement.independence import splits
from satranj.encoders.tour import Graph
from satranj.formats.answer_json import Json
from satranj.models.board import square_name
from satranj.models.errors import CheckError
from satranj.models.placements import Domination, Independence
from satranj.search.chess.defender import Defender
from satranj.solvers.sat import SatSolver

# A graft takes about as many clauses as this many branches to a mate in one.
_BRANCHES_PER_GRAFT = 6


class Adviser:
    def __init__(self, table_bytes: int) -> None:
        self._table_bytes = table_bytes
        self._defender: Defender | None = None

    def __call__(self, subject: object) -> Json:
        match subject:
            case NoPlacement():
                return _counting_argument(subject)
            case NoTour():
                return _tight_sets_and_cuts(subject)
            case NoOtherMoves(problem=problem):
                return {"sequences": list(_sequences(chess.Board(problem.fen), problem.depth))}
        assert isinstance(subject, Node)
        return self._defences(subject)

    def _defences(self, node: Node) -> Json:
        self._defender = self._defender or Defender(self._table_bytes, node.moves)
        failures = self._defender.failures(
            node.board, node.moves, node.restrictions, node.given, node.keys
        )
        if failures.mates:
            raise CheckError(f"the engines disagree: search finds the mate {failures.mates[0]}")
        defences = dict(failures.defences)
        grafts = list(_take_grafts(node.board, defences)) if node.moves == 2 else []
        branches = {move: holding[0] for move, holding in defences.items()}
        branches |= dict.fromkeys(failures.harmless, PASS)
        advice = {"grafts": grafts, "branches": branches, "stalemate": failures.has_stalemate}
        return {kind: value for kind, value in advice.items() if value}


def _take_grafts(board: chess.Board, defences: dict[str, list[str]]) -> Iterator[str]:
    """Greedily, the defences that refute most. The moves that they refute are removed."""
    refutes = defaultdict(set)
    for move, holding in defences.items():
        for defence in holding:
            refutes[defence + "ep" * _is_en_passant(board, move, defence)].add(move)
    while refutes:
        gains = Counter({name: len(defences.keys() & moves) for name, moves in refutes.items()})
        ((best, gain),) = gains.most_common(1)
        if gain < _BRANCHES_PER_GRAFT:
            return
        for move in refutes.pop(best):
            defences.pop(move, None)
        yield best


def _is_en_passant(board: chess.Board, move: str, defence: str) -> bool:
    if not (move[0] == move[2] == defence[2] != defence[0]):
        return False
    after = board.copy(stack=False)
    after.push_uci(move)
    return after.is_en_passant(chess.Move.from_uci(defence))


def _counting_argument(part: NoPlacement) -> Json:
    problem = part.problem
    if isinstance(problem, Independence):
        cliques = min(splits(PieceGraph(problem), problem), key=len)
        if len(problem.placed) + len(cliques) < part.least:
            return {"cliques": [list(map(square_name, clique)) for clique in cliques]}
    if isinstance(problem, Domination):
        apart = packing(PieceGraph(problem), problem)
        if len(apart) > part.most:
            return {"packing": list(map(square_name, apart))}
    return {}


def _tight_sets_and_cuts(part: NoTour) -> Json:
    graph = Graph(part.problem)
    names, flow = part.node_names(graph), (graph.colours, graph.wanted, [*graph.optional])

    def named(sets: list[set[int]] | list[list[int]]) -> list[list[str]]:
        return [[names[node] for node in sorted(nodes)] for nodes in sets]

    advice = {"tight": named(tight_sets(*flow))}
    advised = part.advised(advice)
    if advised is None:
        return advice
    joined = component(len(names), graph.edges.keys() - (unusable_edges(*flow) or ()))
    if len(joined) < len(names):
        return advice | {"cuts": named([joined])}
    (circuit,) = advised.formula.circuits
    with SatSolver(advised.formula, "minicard") as solver:
        if solver.solve():
            raise CheckError("the engines disagree: sat finds a further tour")
    return advice | {"cuts": named(circuit.cuts)}


def _sequences(board: chess.Board, depth: int, played: str = "") -> Iterator[str]:
    if depth == 0:
        yield played.strip()
        return
    for move in list(board.legal_moves):
        board.push(move)
        yield from _sequences(board, depth - 1, f"{played} {move.uci()}")
        board.pop()
