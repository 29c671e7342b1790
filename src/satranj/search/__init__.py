"""Plain searches that share no logic with the encoders, so that each can check the other."""

from importlib.util import find_spec


def has_kernel() -> bool:
    """The native kernel is built only where there is a compiler.

    The modules that cannot do without it are imported only after this has said yes.
    """
    return find_spec("satranj.search._native") is not None
