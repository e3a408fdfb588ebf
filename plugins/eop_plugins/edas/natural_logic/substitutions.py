"""What it means to put one word, or one term, for another."""

from eop_plugins.edas.natural_logic import vocabulary
from eop_plugins.edas.natural_logic.differences import Difference
from eop_plugins.edas.natural_logic.meanings import Meanings
from eop_plugins.edas.natural_logic.negation import refers
from eop_plugins.edas.natural_logic.relations import Change, Edit, Reason
from eop_plugins.edas.natural_logic.wording import Wording
from eop_py import Analysis, Role, Word
from eop_py.toolkit.phrases import Phrase
from eop_py.toolkit.polarity import SUBJECTS, clause_of, dependent

CLASSES = {"NOUN": "NOUN", "PROPN": "NOUN", "VERB": "VERB", "ADJ": "ADJ", "ADV": "ADV"}
_INFLECTED = frozenset({"JJR", "JJS", "RBR", "RBS"})
_PERSON = frozenset({"someone", "anyone"})
_COUNTING = frozenset({Role.DETERMINER, Role.NUMBER, Role.POSSESSOR})


def substitution(t: Wording, h: Wording, difference: Difference, meanings: Meanings) -> Edit | None:
    old, new = _entry(t, difference.t), _entry(h, difference.h)
    if old is None or new is None:
        return None
    t_span, h_span = t.tokens(difference.t), h.tokens(difference.h)
    left, right = Phrase(old, tuple(t_span), t_span[-1]), Phrase(new, tuple(h_span), h_span[-1])
    return swap(t, h, left, right, meanings)


def swap(t: Wording, h: Wording, left: Phrase, right: Phrase, meanings: Meanings) -> Edit | None:
    """The edit that puts a word or phrase of H for one of T, if the knowledge relates them."""
    old, new = left.word, right.word
    if old.pos != new.pos:
        # The tagger takes many a noun before another for an adjective.
        if {old.pos, new.pos} != {"NOUN", "ADJ"}:
            return None
        old, new = Word(old.lemma, "NOUN"), Word(new.lemma, "NOUN")
    t_span, h_span = _span(left), _span(right)
    forms = _form(t.analysis, left.head), _form(h.analysis, right.head)
    if old.pos == "ADJ":  # The participle in "well-known" has no tense.
        forms = forms[0].replace("VBN", ""), forms[1].replace("VBN", "")
    if old == new:
        return (
            Edit(t_span, h_span, Change.EQUAL, Reason.AGREEMENT) if forms[0] == forms[1] else None
        )
    if forms[0] != forms[1] and not (
        old.pos == "NOUN" and _is_bare(t.analysis, left.head) and _is_bare(h.analysis, right.head)
    ):
        return None
    link = meanings.link(old, new)
    if link is None or _in_idiom(t, left, meanings) or _in_idiom(h, right, meanings):
        return None
    if link.change is Change.EXCLUSIVE:
        if not (_is_property(t.analysis, left.head) and _is_property(h.analysis, right.head)):
            return None
    elif link.change is not Change.EQUAL and _has_relative_adjective(t.analysis, left.head):
        return None
    reason = Reason.RELATED_NOUN if old.pos == "NOUN" else Reason.RELATED_WORD
    if link.change is Change.EXCLUSIVE:
        reason = Reason.OPPOSITE
    elif link.change is Change.EQUAL and link.relation.in_domain:
        reason = Reason.OWN_SYNONYM
    source, in_domain = str(link.relation), link.relation.in_domain
    return Edit(t_span, h_span, link.change, reason, link.strict, source, in_domain=in_domain)


def has_fixed_sense(t: Wording, h: Wording, edit: Edit, meanings: Meanings) -> bool:
    """Whether the swapped words are likely to have the senses that the knowledge links."""
    if edit.in_domain:
        return True
    if edit.phrases:
        # A broader word for an abstract phrase is seldom usable: "focal point" and "point".
        left, right = edit.phrases
        free = _is_whole_term(t.analysis, left) and _is_whole_term(h.analysis, right)
        concrete = all(p.word.pos == "NOUN" and meanings.is_concrete(p.word) for p in edit.phrases)
        # WordNet lists "ground" as a synonym of "solid ground", but the added word still narrows.
        shorter, longer = sorted((set(p.word.lemma.split()) for p in edit.phrases), key=len)
        return (free and concrete) if edit.change is not Change.EQUAL else not shorter <= longer
    old, new = t.analysis.tokens[edit.t[-1]], h.analysis.tokens[edit.h[-1]]
    if not vocabulary.VAGUE.isdisjoint((old.lemma, new.lemma)):
        return False
    if edit.reason is Reason.RELATED_WORD:
        return old.pos != "VERB"
    # Names of things are the least ambiguous, unless they are part of a longer term.
    free = t.analysis.roles[edit.t[-1]] is not Role.COMPOUND
    return free and all(word.pos == "PRON" or meanings.is_concrete(word) for word in (old, new))


