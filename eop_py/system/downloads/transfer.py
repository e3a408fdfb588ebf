"""Downloads that retry when a server is busy, time out when it stalls, and stop at Ctrl-C."""

import os
import time
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

RETRIES = 3
SILENT_SECONDS = 60.0

Result = TypeVar("Result")


def retrieve(url: str, file: Path) -> None:
    """Download `url` to `file`, or raise OSError."""
    import requests
    from requests.adapters import HTTPAdapter
    from urllib3 import Retry

    retry = Retry(
        RETRIES,
        connect=0,  # Offline, the next source should be tried at once.
        read=0,
        status_forcelist=(429, 500, 502, 503, 504),
        backoff_factor=0.5,
        respect_retry_after_header=False,
    )
    file.parent.mkdir(parents=True, exist_ok=True)
    with requests.Session() as session, file.open("wb") as copy:
        for scheme in ("http://", "https://"):
            session.mount(scheme, HTTPAdapter(max_retries=retry))
        with session.get(url, stream=True, timeout=SILENT_SECONDS) as response:
            response.raise_for_status()
            copy.writelines(response.iter_content(1 << 16))


def run_interruptibly(work: Coroutine[Any, Any, Result], filling: Path | None = None) -> Result:
    """Run a coroutine, and cancel it at Ctrl-C, or when the folder `filling` stops growing.

    rattler's own timeout covers a whole request, so it would cut off a large download that is still
    making progress.
    """
    import asyncio

    # In its own thread, because a notebook or a service already runs an event loop.
    with closing(asyncio.new_event_loop()) as loop, ThreadPoolExecutor(1) as thread:
        task = loop.create_task(work)
        try:
            outcome = thread.submit(loop.run_until_complete, task)
            size, changed = 0, time.monotonic()
            while wait([outcome], timeout=0.5).not_done:
                if filling and size != (size := _size(filling)):
                    changed = time.monotonic()
                elif filling and time.monotonic() - changed > SILENT_SECONDS:
                    raise TimeoutError(f"timed out: nothing came for {SILENT_SECONDS:g} seconds")
            return outcome.result()
        finally:
            loop.call_soon_threadsafe(task.cancel)


def _size(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # A temporary file was renamed meanwhile.
                total += Path(parent, name).stat().st_size
    return total
