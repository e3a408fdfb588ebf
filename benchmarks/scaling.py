"""`eop predict` with the AdArte model: pairs a second for each core, by --jobs and on Dask."""

import os
import subprocess
import tempfile
import time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import joblib
import psutil
from distributed import LocalCluster

from eop_py.io.writing import write_pairs
from eop_py.system.files import checksum
from measuring import EOP, print_table
from workload import adarte_model, arguments, distinct_pairs, megabytes


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def predict(model: Path, source: Path, *flags: object) -> Run:
    """A whole command, start-up included, with the peak memory of all its processes together."""
    output = source.with_name("predictions.jsonl")
    command = [EOP, "predict", source, "--model", model, "--output", output, *flags]
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([str(word) for word in command]) as process:
        watched = psutil.Process(process.pid)
        while process.poll() is None:
            peak = max(peak, megabytes(watched))
            time.sleep(0.1)
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return Run(time.perf_counter() - start, peak, checksum(output))


def measure(model: Path, folder: Path, count: int) -> None:
    cores = joblib.cpu_count()
    large, small = folder / "large.jsonl", folder / "small.jsonl"
    write_pairs(islice(distinct_pairs(), count), large)
    write_pairs(islice(distinct_pairs(), count // 10), small)
    choices = sorted({1, cores, *(2**power for power in range(cores.bit_length()))})
    runs = {f"--jobs {jobs}": (jobs, predict(model, large, "--jobs", jobs)) for jobs in choices}
    runs["default"] = cores, predict(model, large)
    with LocalCluster(
        n_workers=cores,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    ) as cluster:
        on_dask = predict(model, large, "--scheduler", cluster.scheduler_address)
    runs[f"--scheduler, {cores} workers"] = cores, on_dask
    alone = runs["--jobs 1"][1]
    if any(run.output != alone.output for _, run in runs.values()):
        raise RuntimeError("The outputs differ.")
    print_table(
        [f"{count:,} pairs", "Pairs/s", "For each core", "Speed-up", "Core-hours for 100 million"],
        [
            [
                name,
                round(count / run.seconds),
                round(count / run.seconds / used),
                alone.seconds / run.seconds,
                round(1e8 / count * run.seconds * used / 3600),
            ]
            for name, (used, run) in runs.items()
        ],
    )
    rows = []
    for jobs in sorted({1, cores}):
        few, many = predict(model, small, "--jobs", jobs), runs[f"--jobs {jobs}"][1]
        ratios = many.megabytes / few.megabytes, many.seconds / few.seconds
        rows.append([f"--jobs {jobs}", round(few.megabytes), round(many.megabytes), *ratios])
    print()
    print_table(["", f"MB for {count // 10:,}", f"MB for {count:,}", "Memory, x", "Time, x"], rows)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--pairs", type=int, default=40_000)
    given = parser.parse_args()
    os.environ["EOP_CACHE_MB"] = "0"  # Else each run would find the texts of the one before.
    with tempfile.TemporaryDirectory() as name:
        measure(adarte_model(given.model, Path(name)), Path(name), given.pairs)


if __name__ == "__main__":
    main()
