"""The `satranj` command. Whatever goes wrong becomes one line and an exit code."""

import errno
import os
import signal
import sys
import warnings
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from satranj.commands import solving
from satranj.commands.arguments import parse
from satranj.commands.outputs import require_safe_outputs
from satranj.commands.terminal import Exit, OutputError, discard, explained_output, tell
from satranj.models.entry import Entry
from satranj.models.errors import InputError, SatranjError
from satranj.parallel.processes import own_this_process
from satranj.parallel.worker import end_idle_workers


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    return _explaining_failures(lambda: _run(parse(words)))


def popeye(arguments: Sequence[str] | None = None) -> int:
    """The program `satranj-popeye`."""
    from satranj.commands.popeye import session

    return _explaining_failures(
        lambda: session.run(sys.argv[1:] if arguments is None else arguments)
    )


def _explaining_failures(command: Callable[[], Exit]) -> int:
    for stream in ("stdin", "stdout", "stderr"):
        if getattr(sys, stream) is None:
            discard(stream)
    try:
        _unwind_on_signals()
        with warnings.catch_warnings(), explained_output():
            warnings.showwarning = lambda message, *_, **__: tell(f"warning: {message}")
            code = command()
    except InputError as error:
        tell(error)
        return Exit.INVALID
    except SatranjError as error:
        tell(error)
        if isinstance(error, OutputError):
            discard("stdout")
        return Exit.FAILED
    except KeyboardInterrupt:
        tell("interrupted")
        return Exit.INTERRUPTED
    except MemoryError:
        tell("there is not enough memory")
        return Exit.FAILED
    except BrokenPipeError:
        discard("stdout")
        return Exit.PIPE_CLOSED
    except Exception as error:  # noqa: BLE001 (Python's own exit code, 1, would mean "impossible")
        tell(_unforeseen(error))
        discard("stdout")
        return Exit.FAILED
    return code


def _unforeseen(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return f"cannot write a temporary file: {error.strerror}"
    return f"internal error: {type(error).__name__}: {error}"


def _run(given: Namespace) -> Exit:
    """Only the command that runs is imported, since most runs are over in a moment."""
    match given.command:
        case "uci":
            from satranj.commands import uci

            return uci.serve()
        case "repair":
            from satranj.commands import repair

            return repair.run(given)
        case "verify" | "decode":
            from satranj.commands import checking

            return checking.verify(given) if given.command == "verify" else checking.decode(given)
    require_safe_outputs(given)
    match given.command:
        case "convert":
            from satranj.commands import collection

            return collection.convert(given)
        case "solve":
            return _solve(given)
    return solving.run(given.family.problems_from(given), given)


def _solve(given: Namespace) -> Exit:
    from satranj.commands.entries import one_or_several, problem_options

    entries = one_or_several(given)
    if isinstance(entries, Entry):
        return solving.run([entries.problem(**problem_options(given))], given, entries)
    from satranj.commands import collection

    return collection.solve(entries, given)


def _unwind_on_signals() -> None:
    """Unlike the default, that removes drafts and restores the cursor."""
    for stop in (getattr(signal, name, signal.SIGTERM) for name in ("SIGTERM", "SIGHUP")):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))


def main_and_exit(program: Callable[[], int] = main) -> NoReturn:
    """As a program. It skips the interpreter's teardown, which is a tenth of a short run."""
    own_this_process()
    code = program()
    end_idle_workers()
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)


def uci_and_exit() -> NoReturn:
    """The program `satranj-uci`, since many GUIs cannot pass arguments."""
    sys.argv.insert(1, "uci")
    main_and_exit()


def popeye_and_exit() -> NoReturn:
    main_and_exit(popeye)
