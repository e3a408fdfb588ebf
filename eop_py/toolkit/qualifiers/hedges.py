"""Hedges and attributions: words by which the writer does not commit to a statement."""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import NOUNS, Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_ADVERBS = Words("hedging_adverbs")
_PREDICATES = Words("hedging_predicates")
_ARRANGEMENTS = Words("arrangements")
_PERMISSIONS = Words("permissions")
_ADJECTIVES = Words("hedging_adjectives")
_RARE = Words("rare_frequencies")
_USUAL = Words("usual_frequencies")
_DOUBTING = Words("doubting_predicates")
_DOUBTING_ADVERBS = Words("doubting_adverbs")
_REPORTING = Words("reporting")
_NAMING = Words("naming")
_DOUBTING_OBJECTS = Words("doubting_objects")
_ACCUSING = Words("accusing")
_SOURCES = Words("doubtful_sources")
_SETTINGS = Words("unreal_settings")


def modals(tree: Tree, verb: int) -> Iterator[Cue]:
    """Yields the modals that hedge the verb: "it [might] rain"."""
    for at in tree.children(verb, Role.AUXILIARY):
        word, span = tree.word(at), range(at, at + 1)
        if word in ("would", "should") and tree.word(at + 1) in ("have", "'ve"):
            yield Cue(QualifierKind.HEDGE, range(at, at + 2))
        elif word == "might":
            yield Cue(QualifierKind.HEDGE, span)
        elif tree.is_negated(verb):
            # "Could not" reports an inability, and "may not" is as often a ban as a doubt.
            continue
        elif word == "may" or (word in ("could", "would") and not _is_narrated(tree, verb)):
            yield Cue(QualifierKind.HEDGE, span)
        elif word in ("can", "should"):
            yield Cue(QualifierKind.HEDGE, span, weak=True)


def _is_narrated(tree: Tree, verb: int) -> bool:
    """Whether the verb is in a past narrative, where "could" and "would" are only past tenses."""
    head = tree.heads[verb]
    if tree.tokens[verb].lemma in ("see", "hear", "feel", "smell") and tree.modal(verb) == "could":
        return True
    if (
        head >= 0
        and tree.tokens[head] in _REPORTING
        and "could" in map(tree.word, tree.children(verb))
    ):
        return False
    while tree.heads[verb] >= 0:
        verb = tree.heads[verb]
    return any(tree.tokens[at].tag == "VBD" for at in tree.below(verb))


def adverbs(tree: Tree, verb: int) -> Iterator[Cue]:
    """Yields the adverbs and phrases that hedge or attribute a clause: "[probably] left"."""
    predicate = [verb, *tree.children(verb, Role.PREDICATIVE, Role.AUXILIARY)]
    for at in (at for word in predicate for at in tree.children(word)):
        token, span = tree.tokens[at], range(at, at + 1)
        if tree.roles[at] in (Role.ADVERBIAL, Role.MODIFIER):
            if token in _DOUBTING_ADVERBS:
                yield Cue(QualifierKind.ATTRIBUTION, span)
            elif token in _ADVERBS and not _approximates(tree, at):
                yield Cue(QualifierKind.HEDGE, span)
            elif (token in _RARE or token in _USUAL) and tree.tokens[verb] not in _NAMING:
                yield Cue(QualifierKind.QUANTIFIER, span, weak=token in _USUAL)
        elif tree.roles[at] is Role.PREPOSITION and _is_doubtful_frame(tree, at):
            yield Cue(QualifierKind.ATTRIBUTION, tree.span(at))


def _approximates(tree: Tree, adverb: int) -> bool:
    """Whether the adverb modifies a quantity, as in "nearly 500"."""
    counted = any(t.pos in ("NUM", "SYM", "DET") for t in tree.tokens[adverb + 1 : adverb + 2])
    return counted and tree.word(adverb) in ("almost", "nearly", "half")


def _is_doubtful_frame(tree: Tree, preposition: int) -> bool:
    """Whether the phrase names a doubtful source or a fiction: "according to legend"."""
    if tree.word(preposition) == "according":
        return tree.has(_SOURCES, tree.span(preposition))
    objects = tree.children(preposition, Role.PREPOSITION_OBJECT)
    if tree.word(preposition) != "in" or not tree.has(_SETTINGS, objects):
        return False
    # One can act in a film, so only a fronted phrase says that the rest is fiction.
    noun = objects[0]
    owned = tree.tokens[noun].lemma in ("opinion", "view", "eye") and preposition < noun - 1
    fronted = preposition < tree.heads[preposition] and tree.tokens[noun].lemma != "game"
    unreal = tree.tokens[noun].lemma in ("dream", "imagination", "nightmare")
    return fronted or unreal or (owned and bool(tree.children(noun, Role.POSSESSOR)))


