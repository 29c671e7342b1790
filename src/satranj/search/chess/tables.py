"""Shares out the memory of a native search between its hash table and its endgame tables."""

from satranj.models.errors import InputError
from satranj.search import _native

# The endgame tables may take this much of the memory. Those that do not fit are left out.
_ENDGAMES_SHARE = 0.75
# Shorter play is searched before a table has got anywhere.
_ENDGAMES_FROM_MOVES = 5


def native_aim(mates: bool) -> _native.Aim:
    return _native.Aim.MATE if mates else _native.Aim.STALEMATE


def new_endgames(
    fen: str, white_wins: bool, mates: bool, is_helped: bool, moves: int, most_bytes: int
) -> _native.Endgames | None:
    """For wins in up to `moves`. They are built while a search runs, and only if it needs them."""
    if moves < _ENDGAMES_FROM_MOVES:
        return None
    start, allowed = _native.Position.of(fen), int(_ENDGAMES_SHARE * most_bytes)
    try:
        endgames = _native.Endgames(start, white_wins, native_aim(mates), is_helped, moves, allowed)
    except MemoryError:
        raise _lack_of_memory(most_bytes) from None
    return endgames if endgames.men() else None


def new_table(
    most_bytes: int, depth: int, endgames: _native.Endgames | None = None
) -> _native.Table:
    # A shallow search cannot fill a large table, and would spend its time on page faults.
    size = min(most_bytes - (endgames.bytes() if endgames else 0), 8192 << 2 * depth)
    try:
        return _native.Table(size, endgames)
    except MemoryError:
        raise _lack_of_memory(size) from None


def _lack_of_memory(size: int) -> InputError:
    return InputError(f"there is not enough memory for {size >> 20} MB of hash")
