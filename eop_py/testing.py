"""Conformance checks for components. The built-in ones pass them too.

Each takes a component as a config would name it, and raises AssertionError on the first
promise that it breaks.
"""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from eop_py.contracts.context import Context
from eop_py.contracts.knowledge import (
    Knowledge,
    Relation,
    RelationKind,
    Word,
    WordPair,
    canonical_spelling,
)
from eop_py.contracts.neighbours import Neighbours
from eop_py.contracts.pipeline import Pipeline
from eop_py.contracts.spec import parse_spec
from eop_py.core.analysis import Analysis, Layer
from eop_py.core.decision import Decision
from eop_py.core.pairs import Pair
from eop_py.core.roles import SCHEMES
from eop_py.io.reading import read_pairs
from eop_py.runtime.recognizer import Recognizer, load
from eop_py.system.errors import EopError

Described = str | Mapping[str, Any]
"""A component's name, or a mapping of its `type` and options."""

ODD_TEXTS = (
    "?!",
    "🙂 🐈",
    "a",
    "Zoë's café in 北京 sells crêpes.",
    '<b>Bold</b> & "quoted" =SUM(A1)',
    "It rained. We stayed in. Nobody called.",
)
"""Texts that every component must be able to take."""


def check_eda(
    eda: Described, *, training: Sequence[Pair] | None = None, tolerance: float = 0.0, **config: Any
) -> None:
    """Check `eda`, trained on `training`, and raise `AssertionError` if it breaks its contract.

    `config` holds other config keys, such as `knowledge`. A neural EDA needs a `tolerance` for its
    probabilities.
    """
    training = training or read_pairs("sample:train")[:60]
    pairs = read_pairs("sample:test")[:8]
    pairs += [Pair(text, "A dog is running.") for text in ODD_TEXTS]
    pairs += [Pair("A dog is running.", text) for text in ODD_TEXTS]

    def trained(examples: Sequence[Pair] = training) -> Recognizer:
        return Recognizer.from_config({"eda": eda, **config}).fit(examples)

    def agree(decisions: Sequence[Decision], promise: str) -> None:
        same = np.allclose(_table(decisions), _table(expected), rtol=0, atol=tolerance)
        _expect(same, promise)

    recognizer = trained()
    expected = recognizer.predict(pairs)  # This also checks the probabilities' shape and sums.
    _expect(recognizer.predict([]) == [], "no pairs give no decisions")
    agree([recognizer.predict([pair])[0] for pair in pairs], "a pair alone decides as in a batch")
    agree(recognizer.predict(pairs[::-1])[::-1], "the order of the pairs does not matter")
    agree(trained().predict(pairs), "the same seed gives the same model")
    agree(trained(training[::2]).fit(training).predict(pairs), "fit forgets an earlier fit")
    explained = recognizer.predict(pairs, explain=True)
    agree(explained, "explaining does not change a decision")
    for decision in explained:
        _check_explanation(decision)
    with tempfile.TemporaryDirectory() as folder:
        recognizer.save(Path(folder, "saved"))
        moved = Path(folder, "saved").rename(Path(folder, "moved"))
        for file in moved.rglob("*"):
            _expect(not _is_pickle(file), f"a model holds no pickle, but {file.name} is one")
        agree(load(moved, trust_code=True).predict(pairs), "a saved model decides as it did")


def check_pipeline(
    pipeline: Described, *, texts: Sequence[str] = ("Dogs chase cats.",), language: str = "en"
) -> None:
    """Check `pipeline` on `texts`, and raise `AssertionError` if it breaks its contract."""

    def built() -> Pipeline:
        component: Pipeline = Context(language).build(parse_spec("pipeline", _plain(pipeline)))
        component.prepare()
        return component

    first, second = built(), built()
    layers, texts = frozenset(first.provides), [*texts, *ODD_TEXTS]
    analyses = list(first.analyse(texts, layers))
    _expect(len(analyses) == len(texts), "each text gets one analysis")
    _expect(not list(first.analyse([], layers)), "no texts give no analyses")
    _expect(first.fingerprint() == second.fingerprint(), "the fingerprint is repeatable")
    for text, analysis in zip(texts, analyses, strict=True):
        _check_analysis(text, analysis, layers)
        alone = list(second.analyse([text], layers))
        _expect(alone == [analysis], f"{text!r} alone is analysed as in a batch")