def adjectives(tree: Tree, noun: int) -> Iterator[Cue]:
    """Yields the adjectives that put the noun in doubt: "the [alleged] thief"."""
    for at in tree.children(noun, Role.MODIFIER):
        if tree.tokens[at] in _ADJECTIVES:
            attributed = tree.tokens[at].word.lower().startswith(("alleg", "suspect", "rumo"))
            kind = QualifierKind.ATTRIBUTION if attributed else QualifierKind.HEDGE
            yield Cue(kind, range(at, at + 1))


def governing_noun(tree: Tree, noun: int) -> Iterator[Cue]:
    """Yields the verb that puts the noun in doubt: "[plans] a merger", "is [accused of] fraud"."""
    head = tree.heads[noun]
    if head < 0 or tree.is_definite(noun):
        return
    if tree.roles[noun] is Role.OBJECT and tree.tokens[head] in _DOUBTING_OBJECTS:
        kind = QualifierKind.ATTRIBUTION if tree.tokens[head] in _DOUBTING else QualifierKind.HEDGE
        yield Cue(kind, range(head, head + 1))
    elif tree.word(head) == "of" and head > 0 and tree.tokens[head - 1] in _ACCUSING:
        yield Cue(QualifierKind.ATTRIBUTION, range(head - 1, head + 1))


def governing(tree: Tree, governor: int, complement: int) -> Cue | None:
    """The cue, if the governor leaves its complement clause in doubt: "[hopes to] win"."""
    token, finite = tree.tokens[governor], tree.is_finite(complement)
    linked = tree.word(governor + 1) in ("to", "of", "that")
    span = range(governor, governor + 1 + linked)
    if token.lemma == "be":
        # "It is possible that", where the parser attaches the clause to the copula.
        predicatives = tree.children(governor, Role.PREDICATIVE)
        subjects = tree.children(governor, *SUBJECTS)
        cues = (governing(tree, at, complement) for at in predicatives + subjects)
        return next(filter(None, cues), None)
    counted = any(tree.children(at, Role.NUMBER) for at in tree.children(governor, *SUBJECTS))
    if token.tag == "VBN" and token.lemma in ("believe", "think") and counted:
        # In "40 people are thought to have died", it is the number that is uncertain.
        return None
    if token.lemma in ("doubt", "deny", "dispute", "fail") and tree.is_negative(governor):
        return None
    if token in _DOUBTING and (token.lemma != "suppose" or finite):
        return Cue(QualifierKind.ATTRIBUTION, span)
    if token in _REPORTING or token.lemma == "have":
        speakers = [at for s in tree.children(governor, *SUBJECTS) for at in tree.below(s)]
        if tree.has(_SOURCES, speakers) and (finite or token.lemma != "have"):
            words = [*speakers, governor]
            return Cue(QualifierKind.ATTRIBUTION, range(min(words), max(words) + 1))
        hearsay = token.word.lower() == "said" and tree.children(governor, Role.PASSIVE_SUBJECT)
        return Cue(QualifierKind.ATTRIBUTION, span) if hearsay else None
    if token in _PREDICATES and not (token.lemma == "mean" and token.tag != "VBN"):
        return Cue(QualifierKind.HEDGE, span)
    if token.lemma == "forget" and linked and not finite and not tree.is_negated(governor):
        return Cue(QualifierKind.HEDGE, span)
    if token.lemma == "manage" and tree.is_negated(governor):
        return Cue(QualifierKind.HEDGE, span)
    permitted = token in _PERMISSIONS and tree.children(governor, Role.PASSIVE_SUBJECT)
    if permitted and not (finite or tree.is_event(governor) or tree.is_negative(governor)):
        return Cue(QualifierKind.HEDGE, span)
    if token in _ARRANGEMENTS and not finite and token.pos not in NOUNS:
        return Cue(QualifierKind.HEDGE, span, weak=True)
    return None
