"""Shows with python-chess that the attacker has no win, by playing a defence to every move.

This is the counterpart of replaying a key's strategy. Advice for a position may hold:

- `branches`: for a move, a legal defence to it, or `pass` to show that it lacks a threat;
- `otherwise`: the defence to every other move.

A position with one move left takes no advice, except in self play under limits. Certificates list
advice in the order in which it is asked for here, so that order is part of the encoding's version.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import chess

from satranj.certificates.claim import Ask
from satranj.models.errors import CheckError
from satranj.models.mate import CHECKS_ONLY, Restrictions
from satranj.models.play import Node
from satranj.models.stipulation import DIRECTMATE, Ending
from satranj.models.stored import typed
from satranj.verify.chess import has_ended, legal_move

PASS = "pass"
_pack_bitboards = struct.Struct("9Q").pack


class Replayed(NamedTuple):
    """The subject of advice for a replay. The board changes once the advice is given."""

    node: Node


def defend(node: Node, move: str, defence: str) -> Node:
    """Play `defence` on the node's board, where `move` has just been played."""
    board, limits, ending = node.board, node.restrictions, node.ending
    if defence == PASS:
        if node.given or not limits.threat or board.is_check():
            raise CheckError(f"{move} need not threaten anything")
        board.push(chess.Move.null())
        return Node(board, limits.threat, CHECKS_ONLY, ending)
    board.push(legal_move(board, defence))
    if ending.is_self and has_ended(board, ending):
        raise CheckError(f"{defence} is no defence to {move}: it gives {ending.aim}")
    return Node(board, node.moves - 1, limits, ending)


class Counterplay:
    """For one attacker and one ending. It remembers what it has refuted."""

    def __init__(self) -> None:
        self._refuted_to: dict[Restrictions, dict[bytes, int]] = defaultdict(dict)

    def refute(self, node: Node, ask: Ask) -> None:
        """Raises CheckError unless every move fails. None is given, and none is a key."""
        refuted_to, identity = self._refuted_to[node.restrictions], _identity(node.board)
        # No win in so many moves means none in fewer.
        if refuted_to.get(identity, 0) >= node.moves:
            return
        # The last move of a selfmate leaves defences, and so it may break a limit.
        if node.moves > 1 or (node.restrictions and node.ending.is_self):
            self._refute_each_move(node, ask)
        elif move := win_in_one(node.board, node.ending):
            raise CheckError(f"{move} wins in {node.board.epd()}")
        refuted_to[identity] = node.moves

    def _refute_each_move(self, node: Node, ask: Ask) -> None:
        board, advice = node.board, ask(Replayed(node))
        branches = typed(advice.get("branches", {}), dict, "branches")
        otherwise, is_limited = advice.get("otherwise"), bool(node.restrictions)
        for uci, move in sorted((move.uci(), move) for move in board.legal_moves):
            board.push(move)
            if not any(board.generate_legal_moves()):
                if not node.ending.is_self and has_ended(board, node.ending):
                    raise CheckError(f"{uci} wins in {_before(board)}")
            elif not (is_limited and _breaks_a_limit(board, node.restrictions)):
                if not isinstance(defence := branches.get(uci, otherwise), str):
                    raise CheckError(f"{uci} has no defence named in {_before(board)}")
                self.refute(defend(node, uci, defence), ask)
                board.pop()
            board.pop()


def _before(board: chess.Board) -> str:
    """The position before the last move."""
    earlier = board.copy()
    earlier.pop()
    return earlier.epd()


def win_in_one(board: chess.Board, ending: Ending) -> chess.Move | None:
    """A mate leaves no defence, so it meets every restriction."""
    for move in possible_checks(board) if ending == DIRECTMATE else list(board.legal_moves):
        board.push(move)
        wins = _must_end(board, ending) if ending.is_self else has_ended(board, ending)
        board.pop()
        if wins and board.is_legal(move):
            return move
    return None


def _must_end(board: chess.Board, ending: Ending) -> bool:
    """The defender has a move, and every one brings about the ending."""
    has_move = False
    for defence in board.generate_legal_moves():
        board.push(defence)
        ends = has_ended(board, ending)
        board.pop()
        if not ends:
            return False
        has_move = True
    return has_move


def possible_checks(board: chess.Board) -> Iterator[chess.Move]:
    """Every legal move that gives check, and a few other moves, which may be illegal."""
    own, occupied, king = board.occupied_co[board.turn], board.occupied, board.king(not board.turn)
    assert king is not None
    diagonal = chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & occupied]
    straight = (
        chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & occupied]
        | chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & occupied]
    )
    for pieces, checking_squares in (
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.bishops | board.queens, diagonal),
        (board.rooks | board.queens, straight),
    ):
        for origin in chess.scan_reversed(pieces & own):
            for target in chess.scan_reversed(board.attacks_mask(origin) & checking_squares & ~own):
                yield chess.Move(origin, target)
    # A man that alone screens the king from a slider may uncover a check with any move.
    in_sight = own & (diagonal | straight)
    for slider in chess.scan_reversed(board.attackers_mask(board.turn, king, occupied ^ in_sight)):
        yield from board.generate_pseudo_legal_moves(chess.between(king, slider))
    # Promotions, en passant and castling can check in ways of their own.
    if pawns := board.pawns & own:
        targets = chess.BB_PAWN_ATTACKS[not board.turn][king] | chess.BB_BACKRANKS
        if board.ep_square is not None:
            targets |= chess.BB_SQUARES[board.ep_square]
        yield from board.generate_pseudo_legal_moves(pawns, targets)
    if board.castling_rights:
        yield from board.generate_castling_moves()


def _breaks_a_limit(board: chess.Board, limits: Restrictions) -> bool:
    """Does the attacking move that led here? Its threat is left to a `pass`."""
    if limits.checks_only and not board.is_check():
        return True
    if limits.flights is not None:
        king_moves = board.generate_legal_moves(board.kings)
        if sum(not board.is_castling(move) for move in king_moves) > limits.flights:
            return True
    return limits.defences is not None and board.legal_moves.count() > limits.defences


def _identity(board: chess.Board) -> bytes:
    """Of a position with the attacker to move. Packed, since there may be millions."""
    men = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    en_passant = board.ep_square if board.has_legal_en_passant() else 0
    return _pack_bitboards(*men, board.occupied_co[chess.WHITE], board.castling_rights, en_passant)
