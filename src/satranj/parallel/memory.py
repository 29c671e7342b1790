"""How much memory a job may take without the system killing it."""

from contextlib import suppress
from pathlib import Path

import psutil

# A container's limit, in both versions of Linux's control groups. psutil does not read it.
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_USUAL_SHARE = 0.5
_LARGEST_SHARE = 0.8


def bytes_to_use(wanted: int | None) -> int:
    free: int = psutil.virtual_memory().available
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            free = min(free, int(Path(path).read_text()))
    return int(_USUAL_SHARE * free) if wanted is None else min(wanted, int(_LARGEST_SHARE * free))
