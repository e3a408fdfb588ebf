"""The one rule for replacing files.

An input is never replaced. Any other file is replaced only if it is empty, if it is known to be
an unchanged earlier output of the same kind, or if the user forces it. It keeps its permissions,
and only one run at a time may write it.
"""

import filecmp
import os
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Self

from eop_py.io.writing import receipts
from eop_py.system.errors import EopError
from eop_py.system.files import expanded, keep_permissions, replacing

Inputs = Sequence[str | Path]


class Output(ExitStack):
    """A file that this run may write. Entering locks it, and raises EopError if it is protected.

    `kind` says what it holds, as in "pairs". `recognises` identifies such a file by its content,
    and is called only for a file that has no receipt. With `check_first=False`, an existing file is
    checked only just before it is replaced.
    """

    def __init__(
        self,
        path: str | Path,
        kind: str,
        *,
        force: bool = False,
        inputs: Inputs = (),
        recognises: Callable[[Path], bool] = lambda _: False,
        check_first: bool = True,
    ) -> None:
        super().__init__()
        self.path = expanded(path)
        self.is_device = is_device(self.path)
        self._kind = kind
        self._force = force
        self._inputs = inputs
        self._recognises = recognises
        self._check_first = check_first

    def __enter__(self) -> Self:
        refuse_folder(self.path)
        refuse_inputs(self.path, self._inputs)
        if not self.is_device:
            with ExitStack() as stack:
                stack.enter_context(locked(self.path))
                if self._check_first:
                    self.check()
                self.enter_context(stack.pop_all())
        return self

    def check(self) -> None:
        if not self.is_replaceable():
            raise self._refusal()

    def is_replaceable(self) -> bool:
        if self._force or self.is_device or not self.path.exists() or not self.path.stat().st_size:
            return True
        if receipts.has(self.path, self._kind):
            return receipts.matches(self.path, self._kind)
        return self._recognises(self.path)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """Yields a temporary path to write at. It replaces the file only if the block succeeds."""
        if self.is_device:
            yield self.path
            return
        with replacing(self.path) as draft:
            yield draft
            is_ours = self.is_replaceable()
            if not (is_ours or filecmp.cmp(draft, self.path, shallow=False)):
                raise self._refusal()
            keep_permissions(self.path, draft)
        if is_ours:  # A user's file with identical bytes gets no receipt.
            receipts.write(self.path, self._kind)

    def write_text(self, text: str) -> None:
        with self.draft() as draft:
            draft.write_text(text, encoding="utf-8", errors="backslashreplace", newline="")

    def start_in_place(self, *, append: bool = False) -> None:
        """Call this just before writing directly to `path`, and close that file before the exit."""
        if self.is_device or (append and not self.is_replaceable()):
            return  # A file that the user has changed stays protected after it is resumed.
        if not append:
            self.check()
        # After a kill there is no receipt, so the next run recognises the file by its content.
        receipts.discard(self.path, self._kind)
        self.callback(receipts.write, self.path, self._kind)

    def _refusal(self) -> EopError:
        if receipts.has(self.path, self._kind):
            why = "has been changed since it was written"
        else:
            why = f"is not known to be an earlier output of {self._kind}"
        return refusal(f"{self.path} {why}, and would be lost")


def refusal(why: str) -> EopError:
    return EopError(
        f"{why}. Give the output another name, or replace it with --force (in Python, force=True)."
    )


@contextmanager
def locked(path: Path, lock: Path | None = None) -> Iterator[None]:
    """Keeps other runs from writing `path`, with a hidden lock file that is removed afterwards."""
    from filelock import FileLock, Timeout

    resolved = path.resolve()
    lock = lock or resolved.parent / f".{resolved.name}.lock"
    lock.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(lock, blocking=False))
        except Timeout:
            raise EopError(f"Another run is writing {path}. Let it end first.") from None
        except PermissionError as error:
            raise PermissionError(error.errno, error.strerror, str(path)) from None
        if os.name == "posix":  # Elsewhere filelock removes it.
            stack.callback(lock.unlink, missing_ok=True)
        yield


def refuse_inputs(output: Path, inputs: Inputs) -> None:
    """Raises EopError if the output is an input, also by a link or standard input, or holds one."""
    if not (output.is_file() or output.is_dir()):
        return
    for source in inputs:
        with suppress(OSError):  # A named data set, or a standard input that is no file.
            read = os.fstat(sys.stdin.fileno()) if source == "-" else expanded(source).stat()
            if os.path.samestat(read, output.stat()):
                raise EopError(f"{output} is also the input. Give the output another name.")
            if expanded(source).resolve().is_relative_to(output.resolve()):
                raise EopError(f"{output} holds the input {source}. Give the output another name.")


def refuse_folder(path: Path) -> None:
    if path.is_dir():
        raise EopError(f"{path} is a folder. Give the output a file's name.")


def output_format(path: Path, formats: Collection[str]) -> str:
    """The format that the suffix names. JSON lines if it names none, as in /dev/stdout."""
    suffix = path.suffix.lower()
    refuse_folder(path)
    if suffix in ("", ".txt", ".ndjson"):
        return ".jsonl"
    if suffix not in formats:
        raise EopError(f"{path}: cannot write {suffix}. End the name in {', '.join(formats)}.")
    return suffix


def is_device(path: Path) -> bool:
    """Whether the path is a pipe or a device such as /dev/stdout, which is written in place."""
    named = path.is_relative_to("/dev/fd") or path.parent == Path("/dev")
    return named or path.is_fifo() or path.is_char_device()
