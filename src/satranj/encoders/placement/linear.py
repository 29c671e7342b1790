"""Domination for a solver that bounds by linear programs.

It has no auxiliary variable, since each would weaken the relaxation.
"""

from satranj.encoders.boards import BoardEncoding, placement_encoding
from satranj.encoders.placement.domination import coverers_of
from satranj.encoders.placement.pieces import Graph, variables_of
from satranj.logic.formula import Formula
from satranj.models.placements import Domination


def encode(problem: Domination) -> BoardEncoding:
    formula, graph = Formula(), Graph(problem)
    on = variables_of(formula, problem)
    for coverers in coverers_of(graph, problem).values():
        formula.clause(on[at] for at in sorted(coverers))
    for clique in graph.cliques if problem.independent else ():
        formula.at_most(1, (on[square] for square in clique))
    formula.penalties = list(on.values())
    # Any other cover can be filled up, and a row with every square makes the bounds far slower.
    if problem.independent and problem.piece_count is not None:
        formula.between(problem.piece_count, problem.piece_count, on.values())
    return placement_encoding(formula, on, [])
