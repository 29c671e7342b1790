"""The errors that satranj raises on purpose."""


class SatranjError(Exception):
    """Base of every error that satranj raises on purpose."""


class InputError(SatranjError, ValueError):
    """The problem or an option is malformed, or past a stated limit."""


class UnreadSolutionError(InputError):
    """An author's solution holds no move that can be placed in the play."""


class CheckError(SatranjError):
    """An engine's answer failed a check, so it must not be believed."""


class EngineError(SatranjError):
    """An engine crashed or was killed before it answered."""


class UndecidedError(TimeoutError):
    """A solver reached a limit of its own."""


class TooManyStatesError(UndecidedError):
    """A count reached its limit of memory."""


def require_range(name: str, value: int, lowest: int, highest: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    if not lowest <= value <= highest:
        raise InputError(f"{name} must be from {lowest} to {highest:,}, not {value}")


def require_flag(name: str, value: bool) -> None:
    if not isinstance(value, bool):
        raise InputError(f"{name} must be True or False, not {value!r}")
