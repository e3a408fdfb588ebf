"""How much more memory this process can have."""

from contextlib import suppress
from pathlib import Path

_CGROUP = Path("/sys/fs/cgroup")
_CONTAINER_LIMITS = ("memory.max", "memory/memory.limit_in_bytes")


def free_memory() -> int:
    """Return the bytes still free, within the limits of the machine, container and `ulimit -v`."""
    import psutil

    process = psutil.Process()
    used = process.memory_info()
    room = [psutil.virtual_memory().available]
    for name in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # There is no such file, or it says "max".
            room.append(int((_CGROUP / name).read_bytes()) - used.rss)
    if hasattr(process, "rlimit"):
        limit, _ = process.rlimit(psutil.RLIMIT_AS)
        if limit != psutil.RLIM_INFINITY:
            room.append(limit - used.vms)
    return max(0, int(min(room)))
