"""The transformer and cascade_sick.yaml against sentence-transformers, process against process.

Each reads SICK's test set from a file and writes its predictions, with our analysis cache empty.
The floor is our forward pass alone, on inputs that are already tokens.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import eop_py
from measuring import EOP, best_seconds, print_table, process_cost

CHECKPOINT = "cross-encoder/nli-deberta-v3-xsmall"
PLAIN = {"eda": {"type": "transformer", "checkpoint": CHECKPOINT}}
PEER = f"""
import json, sys
from sentence_transformers import CrossEncoder
rows = [json.loads(line) for line in open(sys.argv[1])]
model = CrossEncoder("{CHECKPOINT}", model_kwargs=dict(dtype="bfloat16"), local_files_only=True)
for scores in model.predict([(row["text"], row["hypothesis"]) for row in rows], apply_softmax=True):
    print(json.dumps(scores.tolist()))
"""


def floor_seconds(pairs):
    recognizer = eop_py.Recognizer.from_config(PLAIN)
    encoder = recognizer.eda._encoder
    chunked = encoder._chunker.chunks(recognizer.analyse(pairs))
    inputs = [encoder._chunker.join(chunks.passages[0], chunks.claims[0]) for chunks in chunked]
    encoder._network.run(inputs[:8])
    return best_seconds(lambda: encoder._network.run(inputs), repeats=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cascade", type=Path, help="a model of cascade_sick.yaml, if trained")
    parser.add_argument("--pairs", type=int, help="use only the first so many")
    arguments = parser.parse_args()
    pairs = eop_py.read_pairs("sick:test")[: arguments.pairs]
    with tempfile.TemporaryDirectory() as scratch:
        file, plain = Path(scratch, "pairs.jsonl"), Path(scratch, "plain.yaml")
        rows = ({"text": pair.text, "hypothesis": pair.hypothesis} for pair in pairs)
        file.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        plain.write_text(json.dumps(PLAIN))
        cascade = arguments.cascade or Path(scratch, "cascade")
        if not arguments.cascade:
            process_cost([EOP, "run", "--config", "cascade_sick.yaml", "--output", cascade])
        floor = floor_seconds(pairs)
        predict, no_cache = [EOP, "predict", file, "--json"], {"EOP_CACHE_MB": "0"}
        peer = process_cost([sys.executable, "-c", PEER, file])
        costs = {
            "CrossEncoder, bfloat16": peer,
            "transformer, the same checkpoint": process_cost([*predict, "--config", plain]),
            "cascade_sick.yaml": process_cost([*predict, "--model", cascade], no_cache),
        }
    print_table(
        [f"{len(pairs):,} pairs", "Seconds", "MB", "Times the peer's speed", "Times the floor"],
        [
            [name, cost.seconds, round(cost.megabytes), peer.seconds / cost.seconds, times]
            for name, cost in costs.items()
            for times in [cost.seconds / floor]
        ],
    )


if __name__ == "__main__":
    main()
