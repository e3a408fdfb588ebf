"""How much of some data each knowledge resource covers, and which word pairs none relates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from textwrap import shorten

from eop_py.config.model import Config
from eop_py.contracts.context import Context
from eop_py.contracts.knowledge import Knowledge, RelationKind
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Analysis, Layer
from eop_py.core.pairs import AnalysedPair, Pair
from eop_py.runtime.parallel import Workers
from eop_py.runtime.pipeline_runner import PipelineRunner
from eop_py.runtime.recognizer import with_ids
from eop_py.system.batching import batches
from eop_py.system.errors import EopError
from eop_py.system.progress_bars import progress
from eop_py.toolkit.lexical import WORD_CLASSES, is_content
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.rule_index import Rule
from eop_py.toolkit.rule_tables import RuleTable
from eop_py.toolkit.word_links import Link, Side, check_lengths, word_links

_PAIRS_AT_ONCE = 5_000
_LONGEST_EXAMPLE = 400


@dataclass(frozen=True)
class RuleUse:
    left: str
    relation: RelationKind
    right: str
    pairs: int
    """The number of pairs in which it fired."""
    line: int | None = None
    """Its place in the user's own table."""


@dataclass(frozen=True)
class ResourceCoverage:
    resource: str
    coverage: float | None
    """The share of the `missing_words` to which it has a relation from the text."""
    pairs: int
    """The number of pairs in which any of its rules fired."""
    fired: list[RuleUse]
    never_fired: list[RuleUse] | None
    """The first of the user's own rules that never fired. None for any other resource."""
    never_fired_count: int | None


@dataclass(frozen=True)
class Unrelated:
    """A word that only the text has and one that only the hypothesis has, with one example."""

    left: str
    right: str
    pairs: int
    text: str
    hypothesis: str


@dataclass(frozen=True)
class Coverage:
    pairs: int
    missing_words: int
    """The content words of the hypotheses that their texts lack."""
    coverage: float | None
    """The share of them that any resource reaches."""
    resources: list[ResourceCoverage]
    unrelated: list[Unrelated]


def measure_coverage(
    config: Config,
    resources: Mapping[str, Knowledge],
    pairs: Iterable[Pair],
    workers: Workers,
    *,
    top: int,
    top_unrelated: int,
) -> Coverage:
    """Counts how often each resource's rules fire on the pairs. It needs no EDA and no labels.

    A rule fires where it relates a word or phrase of a text to one that only its hypothesis has.
    """
    tallies = {name: _Tally(resource) for name, resource in resources.items()}
    gaps = _Gaps()
    count = missing = reached = 0
    with progress("Looking up") as advance:
        for batch in _analysed(config, pairs, workers):
            found = [tally.links(batch) for tally in tallies.values()]
            for pair, *links in zip(batch, *found, strict=True):
                wanted = _unshared(pair.h, pair.t)
                linked: set[tuple[int, int]] = set()
                for tally, own in zip(tallies.values(), links, strict=True):
                    linked |= tally.add(own, wanted)
                gaps.add(pair, wanted, linked)
                missing += len(wanted)
                reached += _reached(wanted, linked)
            count += len(batch)
            advance(len(batch))
    if not count:
        raise EopError("The data has no pairs.")
    each = [tally.result(name, missing, top) for name, tally in tallies.items()]
    share = reached / missing if missing else None
    return Coverage(count, missing, share, each, gaps.commonest(top_unrelated))


def _analysed(
    config: Config, pairs: Iterable[Pair], workers: Workers
) -> Iterator[list[AnalysedPair]]:
    context = Context(config.language, config.seed)
    pipeline = context.build(config.pipeline)
    if Layer.LEMMAS not in pipeline.provides:
        raise EopError(f"Knowledge is looked up by lemma, and '{config.pipeline.type}' gives none.")
    context.prepare()
    runner = PipelineRunner(pipeline, pipeline.provides & {Layer.LEMMAS, Layer.DEPENDENCIES})
    for batch in batches(with_ids(pairs), _PAIRS_AT_ONCE):
        analysed = runner.analyse(batch, workers)
        for pair, seen in zip(batch, analysed, strict=True):
            try:
                check_lengths(len(seen.t.tokens), len(seen.h.tokens))
            except EopError as error:
                raise EopError(f"Pair {pair.id}: {error}") from None
        yield analysed


def _sides(pair: AnalysedPair, *, whole: bool) -> tuple[Side, Side]:
    """The tokens to look up. Function words are included, since a user's rule may be for one."""
    h_tokens = range(len(pair.h.tokens)) if whole else _lacking(pair.h, pair.t)
    return Side(pair.t, range(len(pair.t.tokens))), Side(pair.h, h_tokens)


def _firing(links: Sequence[Link], pair: AnalysedPair) -> list[Link]:
    """Links to a phrase, a word that T lacks, or a word of T's phrase: "double room", "room"."""
    if not links:
        return []
    shared = set(range(len(pair.h.tokens))).difference(_lacking(pair.h, pair.t))
    words = {Phrase.of(pair.h, index) for index in shared}
    return [
        link
        for link in links
        if not words.issuperset(link.h) or link.h[0].word.lemma in link.t[0].word.lemma.split()
    ]


