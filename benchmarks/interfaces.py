"""Every EDA through every interface, on captions, paragraphs and articles, against its floor.

python benchmarks/interfaces.py [EDA ...]

A cell is our time over the floor's, then our peak memory. No text occurs twice and the analysis
cache starts empty. Both sides use one core, so a ratio is about work and not about parallelism.
"""

import http.client
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

import psutil

import eop_py
import floors
from eop_py import Layer
from measuring import EOP, best_seconds, print_table, private_cache, process_cost, served

CHECKPOINT = "cross-encoder/nli-deberta-v3-xsmall"
LIGHT = ["adarte", "edit_distance"]
CONFIGS = {
    "adarte": "adarte_sick.yaml",
    "adarte, richer": "adarte_plus_sick.yaml",
    "placeholder_kernel": "kernel_rte3.yaml",
    "natural_logic": "natural_logic.yaml",
    "edit_distance": "edit_distance_rte3.yaml",
    "overlap": "overlap_rte3.yaml",
    **{
        kind: {"knowledge": "wordnet", "eda": {"type": kind, "members": LIGHT}}
        for kind in ("vote", "stack", "cascade")
    },
    "transformer": {"eda": {"type": "transformer", "checkpoint": CHECKPOINT}},
}
REQUEST_PAIRS = 32
ONE_BY_ONE_SHARE = 5


def inputs():
    """An article is 15 of RTE-2's paragraphs in a row, about 400 words."""

    def distinct(name):
        seen, pairs = set(), []
        for pair in eop_py.read_pairs(name):
            if seen.isdisjoint(sides := (pair.text, pair.hypothesis)):
                seen.update(sides)
                pairs.append(sides)
        return pairs

    news = distinct("rte2")
    articles = [
        (" ".join(text for text, _ in news[start : start + 15]), news[start + 7][1])
        for start in range(0, 15 * 20, 15)
    ]
    return {
        "captions": distinct("sick")[:600],
        "paragraphs": distinct("rte1")[:200],
        "articles": articles,
    }


def floor_of(recognizer):
    if not recognizer.pipeline:
        return {"checkpoint": CHECKPOINT}
    needs = recognizer.eda.needs
    parsed = needs & {Layer.DEPENDENCIES, Layer.CONSTITUENTS, Layer.SENTENCES}
    fetched = [str(resource.fetch()) for resource in recognizer.pipeline.resources()]
    exclude = ["parser"] * (not parsed) + ["ner"] * (Layer.ENTITIES not in needs)
    return {"model": fetched[0] if fetched else "en_core_web_sm", "exclude": exclude}


def over_http(model, pairs):
    with served(model) as (server, port):
        connection = http.client.HTTPConnection("127.0.0.1", port)

        def send():
            for batch in eop_py.batches(pairs, REQUEST_PAIRS):
                body = json.dumps({"pairs": [{"text": t, "hypothesis": h} for t, h in batch]})
                connection.request("POST", "/predict", body, {"Content-Type": "application/json"})
                assert len(json.load(connection.getresponse())["predictions"]) == len(batch)

        return best_seconds(send, 1), psutil.Process(server.pid).memory_info().rss / 2**20


def row(model, floor, pairs, scratch, cache):
    def cost(command, pairs, *flags):
        file = scratch / "pairs.jsonl"
        eop_py.write_pairs((eop_py.Pair(*pair) for pair in pairs), file)
        shutil.rmtree(cache / "analyses", ignore_errors=True)
        return process_cost([*command, file, *flags])

    bare = [sys.executable, floors.__file__, json.dumps(floor)]
    python = [sys.executable, __file__, "--python", model]
    command = [EOP, "predict", "--model", model, "--json", "--jobs", 1]
    few = pairs[: len(pairs) // ONE_BY_ONE_SHARE]
    whole, alone = cost(bare, pairs), cost(bare, few, "one_by_one")
    one, many = cost(command, pairs[:1]), cost(command, pairs)
    singly, batched = cost(python, few, "one_by_one"), cost(python, pairs)
    seconds, megabytes = over_http(model, pairs)
    cells = [
        (one.seconds / cost(bare, pairs[:1]).seconds, one.megabytes),
        (many.seconds / whole.seconds, many.megabytes),
        (float(singly.output) / float(alone.output), singly.megabytes),
        (float(batched.output) / float(whole.output), batched.megabytes),
        (seconds / float(whole.output), megabytes),
    ]
    speed = f"{len(pairs) / float(batched.output):,.0f}"
    return [speed, *(f"{ratio:.1f}x, {megabytes:,.0f}" for ratio, megabytes in cells)]


def main(chosen):
    os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    texts = inputs()

    def rows(scratch, cache):
        for name in chosen or CONFIGS:
            recognizer = eop_py.Recognizer.from_config(CONFIGS[name])
            sources = recognizer.config.data.train or ["sick:trial"]
            recognizer.fit(pair for source in sources for pair in eop_py.read_pairs(source))
            recognizer.save(scratch / "model")
            recognizer.decide("This loads compiled code.", "It is compiled once.")
            for kind, pairs in texts.items():
                pairs = pairs if recognizer.pipeline else pairs[: len(pairs) // 2]
                yield [
                    name,
                    kind,
                    *row(scratch / "model", floor_of(recognizer), pairs, scratch, cache),
                ]

    interfaces = ("Command, one pair", "Command, a file", "Python, singly", "Python, batch", "HTTP")
    with tempfile.TemporaryDirectory() as scratch, private_cache() as cache:
        print_table(("EDA", "Input", "Pairs/s", *interfaces), rows(Path(scratch), cache))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--python"]:
        work = eop_py.load(sys.argv[2], jobs=1).predict
        print(floors.warm_seconds(work, floors.read(sys.argv[3]), "one_by_one" in sys.argv))
    else:
        main(sys.argv[1:])
