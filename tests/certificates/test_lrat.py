"""The LRAT checker and the elaborator, each in C++ and in Python."""

import io
import random
from itertools import product

import pytest

from forgeries import VARIABLES, made_satisfiable, mutated, random_formula, refuted
from satranj import Board, Domination, check, solve
from satranj.certificates import elaboration, lrat
from satranj.logic.dimacs import clause_lines
from satranj.solvers.proof import refute

FOUR = b"1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n"
HUGE = 10**18 - 1


@pytest.fixture(params=["native", "python"])
def language(request, monkeypatch):
    if request.param == "native":
        request.getfixturevalue("native")
    for module in (lrat, elaboration):
        monkeypatch.setattr(module, "has_kernel", lambda: request.param == "native")


def fault_in(proof, clauses=FOUR, variables=2):
    return lrat.fault_in(io.BytesIO(proof), variables, clauses)


def elaborated(drat, clauses=FOUR, variables=2):
    return b"".join(elaboration.elaborate(io.BytesIO(drat), variables, clauses))


@pytest.mark.parametrize(
    "proof",
    [
        "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n",
        "5 1 0 1 2 0\r\n6 0 5 3 4 0\r\n",
        "5  1 0 1 2 3 0 \n6 0 5 3 4 0",
        f"{HUGE - 1} 1 0 1 2 0\n{HUGE} 0 {HUGE - 1} 3 4 0\n",
    ],
)
def test_a_refutation_is_accepted(language, proof):
    assert fault_in(proof.encode()) is None


@pytest.mark.parametrize(
    ("proof", "fault"),
    [
        ("", "it does not end with the empty clause"),
        ("5 1 0 1 2 0\n", "it does not end with the empty clause"),
        ("5 1 0 1 2 0\n6 0 5 3 4 0\n6 d 6 0\n", "it does not end with the empty clause"),
        ("5 0 0\n", "line 1: its hints lead to no conflict"),
        ("5 1 0 1 0\n", "line 1: its hints lead to no conflict"),
        ("5 0 1 2 0\n", "line 1: hint 1 is not a unit"),
        # What one step has assumed does not hold in the next.
        ("5 1 0 1 2 0\n6 0 1 0\n", "line 2: hint 1 is not a unit"),
        # A hint that is already true is no conflict.
        ("5 1 0 1 1 0\n", "line 1: its hints lead to no conflict"),
        ("5 1 1 0 1 2 0\n6 0 5 3 4 0\n", "line 1: it repeats a literal"),
        ("5 0 5 0\n", "line 1: hint 5 names no clause"),
        ("5 1 0 -1 2 0\n", "line 1: hint -1 names no clause"),
        (f"5 1 0 {2**32 + 1} 2 0\n", f"line 1: hint {2**32 + 1} names no clause"),
        ("4 d 2 0\n5 1 0 1 2 0\n", "line 2: hint 2 names no clause"),
        ("9 1 0 1 2 0\n9 d 9 0\n10 0 9 3 4 0\n", "line 3: hint 9 names no clause"),
        ("4 d 2 2 0\n", "line 1: deletion 2 names no clause"),
        ("4 d -1 0\n", "line 1: deletion -1 names no clause"),
        ("4 1 0 1 2 0\n", "line 1: id 4 is not above those before it"),
        ("5 1 0 1 2 0\n5 d 5 0\n5 1 0 1 2 0\n", "line 3: id 5 is not above those before it"),
        ("-5 d 0\n", "line 1: id -5 is negative"),
        ("5 3 0 0\n", "line 1: variable 3 is not in the formula"),
        (f"5 -{2**32 + 1} 0 0\n", f"line 1: variable {2**32 + 1} is not in the formula"),
        ("5 1 0 1 2\n0\n", "line 1: it is cut short"),
        ("5 1 0 1 2 0\n6 0 5 3 4", "line 2: it is cut short"),
        ("\n", "line 1: it is cut short"),
        ("5 1 0 1 2 0 6 0 5 3 4 0\n", "line 1: it goes on after its last 0"),
        (f"5 1 0 {2**64 + 1} 2 0\n", "line 1: it has a word that is no number"),
        ("5 1 -0 1 2 0\n", "line 1: it has a word that is no number"),
        ("5 1 0 1 2 0\n6 0 5 3 4 0\n\0\xff", "line 3: it has a word that is no number"),
    ],
)
def test_a_forgery_is_rejected(language, proof, fault):
    assert fault_in(proof.encode()).startswith(fault)


