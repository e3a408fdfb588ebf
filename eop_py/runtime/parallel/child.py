"""A worker process on this machine, which lives no longer than its parent's pipe.

multiprocessing would import the user's script again, and its workers outlive a killed parent.
"""

import os
import pickle
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import IO

from eop_py.runtime.parallel.packing import pack, unpack
from eop_py.system import own_process

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_PROGRAM = f"from {__name__} import work; work()"


class Child:
    """Applies a packed function to packed items, in the order in which it is asked."""

    def __init__(self, function: bytes) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="eop-"))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            start_new_session=True,  # Ctrl-C is the parent's to handle.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._questions, self._answers = self._process.stdin, self._process.stdout
        self._sending, self._receiving = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sending.submit(_send, self._questions, function)
        self._asked: list[Future[bytes]] = []

    @property
    def backlog(self) -> int:
        return sum(not answer.done() for answer in self._asked)

    def ask(self, item: bytes) -> Future[bytes]:
        """The answer is empty if the function failed, and an exception if the process died."""
        self._sending.submit(_send, self._questions, item)
        answer = self._receiving.submit(pickle.load, self._answers)
        self._asked = [earlier for earlier in self._asked if not earlier.done()] + [answer]
        return answer

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        self._sending.shutdown()
        self._receiving.shutdown()
        self._answers.close()
        with suppress(OSError):
            self._questions.close()
        shutil.rmtree(self.folder, ignore_errors=True)


def work() -> None:
    """The child's side."""
    own_process.claim()
    folder = Path(sys.argv[1])
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a plugin prints must stay out of the answers.
    inbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, folder), daemon=True).start()
    sending = ThreadPoolExecutor(1)
    function, packed = None, inbox.get()
    while True:
        item = inbox.get()
        try:
            if function is None:
                function, packed = unpack(packed, folder), b""
            answer = pack(function(unpack(item, folder)))
        except Exception:  # The parent does the item itself, and reports it as one process would.
            answer = b""
        sending.submit(_send, answers, answer)


def _listen(inbox: "queue.SimpleQueue[bytes]", folder: Path) -> None:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
