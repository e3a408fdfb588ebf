"""SICK (Sentences Involving Compositional Knowledge)."""

from typing import ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Resource, WebFolder

SICK = Resource(
    "sick",
    "CC BY-NC-SA 3.0 (non-commercial); Marelli et al. 2014",
    {
        "SICK_test_annotated.txt": (
            "2b8aa806658d6fc23c6824c83776c2d4fee7556000817b5ec0f982861413b7d0"
        ),
        "SICK_train.txt": "266cf8047149bd1d68138dd30439f3122bff30069740ac6705bb6197d9f1b48e",
        "SICK_trial.txt": "5a88cfb62f8c6bd2a3cce0f2421ba2cb8c2be5ab4a800f6f01e2c64aafb7db56",
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/brmson/dataset-sts/"
            "e1d3375f5b3bc24f21aa4e46f96eb379e9fc1081/data/sts/sick2014"
        ),
    ),
)


class Sick(Published):
    files: ClassVar = {
        "train": (SICK, "SICK_train.txt"),
        "trial": (SICK, "SICK_trial.txt"),
        "test": (SICK, "SICK_test_annotated.txt"),
    }