def test_a_clause_that_repeats_its_open_literal_is_no_unit(language):
    assert fault_in(b"3 0 1 2 0\n", b"1 1 0\n-1 0\n") == "line 1: hint 1 is not a unit"
    assert fault_in(b"3 0 2 1 0\n", b"1 1 0\n-1 0\n") is None


def test_a_file_without_end_is_not_read_whole():
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            buffer[:] = b"1" * len(buffer)
            return len(buffer)

    assert "a line is longer than" in lrat.fault_in(io.BufferedReader(Endless()), 2, FOUR)
    with pytest.raises(ValueError, match="not a clause"):
        elaboration.elaborate(io.BufferedReader(Endless()), 2, FOUR)


def test_the_two_checkers_agree_and_never_refute_a_satisfiable_formula(native, monkeypatch):
    def verdict(proof, clauses):
        faults = set()
        for is_native in (True, False):
            monkeypatch.setattr(lrat, "has_kernel", lambda is_native=is_native: is_native)
            faults.add(fault_in(proof, clause_lines(clauses).encode(), VARIABLES))
        (fault,) = faults
        return fault

    chance, accepted = random.Random(1), []
    for _ in range(12):
        formula, proof = refuted(chance)
        for _ in range(30):
            accepted.append(verdict(mutated(proof, chance), formula.clauses) is None)
            forged = chance.choice([proof, mutated(proof, chance)])
            assert verdict(forged, made_satisfiable(formula, chance))
    assert 0 < sum(accepted) < len(accepted) / 2


def test_random_formulas_are_elaborated(language, tmp_path, monkeypatch):
    for module in (lrat, elaboration):
        monkeypatch.setattr(module, "_BLOCK_BYTES", 7)
    chance, refutations = random.Random(2), 0
    for number in range(60):
        formula = random_formula(chance, is_tidy=number % 3 == 0)
        formula.cases = list(map(list, product([2, -2], [3, -3])))[: number % 5]
        if refute(formula, drat := tmp_path / "drat"):
            clauses = clause_lines(formula.clauses).encode()
            proof = elaborated(drat.read_bytes(), clauses, VARIABLES)
            assert fault_in(proof, clauses, VARIABLES) is None
            refutations += 1
    assert refutations > 30


def test_a_proof_is_trimmed_and_clauses_are_deleted_after_their_last_use(language):
    proof = elaborated(b"3 2 0\nd 2 3 0\n1 0\n0\n", FOUR + b"1 3 0\n", 3)
    *lemmas, last = proof.splitlines()
    assert lemmas == [b"6 1 0 1 2 0", b"6 d 1 2 0", b"7 2 0 6 3 0", b"7 d 3 0"]
    assert last in (b"8 0 6 7 4 0", b"8 0 7 6 4 0")


@pytest.mark.parametrize(
    ("drat", "fault"),
    [
        (b"0\n", "does not follow"),
        (b"d 1 2 0\n1 0\n0\n", "does not follow"),
        (b"1 2 0\n", "does not reach the empty clause"),
        (b"3 0\n", "not in the formula"),
        (b"1\n", "not a clause"),
        (b"1-2 0\n", "not a clause"),
        (b"1 0 2 0\n", "not a clause"),
    ],
)
def test_wrong_drat_is_not_elaborated(language, drat, fault):
    with pytest.raises(ValueError, match=fault):
        elaborated(drat)


def test_a_certificate_needs_no_kernel(forked, monkeypatch, tmp_path):
    for module in (lrat, elaboration):
        monkeypatch.setattr(module, "has_kernel", lambda: False)
    solve(Domination(Board(8, 8), 4), proof=tmp_path, threads=1)
    assert check(tmp_path)[0].proof.refutations == 1