def check_knowledge(
    knowledge: Described,
    *,
    related: Sequence[WordPair],
    phrases: Sequence[str] = (),
    language: str = "en",
) -> None:
    """Check `knowledge`, and raise `AssertionError` if it breaks its contract.

    `related` holds some word pairs that the resource must know, and `phrases` some of its entries
    of several words, if it implements `phrases`.
    """

    def built() -> Knowledge:
        component: Knowledge = Context(language).build(parse_spec("knowledge", _plain(knowledge)))
        component.prepare()
        return component

    odd = [Word(""), Word("北京", "PROPN"), Word("?", "PUNCT"), Word("dog"), Word("zzzz", "X")]
    pairs = [*related, *((left, right) for left in odd for right in odd)]
    first, second = built(), built()
    answers = [list(relations) for relations in first.relate(pairs)]
    _expect(len(answers) == len(pairs), "each word pair gets one answer")
    _expect(related and all(answers[: len(related)]), "it knows the pairs given as related")
    _expect(not list(first.relate([])), "no word pairs give no answers")
    _expect(first.fingerprint() == second.fingerprint(), "the fingerprint is repeatable")
    for pair, relations in zip(pairs, answers, strict=True):
        _expect(
            list(second.relate([pair])[0]) == relations,
            f"{pair} gets the same answer alone as in a batch",
        )
        for relation in relations:
            _expect(isinstance(relation, Relation), "it answers with Relation records")
            _expect(isinstance(relation.kind, RelationKind), "a kind is a RelationKind")
            _expect(relation.source and 0 <= relation.strength <= 1, "strength is from 0 to 1")
    _check_phrases(first, second, phrases, [word.lemma for pair in pairs for word in pair])


def check_neighbours(
    neighbours: Described,
    *,
    similar: tuple[str, str] = ("The train was late.", "Our train was very late."),
    tolerance: float = 1e-5,
    language: str = "en",
) -> None:
    """Check `neighbours`, and raise `AssertionError` if it breaks its contract.

    `similar` holds two texts that it must find closer to each other than to `ODD_TEXTS`.
    `tolerance` is how far rounding may move a similarity.
    """

    def built() -> Neighbours:
        spec = parse_spec("neighbours", _plain(neighbours))
        component: Neighbours = Context(language).build(spec)
        component.prepare()
        return component

    def agree(found: Any, promise: str) -> None:
        _expect(np.allclose(found, expected, rtol=0, atol=tolerance), promise)

    texts = [similar[0], *ODD_TEXTS, ODD_TEXTS[0]]
    queries = [similar[1], *texts, "", "An unseen query. " * 300]
    first, second = built(), built()
    index = first.index(texts)
    expected = index.similarities(queries)
    _expect(expected.shape == (len(queries), len(texts)), "a query is a row, and a text a column")
    _expect((abs(expected) <= 1 + tolerance).all(), "a similarity is from -1 to 1")
    _expect(expected[0, 0] > expected[0, 1:].max(), "it finds the texts given as similar")
    _expect(index.similarities([]).shape == (0, len(texts)), "no queries give no rows")
    _expect(first.index([]).similarities(["a"]).shape == (1, 0), "no texts give no columns")
    _expect(first.fingerprint() == second.fingerprint(), "the fingerprint is repeatable")
    agree(
        [index.similarities([query])[0] for query in queries],
        "a query gets the same row alone as in a batch",
    )
    turned = second.index(texts[::-1]).similarities(queries)
    agree(turned[:, ::-1], "the order of the texts does not matter")


def check_reader(reader: Described, file: str | Path, *, expected: Sequence[Pair]) -> None:
    """Check `reader`, and raise `AssertionError` if it breaks its contract.

    `expected` holds the texts, hypotheses and labels that `file` must read as.
    """
    spec = parse_spec("reader", _plain(reader))

    def contents(pairs: Sequence[Pair]) -> list[object]:
        return [(pair.text, pair.hypothesis, pair.label) for pair in pairs]

    pairs = read_pairs(file, reader=spec)
    _expect(contents(pairs) == contents(expected), f"{file} reads as expected, not as {pairs}")
    _expect(read_pairs(file, reader=spec) == pairs, "a second reading gives the same pairs")
    _expect(read_pairs(file) == pairs, "the file is recognised without naming the reader")
    with tempfile.TemporaryDirectory() as folder:
        for content in (b"", b"\xff\x00\xfe" * 9):
            damaged = Path(folder, Path(file).name)
            damaged.write_bytes(content)
            try:
                read_pairs(damaged, reader=spec)
            except EopError:
                continue
            _expect(False, f"a file that holds {content[:3]!r} is refused with an EopError")


