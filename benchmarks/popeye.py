"""Asks Popeye to solve problems, and reads its answers."""

import re

import chess

from satranj.models.stipulation import read_stipulation

_KEY = re.compile(
    r"^ +1\.(?:(0-0(?:-0)?)|[KQRBS]?([a-h][1-8])[-*]([a-h][1-8])(?:=([QRBS]))?).* !", re.M
)
_STEP = re.compile(
    r" +(\d+)(\.+)(?:(0-0(?:-0)?)|[KQRBS]?([a-h][1-8])[-*]([a-h][1-8])(?:=([QRBS]))?)"
)


def problem_text(fen: str, moves: int, *options: str) -> str:
    return collection([entry(fen, f"#{moves}", *options)])


def collection(entries: list[str]) -> str:
    return "BeginProblem\n" + "NextProblem\n".join(entries) + "EndProblem\n"


def entry(fen: str, stipulation: str, *options: str) -> str:
    board = chess.Board(fen)
    if board.turn != read_stipulation(stipulation).white_begins:
        board = board.mirror()
    lost = [
        chess.square_name(rook)
        for rook in chess.SquareSet(chess.BB_CORNERS & ~board.castling_rights)
    ]
    # In check, the option would stop Popeye from solving at all.
    settings = ["NoBoard", *(each for each in options if each != "SetPlay" or not board.is_check())]
    if lost:
        settings.append(f"NoCastling {''.join(lost)}")
    if (skipped := board.ep_square) is not None:
        steps = (8, 0, -8) if board.turn == chess.WHITE else (-8, 0, 8)
        settings.append("EnPassant " + "".join(chess.square_name(skipped + step) for step in steps))
    diagram = board.board_fen().replace("N", "S").replace("n", "s")
    return f"Option {' '.join(settings)}\nStipulation {stipulation}\nForsyth {diagram}\n"


def keys(fen: str, output: str) -> list[str]:
    found = set()
    for castling, origin, target, promotion in _KEY.findall(output):
        uci = {"0-0": "e1g1", "0-0-0": "e1c1"}.get(castling, origin + target)
        if chess.Board(fen).turn == chess.BLACK:
            uci = uci.translate(str.maketrans("12345678", "87654321"))
        found.add(uci + promotion.replace("S", "N").lower())
    return sorted(found)


def lines_of_play(output: str) -> set[str]:
    """Every path through its tree of forced play, with White attacking. `-` is a pass."""
    paths, path, is_refutation = set(), [], False
    for line in output.splitlines():
        if not (match := _STEP.match(line)):
            is_refutation = line.strip() == "but"
            continue
        number, dots, castling, origin, target, promotion = match.groups("")
        ply = 2 * int(number) - 2 + (dots == "...")
        rank = "8" if ply % 2 else "1"
        move = {"0-0": f"e{rank}g{rank}", "0-0-0": f"e{rank}c{rank}"}.get(castling, origin + target)
        path = [*path[:ply], *["-"] * (ply - len(path))]
        path.append(move + promotion.replace("S", "N").lower() + "!" * is_refutation)
        paths.add(" ".join(path))
        is_refutation = False
    return paths


def help_solutions(output: str) -> int:
    return len(re.findall(r"^ +1\..*[#=] *$", output, re.M))
