"""The least that any program must do with some pairs: the bare parse, or the bare forward pass.

python benchmarks/floors.py FLOOR PAIRS_FILE [one_by_one] prints the seconds of the work alone.
It imports nothing of eop-py, so the whole process is a floor too.
"""

import json
import sys
import time
from pathlib import Path


def parser(model, exclude):
    sys.modules["torch"] = None  # as the command line does, since spaCy would import it unasked
    import spacy

    language = spacy.load(model, exclude=exclude)
    return lambda pairs: sum(1 for _ in language.pipe([text for pair in pairs for text in pair]))


def forward_pass(checkpoint):
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(checkpoint, local_files_only=True)
    model = AutoModelForSequenceClassification.from_pretrained(
        checkpoint, dtype=torch.bfloat16, local_files_only=True
    )

    @torch.inference_mode()
    def run(pairs):
        pairs = sorted(pairs, key=lambda pair: len(pair[0]))
        size = max(1, 4000 // len(pairs[-1][0]))
        for start in range(0, len(pairs), size):
            texts, hypotheses = map(list, zip(*pairs[start : start + size], strict=True))
            model(**tokenizer(texts, hypotheses, padding=True, return_tensors="pt"))

    return run


def read(file):
    rows = map(json.loads, Path(file).read_text(encoding="utf-8").splitlines())
    return [(row["text"], row["hypothesis"]) for row in rows]


def warm_seconds(work, pairs, one_by_one):
    work([("No big dog saw a cat.", "No dog saw a black kitten.")])
    start = time.perf_counter()
    for batch in ([pair] for pair in pairs) if one_by_one else [pairs]:
        work(batch)
    return time.perf_counter() - start


if __name__ == "__main__":
    described = json.loads(sys.argv[1])
    floor = forward_pass(**described) if "checkpoint" in described else parser(**described)
    print(warm_seconds(floor, read(sys.argv[2]), "one_by_one" in sys.argv))