def _is_whole_term(analysis: Analysis, phrase: Phrase) -> bool:
    """Whether the phrase is not part of a longer term. In "used [car dealer]" it may be."""
    before = phrase.tokens[0] - 1
    modified = (
        before >= 0
        and analysis.roles[before] in (Role.COMPOUND, Role.MODIFIER)
        and analysis.tokens[before].lemma not in vocabulary.DESCRIPTIVE
    )
    return not modified and analysis.roles[phrase.head] is not Role.COMPOUND


def _span(phrase: Phrase) -> range:
    """The phrase's tokens, or only its verb if the particle stands apart."""
    span = range(phrase.tokens[0], phrase.tokens[-1] + 1)
    return span if len(span) == len(phrase.tokens) else range(phrase.head, phrase.head + 1)


def _entry(side: Wording, positions: range) -> Word | None:
    """The words as a resource would list them. Names and function words have no entry."""
    words = side.words[positions.start : positions.stop]
    last = side.analysis.tokens[side.at[positions[-1]]]
    if len(words) == 1 and words[0] in _PERSON:
        return Word("person", "NOUN")
    if last.pos not in CLASSES or (last.pos == "PROPN" and last.word.istitle()):
        return None
    if words[-1] in vocabulary.NON_VERIDICAL and last.pos == "ADV":
        return None
    return Word(" ".join([*words[:-1], last.lemma]), CLASSES[last.pos])


def _form(analysis: Analysis, index: int) -> str:
    """Tense, number or degree, which the lemma hides. In "did not go", "did" has the tense."""
    tokens = analysis.tokens
    tag = tokens[index].tag
    if tag == "VB":
        auxiliary = dependent(analysis, index, {Role.AUXILIARY})
        tag = (
            tokens[auxiliary].tag
            if auxiliary is not None and tokens[auxiliary].lemma == "do"
            else tag
        )
    if tag.startswith("V"):
        return "VBP" if tag == "VBZ" else tag
    return "plural" if tag in ("NNS", "NNPS") else tag if tag in _INFLECTED else ""


def _is_bare(analysis: Analysis, noun: int) -> bool:
    """Whether the noun's number does not matter, so that "baseball" may replace "sports"."""
    counter = dependent(analysis, noun, _COUNTING)
    return counter is None or analysis.tokens[counter].lemma in ("some", "any")


def _in_idiom(side: Wording, phrase: Phrase, meanings: Meanings) -> bool:
    """Whether the phrase is part of an idiom or a phrasal verb: "hot [dog]", "[give] up"."""
    tokens, roles, span = side.analysis.tokens, side.analysis.roles, _span(phrase)
    if dependent(side.analysis, phrase.head, {Role.PARTICLE}) not in (None, *phrase.tokens):
        return True
    return any(
        0 <= first < len(tokens) - 1
        and roles[first] in (Role.COMPOUND, Role.MODIFIER)
        and meanings.is_idiom(tokens[first], tokens[first + 1])
        for first in (span.start - 1, span[-1])
    )


def _has_relative_adjective(analysis: Analysis, noun: int) -> bool:
    """Whether the noun has an adjective whose meaning depends on it: "a small [elephant]"."""
    return any(
        analysis.roles[child] is Role.MODIFIER
        and analysis.tokens[child].lemma in vocabulary.RELATIVE | vocabulary.NON_SUBSECTIVE
        for child in analysis.children[noun]
    )


def _is_property(analysis: Analysis, index: int) -> bool:
    """Whether the word is an adjective predicated of one particular thing: "the door is [open]"."""
    tokens = analysis.tokens
    clause = clause_of(analysis, index)
    if tokens[index].pos != "ADJ" or tokens[clause].head >= 0:
        return False
    if clause != index and (tokens[index].head != clause or tokens[clause].lemma != "be"):
        return False
    subject = dependent(analysis, clause, SUBJECTS)
    plain = not any(token.tag in ("MD", "CC", "RB") for token in tokens)
    return plain and subject is not None and refers(analysis, subject)
