"""A worker process on this machine. It exits when the pipe from its parent closes.

We avoid multiprocessing, because it imports the user's script again, and its workers outlive a
parent that is killed.
"""

import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import traceback
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.system import own_process

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PROGRAM = f"from {__name__} import work; work()"

Response = bytes | str
"""A packed result, or the reason why the function failed."""


class WorkerProcess:
    """Applies a packed function to packed items, in the order in which they are submitted."""

    def __init__(self, function: bytes, *, one_thread: bool = True) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="eop-"))
        path = os.pathsep.join(own_process.import_path())
        # A killed worker cannot remove its temporary files, so they go into its folder.
        variables = {"PYTHONPATH": path, "TMPDIR": str(self.folder)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | (_ONE_THREAD if one_thread else {}) | variables,
            start_new_session=True,  # Only the parent receives Ctrl-C.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._responses = self._process.stdin, self._process.stdout
        self._sending, self._receiving = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sending.submit(_send, self._requests, function)
        self._results: list[Future[Response]] = []

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @property
    def backlog(self) -> int:
        return sum(not response.done() for response in self._results)

    def submit(self, item: bytes) -> Future[Response]:
        """Queue an item and return its future, which holds an exception if the process dies."""
        self._sending.submit(_send, self._requests, item)
        response = self._receiving.submit(pickle.load, self._responses)
        self._results = [earlier for earlier in self._results if not earlier.done()] + [response]
        return response

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        self._sending.shutdown()
        self._receiving.shutdown()
        self._responses.close()
        with suppress(OSError):
            self._requests.close()
        shutil.rmtree(self.folder, ignore_errors=True)


def work() -> None:
    """Run the worker process's main loop."""
    own_process.claim()
    folder = Path(sys.argv[1])
    responses = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A plugin's prints go to stderr, so that they cannot corrupt the responses.
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, folder), daemon=True).start()
    sending = ThreadPoolExecutor(1)
    function, packed = None, inbox.get()
    while True:
        item = inbox.get()
        response: Response
        try:
            if function is None:
                function, packed = unpack(packed, folder), b""
            response = pack(function(unpack(item, folder)))
        except Exception as error:  # The parent then does the item itself.
            place = traceback.extract_tb(error.__traceback__)[-1]
            response = f"{type(error).__name__}: {error}, at {place.filename}:{place.lineno}"
        sending.submit(_send, responses, response)


def _listen(inbox: "queue.SimpleQueue[bytes]", folder: Path) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _send(pipe: IO[bytes], message: Response) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
