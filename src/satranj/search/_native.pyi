from collections.abc import Callable
from enum import Enum
from typing import TypeAlias

# Called about every 10 ms during a search, on the same thread. What it raises ends the search.
_Poll: TypeAlias = Callable[[], object]

def perft(fen: str, depth: int, poll: _Poll) -> int: ...
def mate_in_one(fen: str) -> str | None: ...
def checking_moves(fen: str) -> list[str]: ...

class Method(Enum):
    DEPTH_FIRST = 0
    PROOF_NUMBER = 1

class Flag:
    def set(self) -> None: ...
    def is_set(self) -> bool: ...

class NodeCount:
    def value(self) -> int: ...

class Endgames:
    def __init__(
        self,
        start: Position,
        white_wins: bool,
        aim: Aim,
        is_helped: bool,
        moves: int,
        most_bytes: int,
    ) -> None: ...
    def bytes(self) -> int: ...
    def men(self) -> int: ...
    def probe(self, position: Position, moves: int) -> tuple[int, int]: ...

class Table:
    def __init__(self, size: int, endgames: Endgames | None = None) -> None: ...

class Outcome:
    mate_in: int
    refutation: str | None

class Node:
    move: str
    replies: list[tuple[str, int]]
    threat: int | None
    line: list[str]
    length: int

class Failures:
    defences: list[tuple[str, list[str]]]
    harmless: list[str]
    has_dead_end: bool
    wins: list[str]

class Search:
    def __init__(
        self,
        table: Table,
        fen: str,
        given: str | None,
        flights: int | None,
        threat: int,
        checks_only: bool,
        defences: int | None,
        aim: Aim = ...,
        is_self: bool = False,
    ) -> None: ...
    def run(
        self,
        first_move: str | None,
        moves: int,
        method: Method,
        budget: int,
        stop: Flag,
        count: NodeCount | None = None,
    ) -> Outcome | None: ...
    def refuted_to(self) -> int: ...
    def strategy(self, outcome: Outcome, max_positions: int, poll: _Poll) -> list[Node]: ...
    def main_line(self, key: str, moves: int, poll: _Poll) -> list[str]: ...

class Aim(Enum):
    MATE = 0
    STALEMATE = 1

class Position:
    @staticmethod
    def of(fen: str) -> Position: ...
    def moves(self) -> list[str]: ...
    def most_forcing_first(self) -> list[str]: ...
    def after(self, move: str) -> Position: ...
    def after_pass(self) -> Position: ...
    def is_check(self) -> bool: ...
    def is_whites_turn(self) -> bool: ...
    def has_ended(self, aim: Aim) -> bool: ...
    def identity(self) -> tuple[int, int]: ...

class Game:
    def __init__(
        self,
        table: Table,
        start: Position,
        aim: Aim,
        is_self: bool,
        flights: int | None,
        threat: int,
        checks_only: bool,
        defences: int | None,
        poll: _Poll,
    ) -> None: ...
    def length(self, position: Position, moves: int) -> int: ...
    def is_won(self, position: Position, moves: int) -> bool: ...
    def winning_moves(self, position: Position, moves: int) -> list[str]: ...

class Defender:
    def __init__(
        self,
        table: Table,
        start: Position,
        aim: Aim,
        is_self: bool,
        flights: int | None,
        threat: int,
        checks_only: bool,
        defences: int | None,
        poll: _Poll,
    ) -> None: ...
    def failures(
        self, position: Position, moves: int, given: str | None, skipped: list[str], lists_all: bool
    ) -> Failures: ...

class Finales:
    @staticmethod
    def list(
        start: Position, plies: int, aim: Aim, most_steps: int, most_bytes: int, poll: _Poll
    ) -> Finales | None: ...
    def __len__(self) -> int: ...

class Help:
    def __init__(
        self, table: Table, white_wins: bool, aim: Aim, prunes: bool, poll: _Poll
    ) -> None: ...
    def aim_at(self, finales: Finales, start: Position, plies: int) -> None: ...
    def solutions(self, start: Position, first: str, plies: int, most: int) -> list[list[str]]: ...

class Shape(Enum):
    SET = 0
    PATH = 1
    CYCLE = 2

