"""DIMACS formulas and graphs, with comments that state the problem and name its variables."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from satranj.logic.dimacs import clause_lines
from satranj.logic.formula import Clause, Formula, Literal
from satranj.models.board import Square, square_name
from satranj.models.errors import InputError

_PROBLEM = re.compile(r"^c problem (.*)", re.MULTILINE)
_VARIANT = re.compile(r"^c variant (.*)", re.MULTILINE)
# In the WCNF of 2022, hard clauses begin with h and there is no size line.
_BODY = re.compile(r"^(?:p[ \t]+(w?cnf)[ \t]+([0-9]{1,18})[ \t].*\n(e )?|h[ \t])", re.MULTILINE)
_SHOWN_PER_LINE = 1000


class Exported(NamedTuple):
    """A CNF or a WCNF that satranj wrote, as far as its comments explain it."""

    problem: str
    """As JSON."""
    variant: str | None
    """As JSON, if a user has added to the problem's formula."""
    names: dict[int, str]
    variables: int
    is_weighted: bool
    is_intact: bool
    """The problem and the clauses are those that were exported."""
    body: str

    def hard_clauses(self) -> Iterator[Clause]:
        for row in _rows(self.body):
            if not self.is_weighted:
                yield [*map(int, row[:-1])]
            elif row[0] != "1":
                yield [*map(int, row[1:-1])]

    def penalties(self) -> list[Literal]:
        """A soft clause has the weight 1 and one literal."""
        soft = re.findall(r"^1 (-?[0-9]{1,10}) 0$", self.body, re.MULTILINE)
        return [-int(literal) for literal in soft] if self.is_weighted else []


def _rows(body: str) -> Iterator[list[str]]:
    for line in body.splitlines():
        if re.fullmatch(r"h?[-0-9 ]+ 0", line):
            yield line.split()


def cnf(formula: Formula, comments: Iterable[str], shown: Sequence[Literal]) -> str:
    """`c t pmc` and `c p show` tell a model counter to count the assignments to `shown`."""
    starts = range(0, max(len(shown), 1), _SHOWN_PER_LINE)
    rows = (" ".join(map(str, [*shown[at : at + _SHOWN_PER_LINE], 0])) for at in starts)
    body = (
        f"p cnf {formula.variable_count} {len(formula.clauses)}\n"
        + "".join(f"c p show {row}\n" for row in rows)
        + clause_lines(formula.clauses)
    )
    return _sealed(_preamble(formula, [*comments, "t pmc"]), body)


def qdimacs(formula: Formula, comments: Iterable[str]) -> str:
    blocks: list[tuple[str, range]] = []
    first = 1
    for universal in filter(None, formula.universals):
        blocks += ("e", range(first, universal.start)), ("a", universal)
        first = universal.stop
    blocks.append(("e", range(first, formula.variable_count + 1)))
    prefix = "".join(clause_lines([list(block)], f"{kind} ") for kind, block in blocks if block)
    size = f"p cnf {formula.variable_count} {len(formula.clauses)}\n"
    return _preamble(formula, comments) + size + prefix + clause_lines(formula.clauses)


def wcnf(formula: Formula, comments: Iterable[str], is_classic: bool) -> str:
    soft = [(-literal,) for literal in formula.penalties]
    # A weight of 1 always marks a soft clause.
    top = max(len(soft), 1) + 1
    size = f"p wcnf {formula.variable_count} {len(formula.clauses) + len(soft)} {top}\n"
    hard = clause_lines(formula.clauses, f"{top} " if is_classic else "h ")
    body = (size if is_classic else "") + hard + clause_lines(soft, "1 ")
    return _sealed(_preamble(formula, comments), body)


def edge_list(
    neighbours: Mapping[Square, Iterable[Square]], comments: Iterable[str]
) -> tuple[str, int]:
    """The text, and the number of edges."""
    vertex = {square: number for number, square in enumerate(neighbours, 1)}
    edges = sorted(
        (number, vertex[other])
        for square, number in vertex.items()
        for other in neighbours[square]
        if vertex[other] > number
    )
    lines = [f"c {comment}\n" for comment in comments]
    lines += (f"c vertex {number} {square_name(square)}\n" for square, number in vertex.items())
    lines.append(f"p edge {len(vertex)} {len(edges)}\n")
    lines += (f"e {one} {other}\n" for one, other in edges)
    return "".join(lines), len(edges)


def read_exported(text: str) -> Exported:
    text = text.replace("\r\n", "\n")
    start = _BODY.search(text)
    if not start or start[3]:
        raise InputError("it is not a formula in DIMACS CNF or WCNF, as --dimacs and --wcnf write")
    comments, body = text[: start.start()], text[start.start() :].rstrip() + "\n"
    problem, variant = _PROBLEM.search(comments), _VARIANT.search(comments)
    if not problem:
        raise InputError("no comment states its problem: give a file that --dimacs or --wcnf wrote")
    names = re.findall(r"^c var ([0-9]{1,18}) (.*?) *$", comments, re.MULTILINE)
    # The first release wrote a WCNF with no digest.
    has_no_digest = start[1] == "wcnf" and "\nc sha256 " not in comments
    return Exported(
        problem[1],
        variant and variant[1],
        {int(variable): name for variable, name in names},
        int(start[2]) if start[2] else max(map(int, re.findall(r"[0-9]{1,18}", body)), default=0),
        start[1] != "cnf",
        has_no_digest or f"c sha256 {_digest(comments, body)}" in comments,
        body,
    )


def _sealed(preamble: str, body: str) -> str:
    return f"{preamble}c sha256 {_digest(preamble, body)}\n{body}"


def _preamble(formula: Formula, comments: Iterable[str]) -> str:
    assert not formula.cardinalities, "lower the formula to clauses first"
    assert not formula.circuits, "lower the formula to clauses first"
    names = (f"var {variable} {name}" for variable, name in formula.names())
    lines = (*comments, "variables not named below are auxiliary", *names)
    return "".join(f"c {line}\n" for line in lines)


def _digest(comments: str, body: str) -> str:
    """Of the problem and its clauses."""
    stated = *_PROBLEM.findall(comments), *_VARIANT.findall(comments)
    return hashlib.sha256("".join([*stated, body]).encode()).hexdigest()
