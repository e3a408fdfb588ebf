"""The least that any program must do with some pairs: the bare parse, or the bare forward pass.

interfaces.py runs it as `floors.py FLOOR WORKLOADS_FILE`. It imports nothing of eop-py.
"""

import json
import sys
import time
from pathlib import Path
from statistics import median

Workload = dict[str, list]
"""`small` has a list of items for each of several small calls. `large` has one call's items."""
Seconds = tuple[float, float]
"""The median time of a small call, and the time of the large one."""


def parser(model, exclude):
    sys.modules["torch"] = None  # as the command line does, since spaCy would import it unasked
    import spacy

    language = spacy.load(model, exclude=exclude)
    return lambda pairs: sum(1 for _ in language.pipe([t for p in pairs for t in p.values()]))


def forward_pass(checkpoint):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(checkpoint, local_files_only=True)
    model = AutoModelForSequenceClassification.from_pretrained(
        checkpoint, dtype=torch.bfloat16, local_files_only=True
    )

    @torch.inference_mode()
    def run(pairs):
        pairs = sorted(((p["text"], p["hypothesis"]) for p in pairs), key=lambda pair: len(pair[0]))
        size = max(1, 4000 // len(pairs[-1][0]))
        for start in range(0, len(pairs), size):
            texts, hypotheses = map(list, zip(*pairs[start : start + size], strict=True))
            model(**tokenizer(texts, hypotheses, padding=True, return_tensors="pt"))

    return run


def warm_seconds(work, workload: Workload) -> Seconds:
    def seconds(items):
        start = time.perf_counter()
        work(items)
        return time.perf_counter() - start

    _, *small = map(seconds, workload["small"])
    return median(small), seconds(workload["large"])


def report(work, file) -> None:
    workloads = json.loads(Path(file).read_bytes())
    print(json.dumps([warm_seconds(work, workload) for workload in workloads]))


if __name__ == "__main__":
    described = json.loads(sys.argv[1])
    floor = forward_pass(**described) if "checkpoint" in described else parser(**described)
    report(floor, sys.argv[2])
