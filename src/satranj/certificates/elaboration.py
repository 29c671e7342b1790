"""Turns a DRAT refutation without RAT steps into trimmed LRAT, by checking it backward.

A forward pass takes the lemmas on trust until unit propagation finds a conflict. A backward pass
then derives each lemma that the conflict needs, and notes the clauses that it used as its hints
(Goldberg and Novikov, DATE 2003). A clause is deleted after its last use.

Nothing here is trusted, since the result goes to a checker. `native/proofs/elaborator.cpp` does
the same in C++, and also prefers the clauses that are already needed, for a shorter proof.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, BinaryIO

from satranj.search import has_kernel

if TYPE_CHECKING:
    from satranj.search import _native

_BLOCK_BYTES = 1 << 20
_LONGEST_LINE = 1 << 24


def elaborate(drat: BinaryIO, variables: int, clauses: bytes) -> Iterator[bytes]:
    """The LRAT, a piece at a time. `clauses` are DIMACS with no header, and one clause a line.

    Raises ValueError if `drat` does not refute them.
    """
    elaborator = _new_elaborator(variables, clauses)
    while block := drat.read(_BLOCK_BYTES):
        if len(rest := drat.readline(_LONGEST_LINE)) == _LONGEST_LINE:
            raise ValueError("a line is not a clause")
        elaborator.read(block + rest)
    elaborator.find_hints()
    return iter(elaborator.next_lines, b"")


def _new_elaborator(variables: int, clauses: bytes) -> "Elaborator | _native.Elaborator":
    if has_kernel():
        from satranj.search import _native

        return _native.Elaborator(variables, clauses)
    return Elaborator(variables, clauses)


@dataclass(eq=False, slots=True)
class _Clause:
    literals: list[int]
    """The first two are watched."""
    id: int = 0
    """A lemma gets one only when it is written."""
    source: "_Clause | None" = None
    """Of a lemma that is that clause without its false or repeated literals."""
    hints: "list[_Clause]" = field(default_factory=list)
    last_user: "_Clause | None" = None
    """None while no lemma needs it."""


class _Propagator:
    def __init__(self) -> None:
        self.reasons: dict[int, _Clause | None] = {}
        """For each true literal, the clause that implied it."""
        self.trail: list[int] = []
        self._watches: defaultdict[int, dict[_Clause, None]] = defaultdict(dict)

    def watch(self, clause: _Clause) -> None:
        """Literals that are not false come first, and then those that backtracking frees first."""
        literals, reasons = clause.literals, self.reasons
        literals.sort(key=lambda literal: -literal in reasons)
        if len(literals) > 1:
            if -literals[1] in reasons:
                literals[1:] = sorted(literals[1:], key=self._position, reverse=True)
            self._watches[literals[0]][clause] = self._watches[literals[1]][clause] = None

    def _position(self, false_literal: int) -> int:
        return self.trail.index(-false_literal)

    def unwatch(self, clause: _Clause) -> None:
        for literal in clause.literals[:2]:
            self._watches[literal].pop(clause, None)

    def assign(self, literal: int, reason: _Clause | None) -> None:
        self.reasons[literal] = reason
        self.trail.append(literal)

    def propagate(self, first: int) -> _Clause | None:
        """From that place in the trail. Returns a clause whose literals are all false."""
        true, watches = self.reasons, self._watches
        while first < len(self.trail):
            falsified, first = -self.trail[first], first + 1
            for clause in list(watches[falsified]):
                literals = clause.literals
                other = literals[0] + literals[1] - falsified
                if other in true:
                    continue
                for place in range(2, len(literals)):
                    if -(literal := literals[place]) not in true:
                        literals[0], literals[1], literals[place] = other, literal, falsified
                        watches[literal][clause] = watches[falsified].pop(clause)
                        break
                else:
                    if -other in true:
                        return clause
                    self.assign(other, clause)
        return None

    def backtrack(self, trail_size: int) -> None:
        while len(self.trail) > trail_size:
            del self.reasons[self.trail.pop()]


class Elaborator:
    """Call `read` for all the DRAT, then `find_hints`, and then `next_lines` for all the LRAT."""

    def __init__(self, variables: int, clauses: bytes) -> None:
        self._variables = variables
        self._propagator = _Propagator()
        self._steps: list[tuple[_Clause, bool]] = []
        """Each clause, and whether it is deleted there rather than added."""
        self._by_literals: defaultdict[frozenset[int], list[_Clause]] = defaultdict(list)
        self._is_refuted = False
        self._lemmas_to_write: list[_Clause] = []
        lines = clauses.splitlines()
        self._last_id = len(lines)
        for number, line in enumerate(lines, 1):
            original = _Clause(self._parse(line), number)
            # Some checkers never take a clause with a repeated literal for a unit.
            has_repeats = len(original.literals) < len(line.split()) - 1
            self._add(_Clause(original.literals[:], source=original) if has_repeats else original)

    def read(self, lines: bytes) -> None:
        for line in map(bytes.strip, lines.split(b"\n")):
            if self._is_refuted:
                return
            if line.startswith(b"d"):
                self._delete(self._parse(line[1:]))
            elif line and not line.startswith(b"c"):
                self._add(_Clause(self._parse(line)))

    def _parse(self, line: bytes) -> list[int]:
        try:
            *literals, end = map(int, line.split())
        except ValueError:
            raise ValueError("a line is not a clause") from None
        if end or 0 in literals:
            raise ValueError("a line is not a clause")
        if max(map(abs, literals), default=0) > self._variables:
            raise ValueError("a variable is not in the formula")
        return list(dict.fromkeys(literals))

    def _add(self, clause: _Clause) -> None:
        literals, true = clause.literals, self._propagator.reasons
        if self._is_refuted or any(literal in true for literal in literals):
            return
        self._steps.append((clause, False))
        self._propagator.watch(clause)
        if len(literals) > 1:
            self._by_literals[frozenset(literals)].append(clause)
        if not literals or -literals[0] in true:
            self._conclude(clause)
        elif len(literals) == 1 or -literals[1] in true:
            self._fix(literals[0], clause)

    def _fix(self, literal: int, reason: _Clause) -> None:
        """Each literal that follows gets a unit clause, so that one hint gives it."""
        propagator, first = self._propagator, len(self._propagator.trail)
        propagator.assign(literal, reason)
        conflict = propagator.propagate(first)
        for fixed in propagator.trail[first:]:
            if (source := propagator.reasons[fixed]) and len(source.literals) > 1:
                propagator.reasons[fixed] = unit = _Clause([fixed], source=source)
                self._steps.append((unit, False))
        if conflict:
            self._conclude(conflict)

    def _conclude(self, conflict: _Clause) -> None:
        self._steps.append((_Clause([], source=conflict), False))
        self._is_refuted = True

    def _delete(self, literals: list[int]) -> None:
        """Units stay, and a clause that is not there is no fault: keeping one is always sound."""
        if copies := self._by_literals.get(frozenset(literals)):
            self._propagator.unwatch(clause := copies.pop())
            self._steps.append((clause, True))

    def find_hints(self) -> None:
        if not self._is_refuted:
            raise ValueError("it does not reach the empty clause")
        propagator, trail = self._propagator, self._propagator.trail
        for clause, is_deletion in reversed(self._steps):
            if is_deletion:
                propagator.watch(clause)
                continue
            propagator.unwatch(clause)
            if trail and propagator.reasons[trail[-1]] is clause:
                propagator.backtrack(len(trail) - 1)
            if not clause.id and (clause.last_user or not clause.literals):
                self._derive(clause)

    def _derive(self, lemma: _Clause) -> None:
        propagator, fixed = self._propagator, len(self._propagator.trail)
        for literal in lemma.literals:
            if -literal not in propagator.reasons:
                propagator.assign(-literal, None)
        if not (conflict := lemma.source or propagator.propagate(fixed)):
            raise ValueError("a lemma does not follow by unit propagation")
        lemma.hints = self._hints(lemma, conflict)
        for hint in lemma.hints:
            hint.last_user = hint.last_user or lemma
        self._lemmas_to_write.append(lemma)
        propagator.backtrack(fixed)

    def _hints(self, lemma: _Clause, conflict: _Clause) -> list[_Clause]:
        hints, assumed = [conflict], set(lemma.literals)
        unexplained = set(conflict.literals) - assumed
        for literal in reversed(self._propagator.trail):
            if -literal in unexplained and (reason := self._propagator.reasons[literal]):
                hints.append(reason)
                unexplained.update(each for each in reason.literals if each not in assumed)
        return hints[::-1]

    def next_lines(self) -> bytes:
        """Empty when there are no more."""
        if not self._lemmas_to_write:
            return b""
        lemma = self._lemmas_to_write.pop()
        lemma.id = self._last_id = self._last_id + 1
        lines = _line([lemma.id, *lemma.literals, 0, *(hint.id for hint in lemma.hints)])
        unused = [hint.id for hint in lemma.hints if hint.last_user is lemma]
        if unused and lemma.literals:
            lines += _line([lemma.id, "d", *unused])
        return lines


def _line(words: Iterable[object]) -> bytes:
    return f"{' '.join(map(str, words))} 0\n".encode()
