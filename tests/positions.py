"""Positions for tests: a few by name, and seeded random ones rich in special moves."""

import chess

from satranj import Board, Mate
from satranj.models.board import square_name

# Sam Loyd. Mate in 3 by 1.Rxg3.
LOYD = "8/6R1/7p/5K1k/8/6p1/5bPP/4N3 w - - 0 1"
# Paul Morphy. Mate in 2 by 1.Ra6, which threatens nothing.
MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"
MIDDLEGAME = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
# The shortest mate is in 9.
ROOK_ENDING = "8/8/8/8/8/2K5/5k2/4R3 w - - 0 1"


def random_position(chance, white="QRRBNPPP", black="qrrbnppp", keep=0.6, king_squares=range(64)):
    while True:
        board = chess.Board(None)
        if chance.random() < 0.3:
            _place_castlers(chance, board)
        for symbol in "Kk":
            if board.king(symbol.isupper()) is None:
                _drop(chance, board, symbol, king_squares if symbol == "k" else range(64))
        if chance.random() < 0.3:
            _place_double_step(chance, board)
        for symbol in white + black:
            if chance.random() < keep:
                _drop(chance, board, symbol, range(8, 56) if symbol in "Pp" else range(64))
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
        if board.is_valid():
            return board if chance.random() < 0.5 else board.mirror()


def mating_attack(chance):
    """The side to move is far stronger, and the other king is on the edge."""
    edge = [*range(56, 64), *range(0, 56, 8)]
    return random_position(chance, white="QRRBNPP", black="rnpp", keep=0.55, king_squares=edge)


def random_problem(chance, n, **options):
    limits = chance.choice(
        [
            {},
            {},
            {"flights": 0},
            {"flights": 1, "threat": 1},
            {"flights": 2, "threat": 2},
            {"threat": 1},
            {"threat": 2},
            {"checks_only": True},
            {"defences": 4},
        ]
    )
    return Mate(mating_attack(chance).fen(), n, **limits, **options)


def _drop(chance, board, symbol, squares):
    free = [square for square in squares if not board.piece_at(square)]
    board.set_piece_at(chance.choice(free), chess.Piece.from_symbol(symbol))


def _place_castlers(chance, board):
    for colour, home in ((chess.WHITE, 0), (chess.BLACK, 56)):
        if chance.random() < 0.7:
            board.set_piece_at(home + 4, chess.Piece(chess.KING, colour))
            board.set_piece_at(home + chance.choice((0, 7)), chess.Piece(chess.ROOK, colour))


def _place_double_step(chance, board):
    victim = chance.randrange(chess.B5, chess.H5)
    captor = victim + chance.choice((-1, 1))
    if not (board.piece_at(victim) or board.piece_at(captor)):
        board.set_piece_at(victim, chess.Piece.from_symbol("p"))
        board.set_piece_at(captor, chess.Piece.from_symbol("P"))
        board.ep_square = victim + 8


def random_board(chance, smallest, largest, most_holes):
    """Half of them keep a symmetry, so that symmetry breaking has something to get wrong."""
    files, ranks = chance.randint(smallest, largest), chance.randint(smallest, largest)
    squares = Board(files, ranks).squares
    holes = set(chance.sample(squares, chance.randint(0, min(most_holes, (len(squares) - 1) // 2))))
    if chance.random() < 0.5:
        mirror = chance.choice(Board(files, ranks).symmetries())
        holes |= {mirror(hole) for hole in holes}
    return Board(
        files, ranks, [square_name(hole) for hole in holes] if len(holes) < len(squares) else []
    )


def cramped(chance, white="QRBNPP", black="rbnpp", keep=0.35):
    """A few men close together, where stalemates, selfmates and slow helpmates occur."""
    while True:
        board = chess.Board(None)
        file, rank = chance.choice((0, 0, 2, 4)), chance.choice((0, 4, 4))
        near = [chess.square(file + across, rank + up) for across in range(4) for up in range(4)]
        if chance.random() < 0.15:
            _place_double_step(chance, board)
        for symbol in "Kk" + white + black:
            if symbol in "Kk" or (chance.random() < keep and len(board.piece_map()) < 11):
                _drop(
                    chance, board, symbol, [at for at in near if symbol not in "Pp" or 8 <= at < 56]
                )
        if board.is_valid():
            return board if chance.random() < 0.5 else board.mirror()


def helped_finish(chance):
    """Kings at home or near, with rooks that may castle, and pawns about to leap or promote."""
    while True:
        board = chess.Board(None)
        if chance.random() < 0.6:
            _place_castlers(chance, board)
        corner = [chess.square(file, rank) for file in range(8) for rank in (0, 0, 1, 2, 3, 4)]
        for symbol in "Kk":
            if board.king(symbol.isupper()) is None:
                _drop(chance, board, symbol, corner)
        if chance.random() < 0.3:
            _place_double_step(chance, board)
        for symbol, ranks in (("P", (1, 1, 4, 6)), ("p", (1, 3, 3, 6))) * 2:
            if chance.random() < 0.6:
                rank = chance.choice(ranks)
                _drop(chance, board, symbol, range(8 * rank, 8 * rank + 8))
        for symbol in chance.sample("QQRRBNqrbn", 2):
            _drop(chance, board, symbol, range(64))
        board.castling_rights = chess.BB_CORNERS
        board.castling_rights = board.clean_castling_rights()
        board.turn = chess.WHITE if board.ep_square else chance.random() < 0.5
        if board.is_valid():
            return board if chance.random() < 0.5 else board.mirror()
