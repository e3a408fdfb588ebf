"""Runs tasks on a Dask cluster."""

import logging
import secrets
import shutil
import tempfile
import threading
import traceback
import warnings
import weakref
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, SchedulerPlugin, WorkerPlugin, get_worker

import eop_py
from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.runtime.parallel.task import Item, Promise, Result, Task
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

_connect: Any = Client  # It has no type annotations.


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._names: weakref.WeakKeyDictionary[Task[Any, Any], str] = weakref.WeakKeyDictionary()
        self._sent: set[str] = set()
        self._lock = threading.Lock()
        self._folder = Path(tempfile.mkdtemp(prefix="eop-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        try:
            self._client: Any = _connect(address, set_as_default=False, name="eop")
        except (OSError, ValueError, TypeError) as error:
            raise EopError(f"No Dask scheduler answers at {address}: {error}") from error
        # The client is closed in a new thread, because the garbage collector may run in Dask's own
        # thread, where closing would block.
        finaliser = weakref.finalize(self, threading.Thread(target=self._client.close).start)
        finaliser.atexit = False  # Dask closes its clients at exit.
        with self._translating_errors():
            try:
                self._client.register_plugin(_PayloadRemover(self._client.id), name=self._client.id)
            except ImportError as error:
                raise EopError(f"Install eop-py on the scheduler {address}: {error}") from error
            if not self._client.nthreads():
                log.warning("Waiting for a worker to join the scheduler at %s.", address)
                self._client.wait_for_workers(1)

    def threads(self) -> int:
        """Return the cluster's number of threads, which changes as workers join and leave."""
        with self._translating_errors():
            return max(1, sum(self._client.nthreads().values()))

    def start(self, task: Task[Item, Result], item: Item) -> Promise[Result]:
        with self._translating_errors():
            name = self._send(task)
            with warnings.catch_warnings():
                # The warning suggests reading from a shared disk, which we may not have.
                warnings.filterwarnings("ignore", "Sending large graph")
                future = self._client.submit(_apply, name, pack(item), pure=False)

        def result() -> Result:
            with self._translating_errors():
                packed = future.result()
            value: Result
            value, failure = unpack(packed, self._folder)
            if failure:
                raise failure
            return value

        return Promise(future.done, result)

    def _send(self, task: Task[Any, Any]) -> str:
        """Send the task's function to the workers once, and return its name there.

        It goes as a Dask plugin, because the scheduler also gives those to workers that join later.
        """
        with self._lock:
            if task not in self._names:
                for unused in self._sent - set(self._names.values()):
                    self._sent.remove(unused)
                    with suppress(OSError):  # A worker died meanwhile.
                        self._client.unregister_worker_plugin(unused)
                name = f"{self._client.id}/{secrets.token_hex(4)}"
                register = partial(
                    self._client.register_plugin, _Payload(pack(task.function)), name
                )
                try:
                    register()
                except OSError:  # A worker died. The scheduler has dropped it by now, so try again.
                    register()
                except ImportError as error:
                    raise EopError(f"Install eop-py on every Dask worker: {error}") from error
                self._names[task] = name
                self._sent.add(name)
            return self._names[task]

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            raise ChildProcessError(
                "One batch has killed several Dask workers in turn. They may need more memory."
            ) from error
        except EopError:
            raise
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise ConnectionError(f"Lost the Dask cluster at {self._address}.") from error
            raise


class _Payload(WorkerPlugin):
    """A packed function on a worker, which unpacks it on first use."""

    def __init__(self, packed: bytes) -> None:
        self._packed = packed
        self._version = eop_py.__version__
        self._function: Any = None

    def setup(self, worker: Any) -> None:
        self._lock = threading.Lock()
        self._folder = Path(tempfile.mkdtemp(prefix="eop-", dir=worker.local_directory))

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def apply(self, item: bytes) -> Any:
        if self._version != eop_py.__version__:
            raise EopError(
                f"A Dask worker has eop-py {eop_py.__version__}. Install {self._version} on it."
            )
        with self._lock:
            if self._function is None:
                self._function, self._packed = unpack(self._packed, self._folder), b""
        return self._function(unpack(item, self._folder))


class _PayloadRemover(SchedulerPlugin):
    """Removes a client's payloads from the cluster when it disconnects, even if it was killed."""

    def __init__(self, client: str) -> None:
        self._client = client

    def remove_client(self, scheduler: Any, client: str) -> None:
        if client == self._client:
            for name in scheduler.worker_plugins:
                if name.startswith(f"{client}/"):
                    scheduler.loop.add_callback(scheduler.unregister_worker_plugin, None, name)
            scheduler.remove_plugin(client)


def _apply(name: str, item: bytes) -> bytes:
    """Run one item. An error is returned, because Dask logs raised errors with users' texts."""
    try:
        payload = get_worker().plugins[name]
        assert isinstance(payload, _Payload)
        return pack((payload.apply(item), None))
    except Exception as error:
        error.add_note(
            "Raised on a Dask worker:\n" + "".join(traceback.format_tb(error.__traceback__))
        )
        return pack((None, error))