def _check_phrases(
    first: Knowledge, second: Knowledge, phrases: Sequence[str], others: Sequence[str]
) -> None:
    spellings = map(canonical_spelling, [*phrases, *others, "zzzz of zzzz", "it's 100% %s"])
    candidates = list(dict.fromkeys(filter(None, spellings)))
    known = set(first.phrases(candidates))
    _expect(known <= set(candidates), "it returns only phrases that it was asked about")
    _expect(known >= set(map(canonical_spelling, phrases)), "it knows the phrases given")
    _expect(not first.phrases([]), "no candidates give no phrases")
    lengths = first.longest_phrases([candidate.split()[0] for candidate in candidates])
    _expect(len(lengths) == len(candidates), "each first word gets one length")
    for candidate, length in zip(candidates, lengths, strict=True):
        alone = candidate in second.phrases([candidate])
        _expect(
            alone == (candidate in known),
            f"the phrase {candidate!r} gets the same answer alone as in a batch",
        )
        fits = not alone or len(candidate.split()) <= length
        _expect(fits, f"longest_phrases allows for {candidate!r}")


def _check_explanation(decision: Decision) -> None:
    assert decision.explanation
    text, hypothesis = decision.explanation.text, decision.explanation.hypothesis
    pending = [decision.explanation]
    while pending:
        explanation = pending.pop()
        pending += explanation.parts
        _expect(explanation.summary, "an explanation has a summary")
        for evidence in explanation.evidence:
            _expect(np.isfinite(evidence.weight or 0), "a weight is a finite number")
            for side, places in ((text, evidence.text), (hypothesis, evidence.hypothesis)):
                inside = all(0 <= start <= end <= len(side) for start, end in places)
                _expect(inside, "evidence points inside its text")
        for tree in explanation.diagrams:
            _expect(len(tree.labels) == len(tree.parents), "each node of a diagram has a parent")
            _expect(_is_forest(tree.parents), "a diagram is a tree")


def _check_analysis(text: str, analysis: Analysis, layers: frozenset[Layer]) -> None:
    tokens = analysis.tokens
    _expect(tokens, f"{text!r} has tokens")
    _expect(all(0 <= t.start < t.end <= len(text) for t in tokens), "tokens lie inside the text")
    for span in analysis.sentences + analysis.constituents + analysis.entities:
        _expect(0 <= span.start < span.end <= len(tokens), "spans lie inside the tokens")
    if Layer.SENTENCES in layers:
        covered = [index for span in analysis.sentences for index in range(span.start, span.end)]
        _expect(covered == list(range(len(tokens))), "the sentences cover each token once")
    if Layer.LEMMAS in layers:
        _expect(
            all(t.lemma and t.lemma == t.lemma.lower() for t in tokens), "lemmas are lower case"
        )
    if Layer.DEPENDENCIES in layers:
        _expect(analysis.scheme in SCHEMES, f"the scheme is one of {', '.join(SCHEMES)}")
        _expect(_is_forest([token.head for token in tokens]), "the dependencies form trees")
    for phrase in analysis.constituents:
        _expect(phrase.start <= phrase.head < phrase.end, "a constituent holds its head")


def _is_forest(parents: Sequence[int]) -> bool:
    if not all(-1 <= parent < len(parents) for parent in parents):
        return False
    above = list(parents)
    for _ in parents:
        above = [parents[node] if node >= 0 else node for node in above]
    return all(node < 0 for node in above)


def _is_pickle(file: Path) -> bool:
    if not file.is_file():
        return False
    content = file.read_bytes()
    return content[:1] == b"\x80" and content[1:2] in b"\x02\x03\x04\x05" and content[-1:] == b"."


def _plain(described: Described) -> object:
    return described if isinstance(described, str) else dict(described)


def _table(decisions: Sequence[Decision]) -> list[list[float]]:
    return [[*decision.probabilities.values(), decision.abstained] for decision in decisions]


def _expect(kept: object, promise: str) -> None:
    if not kept:
        raise AssertionError(f"Broken promise: {promise}.")
