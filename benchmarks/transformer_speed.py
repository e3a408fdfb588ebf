"""The transformer against sentence-transformers' CrossEncoder, with the same checkpoint.

Both are loaded and warm. The peer gets its best precision and batch size, and pairs sorted by
length; we get our defaults, and the pairs as they come. On a CPU, each set is sampled evenly.
"""

import argparse
import os
import sys
from functools import partial

import eop_py
from measuring import EOP, best_seconds, print_table, process_cost

CHECKPOINT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
CPU_PAIRS = {"rte3:test": 128, "sick:test": 256}
PRECISIONS = {"cpu": ("float32", "bfloat16"), "cuda": ("float32", "bfloat16", "float16")}
BATCH_SIZES = {"cpu": (8, 16, 32, 64), "cuda": (128, 256, 512, 1024, 2048)}
# Each library reads these when it is imported.
AVX2_ONLY = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2,+fma",
}


def sample(name, device):
    pairs = [(pair.text, pair.hypothesis) for pair in eop_py.read_pairs(name)]
    count = CPU_PAIRS[name] if device == "cpu" else len(pairs)
    return pairs[:: len(pairs) // count][:count]


def fastest_peer(checkpoint, device):
    from sentence_transformers import CrossEncoder

    trial = sample("sick:test", device)[: 8 if device == "cpu" else 2048]
    peers = {
        precision: CrossEncoder(checkpoint, device=device, model_kwargs={"dtype": precision})
        for precision in PRECISIONS[device]
    }

    def seconds(precision):
        return best_seconds(partial(peers[precision].predict, trial, batch_size=1024), repeats=2)

    precision = min(peers, key=seconds)
    return precision, peers[precision]


def warm_rows(checkpoint, device, repeats):
    eda = {"type": "transformer", "checkpoint": checkpoint, "device": device}
    ours = eop_py.Recognizer.from_config({"eda": eda})
    precision, peer = fastest_peer(checkpoint, device)
    for name in CPU_PAIRS:
        pairs = sample(name, device)
        in_order = sorted(pairs, key=lambda pair: len(peer.tokenizer(*pair)["input_ids"]))
        runs = {n: partial(peer.predict, in_order, batch_size=n) for n in BATCH_SIZES[device]}
        trials = 1 if device == "cpu" else repeats
        size = min(runs, key=lambda size: best_seconds(runs[size], trials))
        ours.predict(pairs)
        turns = [
            [best_seconds(run, 1) for run in (runs[size], partial(ours.predict, pairs))]
            for _ in range(repeats)
        ]
        theirs, mine = (len(pairs) / min(seconds) for seconds in zip(*turns, strict=True))
        yield [name, len(pairs), f"{precision}, {size}", theirs, mine, mine / theirs]


def start_up():
    """The hypothesis has no proof in natural logic, so the checkpoint must read it."""
    pair = [
        "--text",
        "Marta sold her violin to a dentist.",
        "--hypothesis",
        "A dentist paid Marta.",
    ]
    commands = (
        [sys.executable, "-c", "import torch, spacy"],
        [EOP, "predict", "--config", "nli.yaml", *pair],
    )
    turns = [[process_cost(command).seconds for command in commands] for _ in range(3)]
    imports, ours = map(min, zip(*turns, strict=True))
    print_table(
        ["Importing PyTorch and spaCy, seconds", "One pair with nli.yaml, seconds", "Ratio"],
        [[imports, ours, ours / imports]],
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checkpoint", default=CHECKPOINT)
    parser.add_argument("--device", choices=BATCH_SIZES, default="cpu")
    parser.add_argument("--avx2", action="store_true", help="use no newer instructions")
    parser.add_argument("--repeats", type=int, default=2)
    arguments = parser.parse_args()
    if arguments.avx2:
        os.environ |= AVX2_ONLY
    print_table(
        ["Data", "Pairs", "Peer's precision and batch", "Peer's pairs/s", "Our pairs/s", "Ratio"],
        warm_rows(arguments.checkpoint, arguments.device, arguments.repeats),
    )
    if arguments.checkpoint == CHECKPOINT and not arguments.avx2:
        print()
        start_up()


if __name__ == "__main__":
    main()
