"""Checks that a listed move is legal."""

from contextlib import suppress

import chess

from satranj.models.errors import CheckError


def legal_move(board: chess.Board, uci: str) -> chess.Move:
    """In its one spelling, so that no move can be listed twice."""
    with suppress(ValueError):
        if (move := board.parse_uci(uci)) and move.uci() == uci:
            return move
    raise CheckError(f"{uci} is illegal in {board.epd()}")
