"""Components that let a test see where and how they ran, named in configs as `probes:Class`."""

import os
import sys
import time
from pathlib import Path

import numpy as np
import psutil

import eop_py

EOP = str(Path(sys.executable).with_name("eop"))


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return found


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def long_pairs(count):
    """About ten to a batch, and each with its own probabilities."""
    return [eop_py.Pair("x" * 10_000, "y" * (1 + n % 997), id=f"p{n}") for n in range(count)]


class Diary:
    """What the probes wrote into a folder: the event, the process and a number."""

    def __init__(self, folder):
        self.folder = Path(folder)

    def write(self, event, number=0):
        with (self.folder / "diary").open("a") as file:
            file.write(f"{event} {os.getpid()} {number}\n")

    def read(self, event):
        file = self.folder / "diary"
        lines = map(str.split, file.read_text().splitlines() if file.exists() else [])
        return [(int(pid), int(number)) for name, pid, number in lines if name == event]

    def processes(self, event):
        return [pid for pid, _ in self.read(event)]

    def release(self):
        (self.folder / "go").touch()

    def hold(self):
        self.write("held")
        wait_until((self.folder / "go").exists)

    def toil(self):
        self.write("held")
        try:
            with eop_py.progress("Toiling") as advance:
                wait_until(lambda: advance(1) or (self.folder / "go").exists())
        finally:
            self.write("ended")


class ProbeOptions(eop_py.Options):
    diary: str
    """The folder of a Diary."""
    pause: float = 0
    """Seconds to take over each batch."""
    bias: eop_py.UserPath | None = None
    """A file with a number to add to the hypothesis's length."""


class Probe(eop_py.EDA):
    """A text that starts with REFUSE is refused, with CRASH is a bug, and with HOLD blocks.

    One that starts with TOIL blocks too, but reports progress meanwhile.
    """

    options: ProbeOptions
    labels = eop_py.TWO_WAY

    def prepare(self):
        self.diary = Diary(self.options.diary)
        self.diary.write("prepared")
        self.bias = int(self.options.bias.read_text()) if self.options.bias else 0

    def precompute(self, pairs):
        if any(pair.text.startswith("REFUSE") for pair in pairs):
            raise eop_py.EopError("it is too large")

    def predict(self, pairs):
        self.diary.write("batch", len(pairs))
        self.precompute(pairs)
        for pair in pairs:
            if pair.text.startswith("CRASH"):
                raise KeyError(pair.text)
            if pair.text.startswith("HOLD"):
                self.diary.hold()
            if pair.text.startswith("TOIL"):
                self.diary.toil()
        time.sleep(self.options.pause)
        shares = np.array([1 / (1 + self.bias + len(pair.hypothesis)) for pair in pairs])
        return np.column_stack([shares, 1 - shares])


class Chatty(Probe):
    def predict(self, pairs):
        print("noise", flush=True)
        return super().predict(pairs)


class Homebound(Probe):
    """In any process but the first, it fails to prepare, or on every batch of several pairs."""

    fails_to_prepare = False

    def prepare(self):
        super().prepare()
        self.away = self.diary.processes("prepared")[0] != os.getpid()
        if self.away and self.fails_to_prepare:
            self.diary.write("batch", 2)
            raise RuntimeError("the licence is for one process")

    def predict(self, pairs):
        if self.away and len(pairs) > 1:
            self.diary.write("batch", len(pairs))
            raise RuntimeError("the licence is for one process")
        return super().predict(pairs)


class HomeboundAtOnce(Homebound):
    fails_to_prepare = True


class Neural(Probe):
    multicore = True


class Learner(Probe):
    """Learns its bias, but does not save it."""

    def fit(self, pairs, targets):
        self.precompute(pairs)
        self.bias = len(pairs)


class Saver(Learner):
    def prepare(self):
        learnt = getattr(self, "bias", 0)
        super().prepare()
        self.bias = learnt

    def save(self, folder):
        (folder / "bias").write_text(str(self.bias))

    def load(self, folder):
        self.bias = int((folder / "bias").read_text())


class Parser(eop_py.Pipeline):
    """Slow until another process has joined in."""

    options: ProbeOptions
    provides = frozenset({eop_py.Layer.LEMMAS})

    def analyse(self, texts, layers):
        diary = Diary(self.options.diary)
        diary.write("parsed", len(texts))
        time.sleep(0.2 if len(set(diary.processes("parsed"))) < 2 else 0.002)
        return [eop_py.Analysis((eop_py.Token(text, 0, len(text)),)) for text in texts]


def config(folder, kind="Probe", **options):
    return {"eda": {"type": f"probes:{kind}", "diary": str(folder), **options}}


def environment(**more):
    """For a process that must import this module."""
    path = filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
    return os.environ | {"PYTHONPATH": os.pathsep.join(path)} | more
