"""Labelled bracket F1 of the projected constituents, against a file of Penn Treebank trees.

    python benchmarks/bracket_f1.py TREES.mrg

spaCy tags and parses the treebank's own words, a sentence at a time. Scoring follows evalb's usual
settings: empty elements, function tags and punctuation are left out, and PRT counts as ADVP.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import spacy
from nltk import Tree
from spacy.tokens import Doc

from eop_py import Analysis, Recognizer, Span, Token
from eop_py.toolkit.constituents import project
from measuring import print_table

PUNCTUATION = {",", ":", ".", "``", "''"}
BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}"}

Tagged = list[tuple[str, str]]


def read_trees(file: Path) -> Iterator[tuple[Tagged, list[Span]]]:
    for tree in Tree.fromstring(f"(FILE {file.read_text(encoding='utf-8')})"):
        words: Tagged = []
        spans: list[Span] = []
        collect(tree, words, spans)
        yield words, spans


def collect(tree: Tree, words: Tagged, spans: list[Span]) -> None:
    if isinstance(tree[0], str):
        if tree.label() != "-NONE-":
            words.append((BRACKETS.get(tree[0], tree[0]), tree.label()))
        return
    start = len(words)
    for child in tree:
        collect(child, words, spans)
    if tree.label():
        spans.append(Span(start, len(words), re.split("[-=|]", tree.label())[0]))


def parse(sentences: Sequence[Tagged]) -> Iterator[Analysis]:
    recognizer = Recognizer.from_config("adarte_sample.yaml", ["knowledge=[]"])
    fetched = [resource.fetch() for resource in recognizer.resources()]
    language = spacy.load(fetched[0] if fetched else "en_core_web_sm", exclude=["ner"])
    docs = (
        Doc(
            language.vocab,
            [word for word, _ in words],
            sent_starts=[True] + [False] * (len(words) - 1),
        )
        for words in sentences
    )
    for doc in language.pipe(docs):
        tokens = [
            Token(
                token.text,
                token.idx,
                token.idx + len(token),
                token.lemma_.lower(),
                token.pos_,
                token.tag_,
                -1 if token.head.i == token.i else token.head.i,
                token.dep_,
            )
            for token in doc
        ]
        yield Analysis(tuple(tokens), scheme="clearnlp")


def brackets(words: Tagged, spans: Iterable[Span]) -> Counter[tuple[str, int, int]]:
    place = [0, *accumulate(tag not in PUNCTUATION for _, tag in words)]
    return Counter(
        (span.label.replace("PRT", "ADVP"), place[span.start], place[span.end])
        for span in spans
        if place[span.start] < place[span.end]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path)
    trees = list(read_trees(parser.parse_args().trees))
    counts = []
    for (words, spans), analysis in zip(trees, parse([words for words, _ in trees]), strict=True):
        gold, ours = brackets(words, spans), brackets(words, project(analysis))
        counts.append(((gold & ours).total(), ours.total(), gold.total()))
    rows = []
    for name, part in [("all", counts), ("second half", counts[len(counts) // 2 :])]:
        right, found, wanted = map(sum, zip(*part, strict=True))
        scores = (right / found, right / wanted, 2 * right / (found + wanted))
        rows.append((f"{name} ({len(part)})", *(100 * score for score in scores)))
    print_table(["Sentences", "Precision", "Recall", "F1"], rows)


if __name__ == "__main__":
    main()