def _unshared(own: Analysis, other: Analysis) -> list[int]:
    return [index for index in _lacking(own, other) if is_content(own.tokens[index])]


def _lacking(own: Analysis, other: Analysis) -> list[int]:
    """The tokens that the other side has neither as a lemma nor as written."""
    forms = {form for token in other.tokens for form in (token.lemma, token.word.lower())}
    return [
        index
        for index, token in enumerate(own.tokens)
        if forms.isdisjoint((token.lemma, token.word.lower()))
    ]


def _reached(wanted: Sequence[int], linked: set[tuple[int, int]]) -> int:
    return len({h for _, h in linked}.intersection(wanted))


class _Tally:
    """The counts of one resource."""

    def __init__(self, resource: Knowledge) -> None:
        self._knowledge = Lexicon([resource])
        self._own: RuleTable | None = None
        if isinstance(resource, RuleTable) and resource.written_by_user:
            self._own = resource
        self._relations: Counter[tuple[str, RelationKind, str]] = Counter()
        self._lines: Counter[int] = Counter()
        self._pairs = self._reached = 0

    def links(self, pairs: Sequence[AnalysedPair]) -> Iterator[list[Link]]:
        """Yield the links that fire in each pair."""
        sides = (_sides(pair, whole=self._own is not None) for pair in pairs)
        return map(_firing, word_links(sides, self._knowledge), pairs)

    def add(self, links: Sequence[Link], wanted: Sequence[int]) -> set[tuple[int, int]]:
        """Count one pair's links, and return the tokens of T and H that they join."""
        words = [(link.t[0].word, link.h[0].word, link.relations) for link in links]
        if self._own:
            rules = (rule for a, b, _ in words for rule in self._own.rules_for(a, b))
            self._lines.update({rule.line for rule in rules})
        else:
            self._relations.update(
                {(a.lemma, each.kind, b.lemma) for a, b, found in words for each in found}
            )
        linked = {
            tokens
            for link in links
            for t, h in product(link.t, link.h)
            for tokens in product(t.tokens, h.tokens)
        }
        self._pairs += bool(links)
        self._reached += _reached(wanted, linked)
        return linked

    def result(self, name: str, missing: int, top: int) -> ResourceCoverage:
        share = self._reached / missing if missing else None
        if not self._own:
            ranked = sorted(self._relations.items(), key=lambda item: (-item[1], item[0]))
            fired = [RuleUse(*relation, count) for relation, count in ranked[:top]]
            return ResourceCoverage(name, share, self._pairs, fired, None, None)
        index = self._own.index
        most = sorted(self._lines, key=lambda line: (-self._lines[line], line))[:top]
        fired = sorted(map(self._use, index.on_lines(most)), key=lambda use: -use.pairs)
        unused = [line for line in index.lines() if line not in self._lines]
        never = list(map(self._use, index.on_lines(unused[:top])))
        return ResourceCoverage(name, share, self._pairs, fired, never, len(unused))

    def _use(self, rule: Rule) -> RuleUse:
        return RuleUse(rule.left, rule.kind, rule.right, self._lines[rule.line], rule.line)


class _Gaps:
    """Counts the pairs of unshared words of one word class that no resource relates."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._examples: dict[tuple[str, str], tuple[int, str, str]] = {}

    def add(self, pair: AnalysedPair, wanted: Sequence[int], linked: set[tuple[int, int]]) -> None:
        t, h = pair.t.tokens, pair.h.tokens
        lefts = [i for i in _unshared(pair.t, pair.h) if _suits_a_rule(pair.t, i)]
        rights = [j for j in wanted if _suits_a_rule(pair.h, j)]
        found = {
            (t[i].lemma, h[j].lemma)
            for i, j in product(lefts, rights)
            if WORD_CLASSES[t[i].pos] == WORD_CLASSES[h[j].pos] and (i, j) not in linked
        }
        self._counts.update(found)
        # The fewer other candidates a pair has, the likelier one word stands for the other.
        example = len(found), pair.text, pair.hypothesis
        for words in found:
            self._examples[words] = min(example, self._examples.get(words, example))

    def commonest(self, top: int) -> list[Unrelated]:
        counts, examples = self._counts, self._examples
        ranked = sorted(counts, key=lambda words: (-counts[words], examples[words][0], words))
        return [
            Unrelated(*words, counts[words], *map(_shortened, examples[words][1:]))
            for words in ranked[:top]
        ]


def _suits_a_rule(analysis: Analysis, index: int) -> bool:
    """Whether the word is no number or symbol, which a spreadsheet would make a date or formula."""
    token = analysis.tokens[index]
    return token.pos != "NUM" and token.lemma[:1].isalpha()


def _shortened(text: str) -> str:
    return shorten(text, _LONGEST_EXAMPLE, placeholder=" …")
