"""Views and the facts that all answers share, as the terminal shows them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from satranj.models.answer import Answer, Estimate, Variant
from satranj.models.board import Board, Square, file_name, parse_square
from satranj.models.effort import Stats, duration
from satranj.models.view import Panel, View

_OUTCOMES = {"solved": "Solved", "impossible": "No solution", "unknown": "Unknown"}
_MAX_WIDTH = 200
_MAX_HEIGHT = 1000
_WRAP = 100
_LETTERS = {"queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "king": "K", "pawn": "P"}


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def view_lines(view: View) -> Iterator[str]:
    yield from (view.title, *view.notes)
    yield f"\n{_diagram(view.fen)}\n" if view.fen else ""
    yield from (panel_text(panel) + "\n" for panel in view.panels)
    yield from view.lines
    yield from view.closing


def verified_lines(heading: View, answer: Answer) -> Iterator[str]:
    """What a check has established."""
    if heading.fen:
        yield from (f"{heading.title}: {heading.fen}", f"\n{_diagram(heading.fen)}\n")
    else:
        yield heading.title
    yield f"Verified: {answer.claim}" if answer.claim else outcome(answer)
    if proof := answer.proof:
        witnesses = len(answer.solutions or answer.strategies or answer.witnesses or ())
        sizes = {"solution": witnesses, "counting argument": proof.arguments}
        checked = [counted(number, what) for what, number in sizes.items() if number]
        if proof.refutations:
            checked.append(f"{counted(proof.refutations, 'refutation')} by {proof.checker}")
        yield f"Checked {', '.join(checked) or 'the refuting move'}, in {answer.seconds:.2f} s"


def count_lines(answer: Answer, noun: str) -> list[str]:
    if not answer.count:
        return []
    found = counted(answer.count, noun)
    sizes = {str(size): f"{count:,}" for size, count in (answer.by_size or {}).items()}
    table = aligned([("pieces", f"{noun}s"), *sizes.items()]) if sizes else []
    return [*table, found if answer.complete else f"At least {found}"]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.rjust, row, widths)).rstrip() for row in rows]


def extras(answer: Answer) -> Iterator[str]:
    if variant := answer.variant:
        yield from _variant_lines(variant)
    if answer.stats:
        yield from ("", *stats_table(answer.stats), "")
    if effort := answer.effort:
        resumed = f", {effort.resumed:,} from the journal" if effort.resumed else ""
        yield f"In {counted(effort.parts, 'part')}{resumed}; {effort.seconds:.2f} s in all"
    if answer.proof:
        yield f"Certificate in {answer.proof.path}: {answer.claim}"


def _variant_lines(variant: Variant) -> Iterator[str]:
    if variant.constraints:
        yield f"With {counted(variant.constraints, 'added constraint')}"
    if isinstance(variant.objective, tuple):
        yield "The optimum of the added objective is from {} to {}".format(*variant.objective)
    elif variant.objective is not None:
        yield f"The optimum of the added objective is {variant.objective}"


def outcome(answer: Answer) -> str:
    return ": ".join(filter(None, (_OUTCOMES[answer.status], answer.reason)))


def evidence(answer: Answer) -> str:
    engine = f"{answer.engine} ({answer.solver})" if answer.solver else answer.engine
    engine += "" if answer.seed is None else f" with seed {answer.seed}"
    check = answer.cross_check
    notes = _checks(answer, f" by {check.engine}" if check else "")
    if check and check.closed_form:
        notes.append(_agreement_of_closed_form(answer))
    return "; ".join([f"Engine {engine}, {answer.seconds:.2f} s", *notes])


def _agreement_of_closed_form(answer: Answer) -> str:
    """It builds one solution, so it says nothing of how many there are."""
    if not answer.count:
        return "the closed form agrees"
    subject = "that a solution exists" if answer.value is None else "on the optimum"
    return f"the closed form agrees {subject}"


def table_evidence(weakest: Answer, engines: Iterable[str], seconds: float) -> str:
    return "; ".join([f"Engine {', '.join(engines)}, {seconds:.2f} s", *_checks(weakest, "")])


def _checks(answer: Answer, by_whom: str) -> list[str]:
    notes = [
        f"{what} checked" for what in ("witness", "proof") if f"{what}-checked" in answer.evidence
    ]
    if "lp-bound" in answer.evidence:
        notes.append("bounded by linear programming, in floating point")
    if "cross-checked" in answer.evidence:
        notes.append(f"cross-checked{by_whom}")
    elif answer.cross_check:
        notes.append(not_cross_checked(answer))
    return notes


def not_cross_checked(answer: Answer) -> str:
    check = answer.cross_check
    assert check
    late = answer.engine if answer.timed_out else check.engine
    if check.outcome == "too-large":
        return f"not cross-checked: too large for {late}"
    return f"not cross-checked: {late} ran out of time"


def stats_table(stats: Stats) -> Iterator[str]:
    total = "total" if stats.formulas == 1 else f"total of {stats.formulas:,} formulas"
    sizes = (*stats.rules.items(), (total, stats.total))
    rows = [("rule", "variables", "clauses")]
    rows += ((rule, f"{size.variables:,}", f"{size.clauses:,}") for rule, size in sizes)
    name, variables, clauses = (max(map(len, column)) for column in zip(*rows, strict=True))
    return (f"{row[0]:{name}}  {row[1]:>{variables}}  {row[2]:>{clauses}}" for row in rows)


def estimate_lines(estimate: Estimate) -> Iterator[str]:
    for n, seconds in estimate.measured.items():
        yield f"  #{n}: {seconds:.3f} s"
    if estimate.predicted is None:
        yield "Unknown: the time limit ran out before two lengths were measured"
        return
    if estimate.growth:
        yield f"Each move multiplies the time by about {estimate.growth:.1f}"
    yield f"Estimate for every key, on {estimate.engine}: {duration(estimate.predicted)}"
    yield "One key, if there is one, is often found far sooner"


def panel_text(panel: Panel) -> str:
    """A board too large to read is left out, and the squares are listed."""
    board, names = panel.board, panel.names
    widest = 1 if panel.piece else len(str(len(names)))
    width = max(widest, len(file_name(board.files - 1)))
    if board.files * (width + 1) > _MAX_WIDTH or board.ranks > _MAX_HEIGHT:
        return _listed(names)
    squares = tuple(map(parse_square, names))
    if not panel.piece:
        return _grid(board, {square: str(step) for step, square in enumerate(squares, 1)})
    marks = dict.fromkeys(panel.forbidden, "x") | dict.fromkeys(panel.safe, "o")
    marks |= dict.fromkeys(squares, _LETTERS.get(panel.piece, "L"))
    return f"{_grid(board, marks)}\n{_listed(names)}".rstrip()


def _diagram(fen: str) -> str:
    rows = re.sub("[1-8]", lambda run: "." * int(run[0]), fen.split()[0]).split("/")[::-1]
    marks = {(file, rank): mark for rank, row in enumerate(rows) for file, mark in enumerate(row)}
    return _grid(Board(8, 8), marks)


def _listed(names: Sequence[str]) -> str:
    per_line = _WRAP // (max(map(len, names), default=0) + 1)
    return "\n".join(" ".join(names[at : at + per_line]) for at in range(0, len(names), per_line))


def _grid(board: Board, marks: Mapping[Square, str]) -> str:
    files = [file_name(file) for file in range(board.files)]
    width = max(map(len, (*files, *marks.values())))
    margin = len(str(board.ranks))

    def row(label: str, cells: list[str]) -> str:
        return f"{label:>{margin}}  " + " ".join(cell.rjust(width) for cell in cells)

    def mark(square: Square) -> str:
        return marks.get(square, ".") if square in board else "#"

    ranks = [
        row(str(rank + 1), [mark((file, rank)) for file in range(board.files)])
        for rank in reversed(range(board.ranks))
    ]
    return "\n".join([*ranks, row("", files)])
