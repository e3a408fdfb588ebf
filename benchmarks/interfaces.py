"""Times every feature from the command line, from Python and over HTTP, on two sizes of input.

A small input is one item (for a graph, ten), and a large one has the row's number of items. The
command's times are those of a whole process. The others are taken with the model loaded and warm.
The floor is the bare parse or forward pass, from floors.py.
"""

import argparse
import http.client
import json
import shutil
import sys
import tempfile
from itertools import chain, islice
from pathlib import Path

import eop_py
import floors
from accuracy.scoring import BASE, pairs_of
from eop_py import Layer
from features import FEATURES, INPUTS, PREDICT, Feature, Job
from measuring import EOP, print_table, private_cache, process_cost, served

SMALL_CALLS = 6
"""The first only warms up."""
FEWEST_TRAINING_PAIRS = 200
HEADERS = ["Feature", "Input", "Items", "Command, small, s", "Command, large, s", "Command, MB"]
HEADERS += [
    f"{interface}, {size}"
    for interface in ("Python", "HTTP", "Floor")
    for size in ("small, ms", "large, s")
]


def workload(job: Job, name: str, size: int) -> floors.Workload:
    """No item is in two calls, so that no call finds its work cached."""
    items = iter(INPUTS[name]())
    small = [list(islice(items, job.fewest)) for _ in range(SMALL_CALLS)]
    return {"small": small, "large": list(islice(items, max(size, job.fewest)))}


def saved_model(feature: Feature, folder: Path, scale: float) -> eop_py.Recognizer:
    recognizer = eop_py.Recognizer.from_config(feature.config)
    if recognizer.config.check:
        eop_py.Checker(recognizer).save(folder)
        return recognizer
    if recognizer.eda.needs_training:
        pairs = pairs_of(*recognizer.config.data.train or ["sick:trial"])
        recognizer.fit(pairs[:: max(1, min(round(1 / scale), len(pairs) // FEWEST_TRAINING_PAIRS))])
    recognizer.decide("This loads compiled code.", "It is compiled once.")
    recognizer.save(folder)
    return recognizer


def floor_of(recognizer: eop_py.Recognizer) -> dict:
    """The bare forward pass if the config has a transformer, or else the bare parse."""
    if BASE["checkpoint"] in repr(recognizer.config):
        return {"checkpoint": BASE["checkpoint"]}
    needs = recognizer.eda.needs
    parsed = needs & {Layer.DEPENDENCIES, Layer.CONSTITUENTS, Layer.SENTENCES}
    fetched = [str(resource.fetch()) for resource in recognizer.pipeline.resources()]
    exclude = ["parser"] * (not parsed) + ["ner"] * (Layer.ENTITIES not in needs)
    return {"model": fetched[0] if fetched else "en_core_web_sm", "exclude": exclude}


def over_http(job: Job, model: Path, workloads: list[floors.Workload]) -> list[floors.Seconds]:
    with served(model) as (_, port):
        connection = http.client.HTTPConnection("127.0.0.1", port)

        def send(items):
            body = json.dumps(job.request | {job.field: items})
            connection.request(
                "POST", f"/{job.command}", body, {"Content-Type": "application/json"}
            )
            response = connection.getresponse()
            answer = response.read()
            if response.status != 200:
                raise RuntimeError(f"/{job.command} failed: {answer.decode()}")

        return [floors.warm_seconds(send, each) for each in workloads]


class Timer:
    def __init__(self, scratch: Path, cache: Path, scale: float) -> None:
        self.scratch, self.cache, self.scale = scratch, cache, scale
        self.model = scratch / "model"
        self.floors: dict[str, list[floors.Seconds]] = {}

    def rows(self, name: str, inputs: list[str]):
        feature = FEATURES[name]
        job, recognizer = feature.job, saved_model(feature, self.model, self.scale)
        workloads = [
            workload(job, kind, round(feature.sizes[kind] * self.scale)) for kind in inputs
        ]
        missing = [None] * len(workloads)
        python = self.script([__file__, "--python", name, self.model], workloads)
        self.forget_analyses()
        served = over_http(job, self.model, workloads) if job.field else missing
        floor = self.floor(recognizer, workloads) if job is PREDICT else missing
        for kind, load, *warm in zip(inputs, workloads, python, served, floor, strict=True):
            small, large = (self.command(job, items) for items in (load["small"][0], load["large"]))
            cells = ((f"{1000 * each[0]:,.1f}", each[1]) if each else ("", "") for each in warm)
            whole = (small.seconds, large.seconds, f"{large.megabytes:,.0f}")
            yield name, kind, len(load["large"]), *whole, *chain.from_iterable(cells)

    def command(self, job: Job, items: list):
        file = self.scratch / f"items{job.suffix}"
        file.write_text("".join(f"{job.line(item)}\n" for item in items), encoding="utf-8")
        self.forget_analyses()
        return process_cost([EOP, job.command, file, "--model", self.model, "--json", *job.flags])

    def script(self, arguments: list, workloads: list[floors.Workload]) -> list[floors.Seconds]:
        """Time a script in a new process, so that nothing is cached in memory."""
        file = self.scratch / "workloads.json"
        file.write_text(json.dumps(workloads), encoding="utf-8")
        self.forget_analyses()
        return json.loads(process_cost([sys.executable, *arguments, file]).output)

    def floor(self, recognizer, workloads: list[floors.Workload]) -> list[floors.Seconds]:
        """Several features have the same floor, which is timed once."""
        floor = json.dumps(floor_of(recognizer))
        if (key := floor + json.dumps(workloads)) not in self.floors:
            self.floors[key] = self.script([floors.__file__, floor], workloads)
        return self.floors[key]

    def forget_analyses(self) -> None:
        shutil.rmtree(self.cache / "analyses", ignore_errors=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "rows", nargs="*", help=f"FEATURE or FEATURE:INPUT; by default {', '.join(FEATURES)}"
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="a share of the usual sizes, for a quick try"
    )
    flags = parser.parse_args()
    known = [(name, kind) for name, feature in FEATURES.items() for kind in feature.sizes]
    chosen: dict[str, list[str]] = {}
    for row in flags.rows or FEATURES:
        matches = [(name, kind) for name, kind in known if row in (name, f"{name}:{kind}")]
        if not matches:
            parser.error(f"There is no row '{row}'. Choose from {', '.join(map(':'.join, known))}.")
        for name, kind in matches:
            chosen.setdefault(name, []).append(kind)
    with tempfile.TemporaryDirectory() as scratch, private_cache() as cache:
        timer = Timer(Path(scratch), cache, flags.scale)
        print_table(HEADERS, (row for each in chosen.items() for row in timer.rows(*each)))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--python"]:
        _, _, name, model, file = sys.argv
        floors.report(FEATURES[name].job.call(Path(model)), file)
    else:
        main()
