"""The POSITION argument."""

import os
import re

# Taking the usual case as it is spares importing every format. Only K and B could be German.
_PLAIN_FEN = re.compile(
    r"(?=.*[Kk])(?=.*[QRNPqrnp ])[KQRBNPkqrbnp1-8/]+( [wb]( \S+ \S+( \d+ \d+)?)?)?"
)


def is_file(argument: str) -> bool:
    return argument == "-" or os.path.exists(argument)  # noqa: PTH110 (pathlib is slow to import)


def is_plain_fen(argument: str) -> bool:
    return argument.count("/") == 7 and bool(_PLAIN_FEN.fullmatch(argument))


def read_fen(argument: str, language: str | None = None, needs_kings: bool = True) -> str:
    """A position in any form that a collection takes, or a file that holds one, as FEN fields."""
    if language is None and is_plain_fen(argument):
        return argument
    from satranj.formats.collection.files import lone_position

    return lone_position(argument, is_file(argument), language, needs_kings)
