"""docs/qualifiers.md: how often a dropped qualifier is found, and what its veto changes."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import eop_py
from accuracy import figure
from accuracy.scoring import BASE, BENCHMARKS
from eop_plugins.datasets.grounding import RAGTRUTH
from eop_plugins.edas.qualifiers import is_in_long_sentence
from eop_py import Label, Pair
from eop_py.toolkit.qualifiers import dropped_qualifiers

DEVELOPMENT = {
    "Everyday pairs, development": BENCHMARKS / "qualifiers_development.tsv",
    "RTE-3 development": "rte3:dev",
    "RTE-2 development": "rte2:dev",
    "SICK training": "sick:train",
    "MED, development half": "med:development",
}
WORDNET = {
    "relations": ["synonym", "hypernym", "antonym"],
    "max_senses": 1,
    "max_senses_right": "all",
}
EVIDENCE_WORDS = 130
SENTENCE = re.compile(r"\S.*?(?:[.!?][\"”]?(?=\s+[A-Z\"“])|$)", re.MULTILINE)


def stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}|\d+", text.lower())}


def evidence(sentences: list[str], claim: str) -> str:
    """The sentences that share most words with the claim, in their own order."""
    wanted, chosen, words = stems(claim), [], 0
    for sentence in sorted(sentences, key=lambda sentence: -len(wanted & stems(sentence))):
        words += len(sentence.split())
        if chosen and words > EVIDENCE_WORDS:
            break
        chosen.append(sentence)
    return " ".join(sorted(chosen, key=sentences.index))


def ragtruth_pairs(file: Path) -> Iterator[Pair]:
    """A third of the answers, taking the models in turn. The rules were made on another third."""
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines()):
        row = json.loads(line)
        source = row["source"] if isinstance(row["source"], str) else row["source"]["passages"]
        sentences = SENTENCE.findall(re.sub(r"passage \d+:", "", source))
        for answer in row["responses"][(number + 1) % 3 :: 3]:
            for claim in SENTENCE.finditer(answer["response"]):
                faulty = any(
                    span["start"] < claim.end() and claim.start() < span["end"]
                    for span in answer["labels"]
                )
                label = Label.NON_ENTAILMENT if faulty else Label.ENTAILMENT
                if len(claim[0].split()) > 3:
                    yield Pair(evidence(sentences, claim[0]), claim[0], label)


class Finding(NamedTuple):
    pair: Pair
    long: bool

    @property
    def entailed(self) -> bool:
        return self.pair.label is Label.ENTAILMENT


def findings(pairs: list[Pair]) -> list[Finding]:
    config = {"eda": "qualifiers", "knowledge": [{"type": "wordnet", **WORDNET}]}
    recognizer = eop_py.Recognizer.from_config(config)
    recognizer.prepare()
    return [
        Finding(pair, is_in_long_sentence(analysed, dropped[0]))
        for pair, analysed in zip(pairs, recognizer.analyse(pairs), strict=True)
        if (dropped := dropped_qualifiers(analysed, recognizer.context.knowledge))
    ]


def counts(pairs: list[Pair], found: list[Finding]) -> list[str]:
    entailed = sum(pair.label is Label.ENTAILMENT for pair in pairs)
    wrong = sum(finding.entailed for finding in found)
    return [f"{wrong} of {entailed:,}", f"{len(found) - wrong} of {len(pairs) - entailed:,}"]


def calibration(read: list[tuple[Finding, Label]], long: bool) -> list[object]:
    """The row for long or short sentences, with add-one smoothing of the probabilities."""
    read = [(finding, label) for finding, label in read if finding.long == long]
    vetoed = [finding for finding, label in read if label is Label.ENTAILMENT]
    entailed = sum(finding.entailed for finding, _ in read)
    # Most of these sets are two-way, so the checkpoint says which others are contradictions.
    contradicted = sum(not each.entailed and label is Label.CONTRADICTION for each, label in read)
    shares = [(count + 1) / (len(read) + 3) for count in (entailed, contradicted)]
    right = (sum(not finding.entailed for finding in vetoed) + 1) / (len(vetoed) + 2)
    return ["Long" if long else "Short", len(read), *shares, len(vetoed), right]


@cache
def judged(source: str | Path) -> list[tuple[Finding, Label]]:
    """Each finding, with the checkpoint's answer to its pair."""
    found = findings(eop_py.read_pairs(source))
    decisions = eop_py.Recognizer.from_config({"eda": BASE}).predict(each.pair for each in found)
    return [(each, decision.label) for each, decision in zip(found, decisions, strict=True)]


def vetoes(name: str, source: str | Path) -> list[object]:
    vetoed = [finding.entailed for finding, label in judged(source) if label is Label.ENTAILMENT]
    found = counts(eop_py.read_pairs(source), [finding for finding, _ in judged(source)])
    return [name, *found, vetoed.count(False), sum(vetoed)]


@figure(minutes=3)
def qualifiers_vetoes():
    yield "Data", "Found in entailed pairs", "Found in others", "Won", "Lost"
    yield vetoes("Everyday pairs, held out", BENCHMARKS / "qualifiers_held_out.tsv")
    for task in ("QA", "summary"):
        pairs = list(ragtruth_pairs(RAGTRUTH.fetch() / f"ragtruth_{task.lower()}.jsonl"))
        yield f"RAGTruth {task} sentences, held out", *counts(pairs, findings(pairs)), "", ""
    for name, source in DEVELOPMENT.items():
        yield vetoes(name, source)


@figure(minutes=1)
def qualifiers_probabilities():
    read = [each for source in DEVELOPMENT.values() for each in judged(source)]
    yield "Sentence", "Found", "Entailment", "Contradiction", "Vetoes", "Right"
    for long in (False, True):
        yield calibration(read, long)
