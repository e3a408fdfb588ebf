"""Splits a sentence into the facts that it joins, and rewrites an instruction as a statement."""

from collections.abc import Iterator
from itertools import pairwise

from eop_py.checking.claims.sentence import Sentence
from eop_py.core.roles import Role
from eop_py.toolkit.polarity import NOUNS, VERBS, extent

_JOINING = frozenset({"and", "but", "yet", "&"})
_CONDITIONS = frozenset({"if", "unless", "when", "whenever", "once", "to"})
_NEGATIVE_SUBJECTS = frozenset({"nobody", "none", "nothing", "few", "neither", "one"})
_AROUND_VERB = frozenset({Role.AUXILIARY, Role.NEGATION, Role.ADVERBIAL})


def facts(sentence: Sentence) -> list[str]:
    """Return a statement for each top-level clause or predicate joined by "and" or "but".

    The sentence stays whole if splitting could change its meaning, as under "not" or "or".
    """
    whole = range(len(sentence.tokens))
    if sentence.is_instruction:
        _state_instruction(sentence)
    verbs = list(_conjoined_verbs(sentence, sentence.root))
    if len(verbs) == 1 or not _can_split(sentence, verbs):
        return [sentence.written(whole)]
    starts = [0, *(extent(sentence.analysis, verb).start for verb in verbs[1:])]
    found = []
    owner, owner_start = verbs[0], 0
    for verb, start, stop in zip(verbs, starts, [*starts[1:], len(whole)], strict=True):
        while (
            stop > verb + 1
            and sentence.analysis.roles[stop - 1] in (Role.COORDINATOR, Role.PUNCTUATION)
            and sentence.tokens[stop - 1].word not in ')"”'
            and sentence.tokens[stop - 1].pos in ("CCONJ", "PUNCT")
        ):
            stop -= 1
        if verb == verbs[0]:
            shared: list[int] = []
        elif sentence.subject(verb) is not None:
            # An opening condition stops at "but": "If it rains, we stay, but Tom goes anyway".
            contrasts = sentence.tokens[start - 1].lemma == "but"
            shared = [] if contrasts else _opening_condition(sentence)
            owner, owner_start = verb, start
        else:
            shared = _shared_subject(sentence, owner, owner_start, verb)
        found.append(sentence.written([*shared, *range(start, stop)]))
    return found


def _state_instruction(sentence: Sentence) -> None:
    """Rewrite an instruction as a statement: "Then boil it" becomes "Then you should boil it"."""
    root = sentence.root
    auxiliary = next(iter(sentence.dependents(root, {Role.AUXILIARY})), None)
    if auxiliary is not None:
        sentence.replaced[auxiliary] = "you should"
        return
    has_adverb = root > 0 and root - 1 in sentence.dependents(root, {Role.ADVERBIAL, Role.NEGATION})
    first = root - (has_adverb and sentence.tokens[root - 1].lemma != "so")
    if first == 1 and sentence.tokens[0].pos in NOUNS:
        return  # the parser took the verb of "Press reset" for a noun
    sentence.replaced[first] = f"you should {sentence.tokens[first].word.lower()}"


def _conjoined_verbs(sentence: Sentence, verb: int) -> Iterator[int]:
    yield verb
    for conjunct in sentence.dependents(verb, {Role.CONJUNCT}):
        if conjunct > verb and sentence.tokens[conjunct].pos in VERBS:
            yield from _conjoined_verbs(sentence, conjunct)


def _can_split(sentence: Sentence, verbs: list[int]) -> bool:
    tokens, first = sentence.tokens, verbs[0]
    if not sentence.is_statement or verbs != sorted(verbs):
        return False
    # Without a conjunction, the parser has often mistaken a modifier: "It paid $9, split in two".
    if not any(sentence.dependents(verb, {Role.COORDINATOR}) for verb in verbs) and any(
        sentence.subject(verb) is None or _is_relative(sentence, verb) for verb in verbs[1:]
    ):
        return False
    for verb, following in pairwise(verbs):
        joiners = sentence.dependents(verb, {Role.COORDINATOR})
        if any(tokens[at].word.lower() not in _JOINING for at in joiners):
            return False
        if sentence.subject(following) is not None:
            if not sentence.is_finite(following):
                return False
            continue
        shares_object = extent(sentence.analysis, following).start - verb <= 2
        shares_negation = sentence.dependents(verb, {Role.NEGATION}) and not sentence.is_finite(
            following
        )
        disagrees = tokens[verb].tag in ("VBZ", "VBD") and tokens[following].tag == "VBP"
        # The second verb of "It keeps well, but leave the icing off" has no subject to share.
        contrasts = any(tokens[at].lemma == "but" for at in joiners)
        is_bare = tokens[following].tag == "VB" and not sentence.is_finite(following)
        is_instruction = contrasts and is_bare
        if disagrees or is_instruction or shares_object or shares_negation:
            return False
        if _has_negative_subject(sentence, first):
            return False
    return True


def _is_relative(sentence: Sentence, verb: int) -> bool:
    return any(sentence.tokens[at].tag == "WDT" for at in extent(sentence.analysis, verb)[:2])


def _has_negative_subject(sentence: Sentence, verb: int) -> bool:
    subject = sentence.subject(verb)
    return subject is not None and (
        sentence.tokens[subject].lemma in _NEGATIVE_SUBJECTS
        or sentence.analysis.roles[subject] is Role.EXPLETIVE
        or bool(sentence.dependents(subject, {Role.NEGATION}))
    )


def _shared_subject(sentence: Sentence, owner: int, start: int, verb: int) -> list[int]:
    """Return the tokens before `owner` that `verb` shares, such as its subject.

    The auxiliaries are left out if `verb` has its own tense.
    """
    auxiliaries = sentence.dependents(owner, _AROUND_VERB)
    subject = sentence.subject(owner) or 0
    has_tense = sentence.is_finite(verb) or not sentence.dependents(owner, {Role.AUXILIARY})
    dropped = {
        at
        for auxiliary in auxiliaries
        if auxiliary > subject
        and (has_tense or sentence.analysis.roles[auxiliary] is not Role.AUXILIARY)
        for at in extent(sentence.analysis, auxiliary)
    }
    shared = [at for at in range(start, owner) if at not in dropped]
    is_complement = sentence.tokens[verb].tag in ("VBN", "VBG") and not sentence.is_finite(verb)
    return [*shared, owner] if is_complement and sentence.tokens[owner].lemma == "be" else shared


def _opening_condition(sentence: Sentence) -> list[int]:
    """Return an opening condition, such as "If it rains,", which applies to every clause."""
    for clause in sentence.dependents(sentence.root, {Role.ADVERBIAL_CLAUSE}):
        span = extent(sentence.analysis, clause)
        if span.start == 0 and sentence.tokens[0].word.lower() in _CONDITIONS:
            return [*span, *([span.stop] if sentence.tokens[span.stop].word == "," else [])]
    return []