class SubtreeSearch:
    def __init__(
        self,
        threads: int,
        lists: bool,
        shape: Shape,
        symmetries: list[list[int]],
        prefix: list[int],
        first: int,
        last: int,
    ) -> None: ...
    def begun(self) -> int: ...
    def subtrees(self) -> int: ...
    def take(self) -> list[list[int]]: ...
    def count(self) -> int: ...
    def stop(self) -> None: ...

class Task:
    def __init__(
        self,
        reach: list[list[int]],
        allowed: list[int],
        uncovered: list[int],
        least: int,
        most: int,
        independent: bool,
        dominating: bool,
        leave: int,
        private_squares: list[list[int]],
        symmetries: list[list[int]],
    ) -> None: ...

def covers(search: SubtreeSearch, task: Task) -> None: ...
def queen_covers(
    search: SubtreeSearch, side: int, queens: int, independent: bool, one_parity: bool
) -> None: ...
def independent_sets(search: SubtreeSearch, task: Task) -> None: ...
def irredundant_sets(search: SubtreeSearch, task: Task) -> None: ...
def safe_placements(search: SubtreeSearch, task: Task) -> None: ...
def queens(search: SubtreeSearch, allowed: list[int], symmetries: list[list[int]]) -> None: ...
def tours(
    search: SubtreeSearch, leaps: list[list[int]], ends: list[tuple[int, int, int]], closed: bool
) -> None: ...

class Course:
    def __init__(self, aim: Aim, is_self: bool, is_series: bool, has_reply: bool) -> None: ...
    def finales(
        self,
        start: Position,
        plies: int,
        most_steps: int,
        most_bytes: int,
        poll: Callable[[], None],
    ) -> Finales | None: ...

class LineSearch:
    def __init__(
        self,
        table: Table,
        start: Position,
        course: Course,
        plies: int,
        is_shortest: bool,
        finales: Finales | None,
        poll: Callable[[], None],
    ) -> None: ...
    def solutions(self, first: str, most: int) -> list[list[str]]: ...

class SeriesGraph:
    def __init__(
        self,
        table: Table,
        start: Position,
        course: Course,
        most_moves: int,
        most_bytes: int,
        poll: Callable[[], None],
    ) -> None: ...
    def rules_out(self, moves: int) -> bool: ...

class Reflex:
    def __init__(
        self, table: Table, aim: Aim, binds_both: bool, poll: Callable[[], None]
    ) -> None: ...
    def length(self, position: Position, moves: int, /) -> int: ...
    def is_won(self, position: Position, moves: int, /) -> bool: ...

def can_end(position: Position, aim: Aim, /) -> bool: ...

MOST_TOUR_SLOTS: int
MOST_PLACEMENT_SLOTS: int

class Edge:
    def __init__(self, slot: int, is_marked: bool, /) -> None: ...

class TourStep:
    def __init__(
        self,
        slot: int,
        edges: list[Edge],
        exhausted: list[int],
        nearly_exhausted: list[int],
        rest: list[int] | None,
    ) -> None: ...

class PlacementStep:
    def __init__(
        self,
        cost_of_piece: int | None,
        cost_of_none: int | None,
        blocked_by: int | None,
        covers: list[int],
        pieces: int,
        fewest_pieces: int,
        leaving: list[tuple[int, int]],
    ) -> None: ...

class PlacementRules:
    def __init__(
        self, most_pieces: int, most_cost: int, must_cover: bool, cheapest_only: bool
    ) -> None: ...

class Placements:
    pieces: int
    cost: int
    count: list[int]

class Sweep:
    def __init__(self, threads: int, most_bytes: int) -> None: ...
    def stop(self) -> None: ...
    def steps_done(self) -> int: ...
    def states(self) -> int: ...
    def cycles(self, slots: int, steps: list[TourStep], odd_only: bool, /) -> list[int]: ...
    def placements(
        self, slots: int, steps: list[PlacementStep], rules: PlacementRules, /
    ) -> list[Placements]: ...

class Checker:
    def __init__(self, variables: int, clauses: bytes) -> None: ...
    def check(self, lines: bytes) -> None: ...
    def has_empty_clause(self) -> bool: ...
    @property
    def line_number(self) -> int: ...

class Elaborator:
    def __init__(self, variables: int, clauses: bytes) -> None: ...
    def read(self, lines: bytes) -> None: ...
    def find_hints(self) -> None: ...
    def next_lines(self) -> bytes: ...
