"""How often a dropped qualifier is found, and what its veto does to the checkpoint's answers.

Usage: python benchmarks/qualifiers.py [DATA ...] [--ragtruth FOLDER]
DATA are files or names of labelled pairs, such as rte3:dev. The last table pools them, and gives
the probabilities of the `qualifiers` EDA. FOLDER holds ragtruth_qa.jsonl and
ragtruth_summary.jsonl: each sentence of an answer is paired with the nearest source sentences.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import eop_py
from eop_plugins.edas.qualifiers import is_in_long_sentence
from eop_py import Label, Pair
from eop_py.toolkit.qualifiers import dropped_qualifiers
from measuring import print_table

CHECKPOINT = {"type": "transformer", "checkpoint": "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"}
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


def findings(recognizer: eop_py.Recognizer, pairs: list[Pair]) -> list[Finding]:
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
    """With one more pair of each outcome, so that no probability is 0 or 1."""
    read = [(finding, label) for finding, label in read if finding.long == long]
    vetoed = [finding for finding, label in read if label is Label.ENTAILMENT]
    entailed = sum(finding.entailed for finding, _ in read)
    # Most of these sets are two-way, so the checkpoint says which others are contradictions.
    contradicted = sum(not each.entailed and label is Label.CONTRADICTION for each, label in read)
    shares = [(count + 1) / (len(read) + 3) for count in (entailed, contradicted)]
    right = (sum(not finding.entailed for finding in vetoed) + 1) / (len(vetoed) + 2)
    return ["long" if long else "short", len(read), *shares, len(vetoed), right]


def main(data: list[str], ragtruth: Path | None) -> None:
    config = {"eda": "qualifiers", "knowledge": [{"type": "wordnet", **WORDNET}]}
    recognizer = eop_py.Recognizer.from_config(config)
    recognizer.prepare()
    checkpoint = eop_py.Recognizer.from_config({"eda": CHECKPOINT}) if data else None
    rows: list[list[object]] = []
    read: list[tuple[Finding, Label]] = []
    for name in data:
        pairs = eop_py.read_pairs(name)
        found = findings(recognizer, pairs)
        labels = [each.label for each in checkpoint.predict([finding.pair for finding in found])]
        own = list(zip(found, labels, strict=True))
        vetoed = [finding.entailed for finding, label in own if label is Label.ENTAILMENT]
        rows.append([Path(name).name, *counts(pairs, found), vetoed.count(False), sum(vetoed)])
        read += own
    for file in ("ragtruth_qa.jsonl", "ragtruth_summary.jsonl") if ragtruth else ():
        pairs = list(ragtruth_pairs(ragtruth / file))
        rows.append([file, *counts(pairs, findings(recognizer, pairs)), "", ""])
    print_table(["Data", "Found in entailed", "Found in others", "Won", "Lost"], rows)
    if read:
        print()
        headers = ["Sentence", "Found", "Entailment", "Contradiction", "Vetoes", "Right"]
        print_table(headers, [calibration(read, long) for long in (False, True)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", nargs="*")
    parser.add_argument("--ragtruth", type=Path)
    main(**vars(parser.parse_args()))
