"""Pairs made by editing real sentences: a phrase dropped or added, a word swapped, a negation.

The edits know nothing of natural logic's rules, so many of them change the meaning. The sentences
are from the Wikipedia claims and web pages of WiCE, and the web passages and news of RAGTruth.
Those of the fresh sample are from the search results of Factcheck.
"""

import hashlib
import json
import random
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

import eop_py
from eop_plugins.datasets.grounding import RAGTRUTH, WICE
from eop_py import Analysis, Pair, RelationKind, Role, Word
from eop_py.toolkit.polarity import extent

PARTS = {
    "development": list(product(["opening", "rest"], (0, 1), range(3))),
    "fresh": [("search", 0, 0), ("search", 1, 0)],
}
"""Each sample's parts. A part is a pool of sentences, a half of that pool, and a block's number."""
OPENING = 30
"""The pool "opening" has this many lines of each web page, and "rest" has the remaining lines."""
MARKED, PLAIN = 300, 600
"""A part has MARKED sentences with a negation, a quantifier or a condition, and PLAIN without."""

SENTENCE_END = re.compile(r"(?<=[a-z0-9)][.?!])\s+(?=[A-Z])|\n+|passage \d:")
OPERATOR = re.compile(r"\b(no|not|never|all|every|each|if|without|few|most)\b|n't", re.IGNORECASE)
DROPPED = {
    Role.MODIFIER,
    Role.COMPOUND,
    Role.ADVERBIAL,
    Role.PREPOSITION,
    Role.AGENT,
    Role.NUMBER,
    Role.RELATIVE_CLAUSE,
    Role.ADVERBIAL_CLAUSE,
    Role.APPOSITION,
    Role.CONJUNCT,
    Role.NEGATION,
}
QUANTIFIERS = {"all": "some", "most": "some", "many": "some", "every": "a", "always": "sometimes"}


def opening_texts() -> Iterator[str]:
    for line in (WICE.fetch() / "dev.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        yield from [row["claim"], *row["evidence"][:OPENING]]
    for name in ("qa", "summary"):
        file = RAGTRUTH.fetch() / f"ragtruth_{name}.jsonl"
        for line in file.read_text(encoding="utf-8").splitlines():
            source = json.loads(line)["source"]
            yield source if isinstance(source, str) else source["passages"]


def remaining_texts() -> Iterator[str]:
    for line in (WICE.fetch() / "dev.jsonl").read_text(encoding="utf-8").splitlines():
        yield from json.loads(line)["evidence"][OPENING:]


def search_results() -> list[str]:
    return [pair.text for pair in eop_py.read_pairs("factcheck:all")]


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]


def sentences(texts: Iterable[str]) -> set[str]:
    return {
        sentence
        for text in texts
        for piece in SENTENCE_END.split(text)
        if re.fullmatch(r"[A-Z]\S*( \S+){4,21}[.?]", sentence := " ".join(piece.split()))
    }


def part(pool: set[str], half: int, place: int) -> list[str]:
    """Return block number `place` of one half of the pool. No sentence is in two blocks."""
    found = [sentence for sentence in pool if int(digest(sentence), 16) % 2 == half]
    shuffled = random.Random(0).sample(sorted(found), len(found))
    marked = [sentence for sentence in shuffled if OPERATOR.search(sentence)]
    plain = [sentence for sentence in shuffled if not OPERATOR.search(sentence)]
    return [
        *marked[place * MARKED : (place + 1) * MARKED],
        *plain[place * PLAIN : (place + 1) * PLAIN],
    ]


def replaced(text: str, analysis: Analysis, span: range, new: str = "") -> str:
    tokens = analysis.tokens
    edited = text[: tokens[span.start].start] + new + text[tokens[span[-1]].end :]
    edited = re.sub(r",\s*(?=[,.?])|\s+(?=[,.?])|^[,\s]+", "", " ".join(edited.split()))
    edited = re.sub(r"\b([Aa])n?(?= [aeiou])", r"\1n", edited) if edited != text else edited
    edited = re.sub(r"\b([Aa])n(?= [b-df-gj-np-tv-z])", r"\1", edited)
    return edited[:1].upper() + edited[1:]


def drops(text: str, analysis: Analysis) -> Iterator[str]:
    for index, role in enumerate(analysis.roles):
        # "Ca" is no word without its "n't".
        if role in DROPPED and analysis.tokens[index - 1].word.lower() not in ("ca", "wo"):
            span = extent(analysis, index)
            if role is Role.CONJUNCT and analysis.roles[span.start - 1] is Role.COORDINATOR:
                span = range(span.start - 1, span.stop)
            yield replaced(text, analysis, span)


def negations(text: str, analysis: Analysis) -> Iterator[str]:
    for index, token in enumerate(analysis.tokens):
        if token.pos == "AUX" and token.tag in ("VBZ", "VBP", "VBD", "MD"):
            yield replaced(text, analysis, range(index, index + 1), f"{token.word} not")


def swaps(
    text: str, analysis: Analysis, common: list[Word], knowledge: eop_py.Lexicon
) -> Iterator[str]:
    for index, token in enumerate(analysis.tokens):
        here = range(index, index + 1)
        if token.word.lower() in QUANTIFIERS:
            yield replaced(text, analysis, here, QUANTIFIERS[token.word.lower()])
        elif token.word.isdecimal():
            yield replaced(text, analysis, here, str(int(token.word) // 2))
        elif token.tag in ("NN", "JJ", "VB") and token.word == token.lemma:
            old = Word(token.lemma, token.pos)
            others = [word for word in common if word.pos == old.pos and word != old]
            related = knowledge.relate([(old, word) for word in others])
            for word, relations in zip(others, related, strict=True):
                if any(r.kind is not RelationKind.HYPERNYM or r.depth <= 3 for r in relations):
                    yield replaced(text, analysis, here, word.lemma)


def edited_pairs(sample: str, recognizer: eop_py.Recognizer) -> list[Pair]:
    opening = sentences(opening_texts())
    pools = {"opening": opening, "rest": sentences(remaining_texts()) - opening}
    pools["search"] = sentences(search_results()) - opening - pools["rest"]
    parts = [part(pools[pool], half, place) for pool, half, place in PARTS[sample]]
    return [pair for originals in parts for pair in edits(originals, recognizer)]


def edits(originals: list[str], recognizer: eop_py.Recognizer) -> list[Pair]:
    """Up to five edits of each sentence. In a third of the pairs, the edited one is the text."""
    analysed = recognizer.analyse([Pair(text, text) for text in originals])
    counts = Counter(
        Word(token.lemma, token.pos)
        for pair in analysed
        for token in pair.t.tokens
        if token.tag in ("NN", "JJ", "VB")
    )
    common = [word for word, _ in counts.most_common(300)]
    pairs = []
    for pair in analysed:
        text, analysis, rng = pair.text, pair.t, random.Random(pair.text)
        for versions, limit in (
            (drops(text, analysis), 3),
            (swaps(text, analysis, common, recognizer.context.knowledge), rng.random() < 0.7),
            (negations(text, analysis), rng.random() < 0.1),
        ):
            options = sorted({*versions} - {text, ""}) if limit else []
            for edit in rng.sample(options, min(limit, len(options))):
                sides = (edit, text) if rng.random() < 1 / 3 else (text, edit)
                pairs.append(Pair(*sides, id=digest(*sides)))
    return pairs
