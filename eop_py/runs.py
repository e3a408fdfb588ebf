"""A run: train, test, and write the results as a whole."""

import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from eop_py.decision import Decision
from eop_py.files import move_over, remove
from eop_py.metrics import Metrics, score
from eop_py.pairs import Pair
from eop_py.recognizer import Recognizer
from eop_py.storage import check_replaceable
from eop_py.writing import prediction_writer

OUTPUTS = ("model", "predictions.jsonl", "metrics.json", "report.html")


@dataclass(frozen=True)
class Run:
    decisions: list[Decision]
    metrics: Metrics | None
    """None if no test pair has a gold label."""

    def to_dict(self) -> dict[str, Any]:
        return self.metrics.to_dict() if self.metrics else {}


def run(
    recognizer: Recognizer, training: Sequence[Pair], test: Sequence[Pair], folder: Path
) -> Run:
    """An earlier run in `folder` stays whole until everything new has been written."""
    check_replaceable(folder / "model")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as name:
        draft = Path(name)
        recognizer.fit(training).save(draft / "model")
        decisions = recognizer.predict(test, analysed=recognizer.analyse(test))
        labelled = any(pair.label for pair in test)
        result = Run(decisions, score(zip(test, decisions, strict=True)) if labelled else None)
        if decisions:
            with prediction_writer(draft / "predictions.jsonl") as write:
                for decision in decisions:
                    write(decision)
        if result.metrics:
            scores = json.dumps(result.to_dict(), indent=2)
            (draft / "metrics.json").write_text(scores, encoding="utf-8")
        for output in OUTPUTS:
            if (draft / output).exists():
                move_over(draft / output, folder / output)
            else:
                remove(folder / output)
    return result
