from itertools import combinations, permutations, product
from math import comb, factorial, lcm

import pytest

from satranj.logic.cardinality import lower_to_clauses
from satranj.logic.circuit import moduli
from satranj.logic.formula import FALSE, TRUE, Formula
from satranj.logic.gates import Gates
from satranj.solvers.catalogue import SOLVERS
from satranj.solvers.cpsat import CpSatSolver
from satranj.solvers.optimise import minimise
from satranj.solvers.sat import SatSolver


def lowered(formula):
    lower_to_clauses(formula)
    return SatSolver(formula, "cadical195")


BACK_ENDS = {
    "cadical": lambda formula: SatSolver(formula, "cadical195"),
    "minicard": lambda formula: SatSolver(formula, "minicard"),
    "cpsat": CpSatSolver,
    "export": lowered,
}


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    return BACK_ENDS[request.param]


@pytest.mark.parametrize(
    ("size", "chosen"), [(1, 1), (5, 2), (8, 2), (30, 1), (12, 3), (12, 11), (40, 38)]
)
def test_exact_cardinality_has_the_right_number_of_models(back_end, size, chosen):
    formula = Formula()
    variables = list(formula.variables("x", range(size)).values())
    formula.between(chosen + 1, chosen + 1, [*variables, TRUE, FALSE])
    with back_end(formula) as solver:
        assert sum(1 for _ in solver.models(variables)) == comb(size, chosen)


@pytest.mark.parametrize(("least", "most"), [(0, 0), (0, 4), (3, 7), (9, 20), (13, 13)])
def test_a_range_admits_exactly_the_sums_within_it(back_end, least, most):
    formula = Formula()
    variables = list(formula.variables("x", range(12)).values())
    formula.between(least, most, variables)
    with back_end(formula) as solver:
        for total in range(13):
            pinned = variables[:total] + [-variable for variable in variables[total:]]
            assert bool(solver.solve(pinned)) == (least <= total <= most)


def test_a_circuit_has_one_model_per_cycle(back_end):
    formula = Formula()
    edges = formula.variables("edge", list(combinations(range(6), 2)))
    formula.circuit(6, edges)
    with back_end(formula) as solver:
        assert sum(1 for _ in solver.models(list(edges.values()))) == factorial(5) // 2


@pytest.mark.parametrize(("first", "second"), [(3, 3), (4, 6), (6, 30), (30, 6), (3, 210), (5, 0)])
def test_two_rings_or_a_lone_node_are_no_circuit(back_end, first, second):
    formula = Formula()
    rings = [(0, first), (first, second)]
    pairs = [(start + i, start + (i + 1) % size) for start, size in rings for i in range(size)]
    formula.circuit(first + max(second, 1), formula.variables("edge", pairs))
    with back_end(formula) as solver:
        assert solver.solve() is None


def test_no_subtour_length_is_divisible_by_all_moduli():
    assert all(lcm(*moduli(nodes)) >= nodes for nodes in (*range(1, 500), 90_003))


def test_gates_match_their_truth_tables_on_variables_and_constants():
    formula = Formula()
    gates = Gates(formula)
    x, y, z = formula.variables("x", range(3)).values()
    cases = []
    for inputs in product((TRUE, FALSE, x, -x, y, z), repeat=3):
        cases += [
            (gates.all_of(inputs), inputs, lambda a, b, c: a and b and c),
            (gates.any_of(inputs), inputs, lambda a, b, c: a or b or c),
            (gates.or_both(*inputs), inputs, lambda a, b, c: a or (b and c)),
            (gates.count(inputs, 2)[2], inputs, lambda a, b, c: a + b + c >= 2),
        ]
    with SatSolver(formula, "cadical195") as solver:
        for pinned in product((x, -x), (y, -y), (z, -z)):
            for output, inputs, meaning in cases:
                value = meaning(*(literal in (TRUE, *pinned) for literal in inputs))
                assert solver.solve([*pinned, output if value else -output])
                assert not solver.solve([*pinned, -output if value else output])


def test_lexicographic_order_is_that_of_tuples():
    formula = Formula()
    variables = list(formula.variables("x", range(6)).values())
    Gates(formula).lexicographically_at_least(variables[:3], variables[3:])
    with SatSolver(formula, "cadical195") as solver:
        for bits in product((1, -1), repeat=6):
            pinned = [bit * variable for bit, variable in zip(bits, variables, strict=True)]
            assert bool(solver.solve(pinned)) == (bits[:3] >= bits[3:])


@pytest.mark.parametrize("name", SOLVERS)
def test_every_solver_honours_assumptions_and_later_clauses(name):
    formula = Formula()
    with SatSolver(formula, name) as solver:
        assert solver.solve()
        x, y = formula.variables("x", range(2)).values()
        formula.exactly_one((x, y))
        assert solver.solve([x, y]) is None
        assert solver.solve([-x]).holds(y)
        formula.clause(())
        assert solver.solve() is None


def test_minimise_keeps_true_bounds_and_ends_on_the_optimum():
    for optimum, start in filter(lambda pair: pair[0] < pair[1], permutations(range(25), 2)):

        def at_most(size, optimum=optimum):
            return range(size) if size >= optimum else None

        steps = list(minimise(at_most, len, 0, range(start)))
        assert all(lower <= optimum <= upper == len(best) for lower, upper, best in steps)
        assert steps[-1] == (optimum, optimum, range(optimum))


def test_cases_that_leave_a_model_out_do_not_lose_it():
    formula = Formula()
    one, other = formula.variable(), formula.variable()
    formula.exactly_one([one, other])
    formula.cases += [[one, other], [one]]
    with SatSolver(formula, "cadical195") as solver:
        assert [model.holds(one) for model in solver.models([one, other])] == [True, False]


def test_adding_two_counts():
    for bits in product((False, True), repeat=5):
        gates = Gates(formula := Formula())
        variables = [formula.variable() for _ in bits]
        total = gates.add(gates.count(variables[:2], 3), gates.count(variables[2:], 3))
        pinned = [each if bit else -each for each, bit in zip(variables, bits, strict=True)]
        with SatSolver(formula, "minisat22") as solver:
            for number, at_least in enumerate(total):
                assert bool(solver.solve([*pinned, at_least])) == (sum(bits) >= number)
                assert bool(solver.solve([*pinned, -at_least])) == (sum(bits) < number)
