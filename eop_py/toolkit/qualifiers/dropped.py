"""Compares each statement of the hypothesis with the text."""

from eop_py.contracts.lexicon import Lexicon
from eop_py.core.pairs import AnalysedPair
from eop_py.toolkit.languages import is_english_pair
from eop_py.toolkit.qualifiers.matching import MAX_SENTENCE_TOKENS, Matcher
from eop_py.toolkit.qualifiers.qualifier import Cue, Qualifier
from eop_py.toolkit.qualifiers.rows import dropped_cells, table_rows
from eop_py.toolkit.qualifiers.sources import qualified_source
from eop_py.toolkit.qualifiers.statements import Statement, statements
from eop_py.toolkit.qualifiers.tree import Tree


def dropped_qualifiers(pair: AnalysedPair, knowledge: Lexicon | None = None) -> list[Qualifier]:
    """Return the qualifiers of the text that the hypothesis drops, in the order of the text.

    The pair needs sentences, lemmas and dependencies. `knowledge` helps to match reworded
    statements. The list is empty if the text also makes the statement without a qualifier, if the
    hypothesis keeps the qualifier in other words, or if the pair is not in English. An empty
    list does not mean that the hypothesis is entailed. It raises nothing.
    """
    if pair.t.language != "en" or not (pair.t.tokens and pair.h.tokens):
        return []
    t, h = Tree(pair.t), Tree(pair.h)
    matcher, rows = Matcher(t, knowledge), table_rows(t)
    found: dict[range, Qualifier] = {}
    for sentence in h.sentences:
        for statement in statements(h, sentence) if len(sentence) <= MAX_SENTENCE_TOKENS else ():
            if source := qualified_source(matcher.matches(statement)):
                for cue in source.dropped:
                    found.setdefault(
                        cue.span, _qualifier(pair, cue, statement, source.match.overlap)
                    )
            for cue in dropped_cells(rows, statement):
                found.setdefault(cue.span, _qualifier(pair, cue, statement, 1.0))
    if not found or not is_english_pair(pair.text, pair.hypothesis):
        return []
    outermost: list[range] = []
    for span in sorted(found, key=lambda span: (span.start, -span.stop)):
        if not outermost or span.stop > outermost[-1].stop:
            outermost.append(span)
    return [found[span] for span in outermost]


def _qualifier(pair: AnalysedPair, cue: Cue, statement: Statement, overlap: float) -> Qualifier:
    start, end = pair.t.tokens[cue.span.start].start, pair.t.tokens[cue.span[-1]].end
    clause = statement.tree.trimmed(range(statement.tokens[0], statement.tokens[-1] + 1))
    place = pair.h.tokens[clause.start].start, pair.h.tokens[clause[-1]].end
    return Qualifier(cue.kind, pair.text[start:end], start, end, place, overlap)
