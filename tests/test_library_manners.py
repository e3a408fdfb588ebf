"""As a library, eop-py changes nothing in its caller's process, during its work or after it."""

import json
import subprocess
import sys

import openpyxl
import pytest

WATCHER = """
import csv, gc, locale, logging, os, random, signal, sys, warnings
import numpy as np
import eop_py

seen = []

def state():
    return {
        "collector": (gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()),
        "csv": (csv.field_size_limit(), csv.list_dialects()),
        "warnings": list(warnings.filters),
        "path": list(sys.path),
        "environment": dict(os.environ),
        "folder": os.getcwd(),
        "hooks": (sys.excepthook, sys.stdout, sys.stderr, sys.getrecursionlimit()),
        "signals": [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)],
        "logging": (logging.root.level, list(logging.root.handlers)),
        "locale": locale.setlocale(locale.LC_ALL),
        "random": (random.getstate(), np.random.get_state()[1].tolist(), np.geterr()),
    }
"""
PLUGIN = """
import numpy as np
from watcher import eop_py, seen, state

class Watching(eop_py.EDA):
    needs = frozenset({eop_py.Layer.LEMMAS})

    def predict(self, pairs):
        seen.append(state())
        return np.full((len(pairs), 3), 1 / 3)
"""
PROGRAM = """
import csv, gc, json, sys
# What other libraries do when they are first imported is not ours to prevent.
import numba, openpyxl, scipy.sparse, scipy.special, sklearn.calibration, sklearn.svm, spacy
sys.path.insert(0, ".")
from watcher import eop_py, seen, state
sys.path.remove(".")

csv.field_size_limit(100)
before = state()
gc.disable()
watching = eop_py.Recognizer.from_config({{"eda": "plugin:Watching"}}, jobs=1)
watching.analyse([eop_py.Pair("A cat sat.", "It sat.")])
assert not gc.isenabled()
gc.enable()
{mischief}
for name in ("pairs.csv", "pairs.xlsx"):
    for pair in eop_py.stream_pairs(name):
        assert len(pair.text) > 100
        seen.append(state())
watching.decide("A cat sat.", "It sat.")
recognizer = eop_py.Recognizer.from_config("adarte_sample.yaml", {{"knowledge": []}}, jobs=1)
recognizer.fit(eop_py.read_pairs("sample:train")[:30]).save("model")
eop_py.load("model").decide("A cat sat.", "It sat.", explain=True)
assert len(seen) == 3
changed = {{key for now in [*seen, state()] for key in now if now[key] != before[key]}}
print(json.dumps(sorted(changed)))
"""
PAUSING_THE_COLLECTOR = """
from eop_py.runtime import prediction
def outcomes(*arguments, usual=prediction.outcomes):
    gc.disable()
    try:
        return usual(*arguments)
    finally:
        gc.enable()
prediction.outcomes = outcomes
"""


@pytest.mark.parametrize(
    ("mischief", "changed"),
    [("", []), (PAUSING_THE_COLLECTOR, ["collector"])],
    ids=["as it is", "the watcher notices a change that is undone"],
)
def test_the_callers_process_is_left_alone(tmp_path, mischief, changed):
    (tmp_path / "watcher.py").write_text(WATCHER)
    (tmp_path / "plugin.py").write_text(PLUGIN)
    (tmp_path / "pairs.csv").write_text(f'text,hypothesis\n"{"word, " * 30_000}",b\n')
    book = openpyxl.Workbook()
    book.active.append(["text", "hypothesis"])
    book.active.append(["word " * 30, "b"])
    book.save(tmp_path / "pairs.xlsx")
    command = [sys.executable, "-P", "-c", PROGRAM.format(mischief=mischief)]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout) == changed
