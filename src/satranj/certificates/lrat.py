"""Checks an LRAT refutation (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, CADE 2017).

The formula's clauses have the ids 1, 2, 3 and so on. Each line of the proof is one of:

- `ID LITERALS 0 HINTS 0`, a new clause. With its literals assumed false, each hint in turn must
  name a clause that is a unit, until one names a clause that is false;
- `ID d IDS 0`, which deletes clauses.

Ids must rise, and at the end there must be an empty clause. RAT steps, which have negative hints or
new variables, are rejected. Memory grows only with the clauses that the proof has derived.

Two more rules keep it from accepting what cake_lpr rejects. A clause of the formula is no unit if
it repeats its open literal. A new clause may repeat none, since there that can begin a witness.

This has the last word on a certificate, so it shares no code with the solvers or the elaborator.
`native/proofs/checker.cpp` is the same checker in C++.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from satranj.search import has_kernel

if TYPE_CHECKING:
    from satranj.search import _native

_BLOCK_BYTES = 1 << 18
_LONGEST_LINE = 1 << 25
_NUMBER = re.compile(rb"(?!-0+\Z)-?[0-9]{1,18}")
_WORD = re.compile(rb"[^ ]+")
_DELETION = re.compile(rb" *+[^ ]++ ++d ")


def fault_in(proof: BinaryIO, variables: int, clauses: bytes) -> str | None:
    """None if it refutes `clauses`, which are DIMACS with no header, and one clause a line."""
    checker = _new_checker(variables, clauses)
    while lines := proof.read(_BLOCK_BYTES):
        end_of_line = proof.readline(_LONGEST_LINE)
        if len(end_of_line) == _LONGEST_LINE:
            return f"a line is longer than {_LONGEST_LINE:,} bytes"
        try:
            checker.check(lines + end_of_line)
        except ValueError as fault:
            return f"line {checker.line_number}: {fault}"
    return None if checker.has_empty_clause() else "it does not end with the empty clause"


def _new_checker(variables: int, clauses: bytes) -> "Checker | _native.Checker":
    if has_kernel():
        from satranj.search import _native

        return _native.Checker(variables, clauses)
    return Checker(variables, clauses)


class Checker:
    """Every fault raises ValueError."""

    def __init__(self, variables: int, clauses: bytes) -> None:
        self.line_number = 0
        self._variables = variables
        self._clauses = {
            number: tuple(map(int, line.split()[:-1]))
            for number, line in enumerate(clauses.splitlines(), 1)
        }
        self._last_id = len(self._clauses)

    def check(self, lines: bytes) -> None:
        """Check the next whole lines of the proof."""
        for line in lines.removesuffix(b"\n").split(b"\n"):
            self.line_number += 1
            self._check_step(line.removesuffix(b"\r"))

    def has_empty_clause(self) -> bool:
        return () in self._clauses.values()

    def _check_step(self, line: bytes) -> None:
        # One word at a time, since a list of them would take many times the line's memory.
        words = (match[0] for match in _WORD.finditer(line))
        if (new_id := _number(next(words, None))) < 0:
            raise ValueError(f"id {new_id} is negative")
        if _DELETION.match(line):
            next(words)
            for deleted in _up_to_zero(words):
                if self._clauses.pop(deleted, None) is None:
                    raise ValueError(f"deletion {deleted} names no clause")
        elif new_id <= self._last_id:
            raise ValueError(f"id {new_id} is not above those before it")
        else:
            clause = tuple(map(self._known, _up_to_zero(words)))
            if len(false := set(clause)) < len(clause):
                raise ValueError("it repeats a literal")
            self._follow_hints(false, _up_to_zero(words))
            self._clauses[new_id], self._last_id = clause, new_id
        if next(words, None):
            raise ValueError("it goes on after its last 0")

    def _follow_hints(self, false: set[int], hints: Iterator[int]) -> None:
        has_conflict = False
        for hint in hints:
            if hint not in self._clauses:
                raise ValueError(f"hint {hint} names no clause")
            if has_conflict:
                continue
            still_open = [literal for literal in self._clauses[hint] if literal not in false]
            if len(still_open) > 1:
                raise ValueError(f"hint {hint} is not a unit")
            for unit in still_open:
                false.add(-unit)
            has_conflict = not still_open
        if not has_conflict:
            raise ValueError("its hints lead to no conflict")

    def _known(self, literal: int) -> int:
        if abs(literal) > self._variables:
            raise ValueError(f"variable {abs(literal)} is not in the formula")
        return literal


def _up_to_zero(words: Iterator[bytes]) -> Iterator[int]:
    while number := _number(next(words, None)):
        yield number


def _number(word: bytes | None) -> int:
    if word is None:
        raise ValueError("it is cut short")
    if not _NUMBER.fullmatch(word):
        raise ValueError("it has a word that is no number of up to 18 digits")
    return int(word)
