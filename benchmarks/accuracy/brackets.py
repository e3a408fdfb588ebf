"""Labelled bracket F1 of the projected constituents, on NLTK's Penn Treebank sample.

spaCy tags and parses the treebank's own words, a sentence at a time. Scoring follows evalb's usual
settings: empty elements, function tags and punctuation are left out, and PRT counts as ADVP.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

import spacy
from nltk import Tree
from spacy.tokens import Doc

from accuracy import figure
from accuracy.scoring import BENCHMARKS, percent
from eop_py import Analysis, Recognizer, Resource, Span, Token, nltk_corpus
from eop_py.toolkit.constituents import project

CHECKSUMS = (BENCHMARKS / "treebank.sha256").read_text(encoding="utf-8").splitlines()
TREEBANK = Resource(
    "treebank",
    "non-commercial use; the Penn Treebank (Linguistic Data Consortium 1995), in NLTK's sample",
    {name: digest for digest, name in map(str.split, CHECKSUMS)},
    tuple(replace(each, inside=f"{each.inside}/combined") for each in nltk_corpus("treebank")),
)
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


@figure(minutes=1)
def kernel_brackets():
    folder = TREEBANK.fetch()
    trees = [tree for name in TREEBANK.files for tree in read_trees(folder / name)]
    counts = []
    for (words, spans), analysis in zip(trees, parse([words for words, _ in trees]), strict=True):
        gold, ours = brackets(words, spans), brackets(words, project(analysis))
        counts.append(((gold & ours).total(), ours.total(), gold.total()))
    yield "Labelled brackets", "Sentences", "Precision", "Recall", "F1"
    for name, part in [("All", counts), ("Second half", counts[len(counts) // 2 :])]:
        right, found, wanted = map(sum, zip(*part, strict=True))
        scores = (right / found, right / wanted, 2 * right / (found + wanted))
        yield name, len(part), *map(percent, scores)
