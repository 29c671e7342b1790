"""Searches whose work on one thread is pinned: any change of order or pruning shows in them."""

from release.transcripts import POSITIONS, digest
from satranj import Board, Domination, Independence, Parameters, Queens, Tour, Unattacked, solve

LOYD = f"{POSITIONS['LOYD']} w - - 0 1"
ROOK_ENDING = f"{POSITIONS['ROOK_ENDING']} w - - 0 1"
SPECIAL = POSITIONS["SPECIAL"]
MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
METHODS = ("DEPTH_FIRST", "PROOF_NUMBER")

MATE_SEARCHES = {
    "three-mover": {"fen": LOYD, "moves": 3},
    "three-mover with moves to spare": {"fen": LOYD, "moves": 6},
    "a first move that wins": {"fen": LOYD, "moves": 4, "first_move": "e1f3"},
    "a first move that fails": {"fen": LOYD, "moves": 3, "first_move": "e1f3"},
    "a given move that wins": {"fen": LOYD, "moves": 3, "given": "g7g3"},
    "a given move that is refuted": {"fen": ROOK_ENDING, "moves": 6, "given": "e1e4"},
    "flights and threat": {"fen": LOYD, "moves": 5, "flights": 2, "threat": 2},
    "ending": {"fen": ROOK_ENDING, "moves": 9},
    "ending, too few moves": {"fen": ROOK_ENDING, "moves": 5},
    "ending, small table": {"fen": ROOK_ENDING, "moves": 5, "table_bytes": 1 << 14},
    "ending, flights": {"fen": ROOK_ENDING, "moves": 9, "flights": 5},
    "middlegame": {"fen": MIDDLEGAME, "moves": 4},
    "middlegame, defences": {"fen": MIDDLEGAME, "moves": 4, "defences": 42},
    "special moves": {"fen": SPECIAL, "moves": 4},
    "special moves, checks": {"fen": SPECIAL, "moves": 7, "checks_only": True},
    "special moves, threat": {"fen": SPECIAL, "moves": 6, "threat": 2},
    "special moves, defences": {"fen": SPECIAL, "moves": 6, "defences": 5},
}

LISTINGS = {
    "queens": Queens(8),
    "queens, placed and forbidden": Queens(9, place=["c4"], forbid=["a1"]),
    "covers by queens": Domination(Board(7, 7)),
    "covers by knights": Domination(Board(5, 6), 7, piece="knight"),
    "independent covers": Domination(Board(6, 6, holes=["c3"]), independent=True),
    "total covers": Domination(Board(4, 4), piece="rook", total=True),
    "independent bishops": Independence(Board(5, 5), piece="bishop"),
    "independent kings": Independence(Board(4, 5), piece="king", forbid=["b2"]),
    "safe placements of queens": Unattacked(Board(6, 6), 4),
    "safe placements of knights": Unattacked(Board(4, 4), 3, piece="knight", leave=8),
    "open tours": Tour(Board(3, 7)),
    "tours from a corner": Tour(Board(5, 5), start="a1"),
    "closed tours": Tour(Board(3, 10), closed=True),
}

# Irredundant sets cannot be listed. A witness is the first of its size that the kernel meets.
WITNESSES = {
    "witnesses of queens": Parameters(Board(5, 5)),
    "witnesses of kings": Parameters(Board(5, 4, holes=["b2"]), piece="king"),
    "witnesses of rooks": Parameters(Board(5, 5), piece="rook"),
}


def search_within(
    native,
    method,
    budget,
    *,
    fen,
    moves,
    first_move=None,
    given=None,
    flights=None,
    threat=0,
    checks_only=False,
    defences=None,
    table_bytes=1 << 22,
):
    """The length of the mate and the refutation, or None if the budget of nodes runs out."""
    table = native.Table(table_bytes)
    search = native.Search(table, fen, given, flights, threat, checks_only, defences)
    outcome = search.run(first_move, moves, native.Method[method], budget, native.Flag())
    return None if outcome is None else [outcome.mate_in, outcome.refutation]


def order_of(name):
    """The first solutions as they come, and a digest of them all."""
    if name in WITNESSES:
        witnesses = solve(WITNESSES[name], engine="search", threads=1).witnesses
        return [f"{parameter}: {' '.join(squares)}" for parameter, squares in witnesses.items()]
    found = []
    solve(LISTINGS[name], goal="all", engine="search", threads=1, on_solution=found.append)
    lines = [" ".join(squares) for squares in found]
    return [*lines[:4], f"{len(lines)} solutions in {digest(','.join(lines)).strip()}"]
