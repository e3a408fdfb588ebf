"""Claims, summaries and answers, each labelled by whether its source supports it.

The text is the source and the hypothesis is the answer. Pairs that must stay in one fold, since
they share a source or a claim, have the same `group`.
"""

import csv
import json
from abc import abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, ClassVar

from eop_plugins.datasets.published import Published
from eop_py import Label, Pair, Resource, WebFolder, has_words

WICE = Resource(
    "wice",
    "ODC-BY, text CC BY-SA and Common Crawl's terms; Kamoi et al. 2023",
    {
        "dev.jsonl": "67531ca79bde4c81d3752fb69d9cb0d3d6763de5c3028f548b83ef053a6f8042",
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/ryokamoi/wice/"
            "ddeb6c183665e2a20c5f03c5aa07f03888b9870f/data/entailment_retrieval/claim"
        ),
    ),
)
FACTCHECK = Resource(
    "factcheck",
    "Apache-2.0; Wang et al. 2023",
    {
        "subtask3_claim_evidence_stance.jsonl": (
            "3bfa17d7b37bca82bcc0aacf69a8bbd85cffe117d337c95cf7c3b00e34b98d1a"
        ),
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/yuxiaw/Factcheck-GPT/"
            "a9e6a04a953ad880806529c504a679dd1ad06528/subtasks"
        ),
    ),
)
SUMMEDITS = Resource(
    "summedits",
    "Apache-2.0; Laban et al. 2023",
    {
        "summedits_news.json": "aa06a1998cf7bfe6e40f8a79e0c10a1f77528165d8659056202c0ed679191c8e",
        "summedits_podcast.json": (
            "3d6c777190ff1cad633fed48b52856774e078d8a8b78ae00189df7abb506f8dc"
        ),
        "summedits_sales_call.json": (
            "81381ad89c8e3dd8450ee6355f847e8b76cbb134e126d5568a79a33334bb1fef"
        ),
        "summedits_samsum.json": (
            "1d65ca667e646c7cc1cde9e6b35bdf43531eeea9191c692a9ac9ec0aa84eb5b5"
        ),
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/salesforce/factualNLG/"
            "0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits"
        ),
    ),
)
RAGTRUTH = Resource(
    "ragtruth",
    "MIT; Niu et al. 2024, in Vectara's FaithJudge copy",
    {
        "ragtruth_data2txt.jsonl": (
            "85a791ea9b9eb85294fb68c148dc35488fdbde8a47adaa7ddd53afa41f44d75b"
        ),
        "ragtruth_qa.jsonl": "72db1847b6f5102102d55ed8094c14abcfeeebeca37bbee8ed72d1e0041c6b62",
        "ragtruth_summary.jsonl": (
            "18b34dfba2df8218dc2fe3f04296d9be136203f3f18a5bed23272f4d3ccd44ac"
        ),
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/vectara/FaithJudge/"
            "ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d/eval_data"
        ),
    ),
)
QAGS = Resource(
    "qags",
    "no licence stated; Wang, Cho and Lewis 2020",
    {
        "mturk_cnndm.jsonl": "5a6e20201f2c5d5d2489865137987c5d68d04c5b4e84662f99bb03862bb3a575",
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/W4ngatang/qags/"
            "47798e9b63344e2d3fb4df2def6edc18e9402d30/data"
        ),
    ),
)
BEGIN = Resource(
    "begin",
    "CC BY 4.0; Dziri et al. 2022",
    {
        "begin_dev_wow.tsv": "2ebfc95a1ff267e12dcce3250da4d158e1811c62e9e1a0d56f110efc9ace0178",
    },
    (
        WebFolder(
            "https://raw.githubusercontent.com/google/BEGIN-dataset/"
            "6e65f0d5a1ed1b9574643a7640ff1678d4e979b5/wow"
        ),
    ),
)

Example = tuple[str, str, bool, dict[str, Any]]
"""A source, an answer, whether it is supported, and the extra columns."""


class _Grounding(Published):
    def read(self, split: str) -> Iterator[Pair]:
        resource, name = self.files[split]
        examples = self._examples(resource.fetch() / name)
        for number, (source, answer, supported, extra) in enumerate(examples, 1):
            label = Label.ENTAILMENT if supported else Label.NON_ENTAILMENT
            yield Pair(source, answer, label, f"{split}-{number}", extra)

    @abstractmethod
    def _examples(self, file: Path) -> Iterator[Example]: ...


class Wice(_Grounding):
    files: ClassVar = {"dev": (WICE, "dev.jsonl")}

    def _examples(self, file: Path) -> Iterator[Example]:
        for row in _json_lines(file):
            lines = [" ".join(sentence.split()) for sentence in row["evidence"]]
            cited = sorted({at + 1 for found in row["supporting_sentences"] for at in found})
            extra = {"group": row["meta"]["claim_title"], "cited_lines": cited}
            yield "\n".join(lines), row["claim"], row["label"] == "supported", extra


class Factcheck(_Grounding):
    files: ClassVar = {"all": (FACTCHECK, "subtask3_claim_evidence_stance.jsonl")}

    def _examples(self, file: Path) -> Iterator[Example]:
        for row in _json_lines(file):
            extra = {"group": row["claim"], "stance": row["stance"]}
            if has_words(row["evidence"]):
                yield row["evidence"], row["claim"], row["stance"] == "completely-support", extra


class SummEdits(_Grounding):
    files: ClassVar = {
        domain: (SUMMEDITS, f"summedits_{domain}.json")
        for domain in ("news", "podcast", "sales_call", "samsum")
    }

    def _examples(self, file: Path) -> Iterator[Example]:
        documents: dict[str, str] = {}
        for row in json.loads(file.read_bytes()):
            group = documents.setdefault(row["doc"], row["id"])
            yield row["doc"], row["summary"], row["label"] == 1, {"group": group}


class RagTruth(_Grounding):
    files: ClassVar = {
        task: (RAGTRUTH, f"ragtruth_{task}.jsonl") for task in ("qa", "summary", "data2txt")
    }

    def _examples(self, file: Path) -> Iterator[Example]:
        for row in _json_lines(file):
            source, question = row["source"], None
            if isinstance(source, dict):
                question = source.get("question")
                source = source["passages"] if question else json.dumps(source)
            for response in row["responses"]:
                faults = [[span["start"], span["end"]] for span in response["labels"]]
                extra = {"group": row["source_id"], "question": question, "faults": faults}
                yield source, response["response"], not faults, extra


class Qags(_Grounding):
    files: ClassVar = {"cnndm": (QAGS, "mturk_cnndm.jsonl")}

    def _examples(self, file: Path) -> Iterator[Example]:
        for number, row in enumerate(_json_lines(file), 1):
            for sentence in row["summary_sentences"]:
                votes = [vote["response"] == "yes" for vote in sentence["responses"]]
                supported = 2 * sum(votes) > len(votes)
                yield row["article"], sentence["sentence"], supported, {"group": number}


class Begin(_Grounding):
    files: ClassVar = {"dev": (BEGIN, "begin_dev_wow.tsv")}

    def _examples(self, file: Path) -> Iterator[Example]:
        with file.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
                supported = row["begin_label"] == "Fully attributable"
                yield row["knowledge"], row["response"], supported, {"group": row["knowledge"]}


def _json_lines(file: Path) -> Iterator[Any]:
    return map(json.loads, file.read_bytes().splitlines())
