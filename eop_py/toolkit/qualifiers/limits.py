"""Phrases that say when, where or for whom a statement holds.

"The pool is closed on Mondays" does not say that the pool is closed, but "Ann swam on Monday" says
that Ann swam. So whether a phrase is a limit depends on the statement as well as on the phrase.
"""

from collections.abc import Iterator

from eop_py.core.roles import Role
from eop_py.toolkit.polarity import SUBJECTS
from eop_py.toolkit.qualifiers.qualifier import Cue, QualifierKind
from eop_py.toolkit.qualifiers.tree import Tree
from eop_py.toolkit.qualifiers.vocabulary import Words

_EXCEPTIONS = Words("exceptions")
_PREPOSITIONS = Words("limiting_prepositions")
_DEADLINES = Words("deadline_prepositions")
_ASIDES = Words("asides")
_REASONS = Words("reasons")
_ACTIONS = Words("actions")
_PERMISSIONS = Words("permissions")
_RULES = Words("rules", "actions")
_POSSIBILITIES = Words("possibilities")
_RULES_WITH_TO = Words("rules_with_to")
_GOVERNED = Words("governed")
_GROUPS = Words("groups")
_TIMES = Words("recurring_times")
_REQUIREMENTS = Words("requirements")
_RESTRICTING = Words("restricting_adjectives")
_UNIVERSALS = Words("universals")
_SUPPLYING = Words("supplying")
_CASES = Words("cases")
_AMOUNT_VERBS = Words("amount_verbs")
_DEGREES = Words("degrees")
_PLACES = Words("place_adverbs")
_MISTAKEN_FOR_OBJECTS = Words("degrees", "place_adverbs")
_SETTINGS = Words("product_settings")
_MEASURES = Words("measuring_verbs")
_ORDINARY = Words("ordinary_adjectives")
_SURROUNDINGS = Words("surroundings")
_PERIODS = Words("periods")


def states_rule(tree: Tree, verb: int) -> bool:
    """Whether the clause gives a price, a duty, a ban or an entitlement: "parking is free"."""
    core = tree.core(verb)
    words = core + [at for w in core for at in tree.children(w, Role.MODIFIER, Role.ADVERBIAL)]
    if tree.is_event(verb):
        # A past state is limited as a present one is: "Entry was free for members".
        return tree.tokens[verb].lemma == "be" and any(
            tree.tokens[at].pos == "ADJ" and tree.tokens[at] in _RULES for at in core
        )
    subject = tree.subject(verb)
    personal = subject is not None and tree.word(subject) in ("i", "he", "she")
    if tree.is_imperative(verb) or (personal and tree.tokens[verb].lemma == "need"):
        return False
    if tree.tokens[verb] in _MEASURES and any(tree.children(at, Role.NUMBER) for at in words):
        return True
    return tree.modal(verb) == "must" or tree.has(_RULES, words)


def limits(tree: Tree, verb: int) -> Iterator[Cue]:
    """Yields the phrases that limit the clause. A cue is weak if its phrase may not be a limit."""
    for span in _phrases(tree, verb):
        only = "only" in (tree.word(span.start - 1), tree.word(span.start), tree.word(span.stop))
        phrase = span[1:] if tree.word(span.start) == "only" and len(span) > 1 else span
        if len(phrase) > 1 and tree.has(_EXCEPTIONS, phrase[:1]):
            # "Can" already says that it depends.
            varies = tree.word(phrase.start) == "depending" and tree.modal(verb) in ("can", "may")
            yield Cue(QualifierKind.LIMIT, span, weak=varies)
        elif len(phrase) < 3 and tree.has(_DEGREES, phrase[-1:]) and tree.is_negated(verb):
            yield Cue(QualifierKind.LIMIT, span)
        elif _is_circumstance(tree, phrase) and not _is_ordinary(tree, verb, phrase):
            strong = (only and not tree.is_event(verb)) or _is_limit(tree, verb, phrase)
            yield Cue(QualifierKind.LIMIT, span, weak=not strong)


def _is_circumstance(tree: Tree, phrase: range) -> bool:
    """Whether the phrase names some times, places or cases, and not all: "on Mondays"."""
    if _is_aside(tree, phrase.start) or tree.has(_UNIVERSALS, phrase[:2]):
        return False
    words = {tree.tokens[at].lemma for at in phrase}
    if "alike" in words or {"weekday", "weekend"} <= words or {"day", "night"} <= words:
        return False
    if len(phrase) == 1:
        return tree.has(_PLACES, phrase) or tree.has(_TIMES, phrase)
    return tree.has(_PREPOSITIONS, phrase[:1]) and tree.word(phrase.start + 1) != "-"


def _is_ordinary(tree: Tree, verb: int, phrase: range) -> bool:
    """Whether the phrase only names the usual conditions: "takes an hour [in normal traffic]"."""
    names_them = tree.has(_ORDINARY, phrase[1:2]) and tree.has(_SURROUNDINGS, phrase[-1:])
    return names_them and tree.tokens[verb] in _MEASURES


def _phrases(tree: Tree, verb: int) -> Iterator[range]:
    """Yields the phrases of the clause that might be limits."""
    core = tree.core(verb)
    hosts = core + [at for word in core for at in tree.children(word, Role.ADVERBIAL)]
    for host in hosts:
        for at in tree.children(host, Role.PREPOSITION, Role.ADVERBIAL, Role.ADVERBIAL_CLAUSE):
            span = tree.span(at)
            is_clause = tree.roles[at] is Role.ADVERBIAL_CLAUSE
            if not is_clause or _EXCEPTIONS.length_at(tree.tokens, span.start):
                yield span
            if tree.roles[at] is Role.PREPOSITION:
                yield from _inner_phrases(tree, span)
    yield from (tree.span(at) for at in core[1:] if tree.tokens[at] in _MISTAKEN_FOR_OBJECTS)
    for at in core[1:]:
        # The parser takes "free over $40" for one amount.
        span = tree.span(at)
        if len(span) > 2 and tree.tokens[at].pos == "NUM" and tree.tokens[span.start] in _RULES:
            yield span[1:]
    for subject in tree.children(verb, *SUBJECTS):
        for at in tree.below(subject):
            if _EXCEPTIONS.length_at(tree.tokens, at) and at < verb:
                yield range(at, tree.span(subject).stop)
            elif tree.word(at) == "but" and tree.has(_UNIVERSALS, [subject]):
                yield range(at, max(tree.span(subject).stop, at + 1))


def _inner_phrases(tree: Tree, span: range) -> Iterator[range]:
    """Yields the limits nested in a phrase by the parser: "paid at double rate [on holidays]"."""
    for at in span[2:]:
        if tree.roles[at] in (Role.RELATIVE_CLAUSE, Role.SUBJECT):
            return
        rest = range(at, span.stop)
        limiting = any(_is_time(tree, word) or tree.tokens[word] in _GROUPS for word in rest[:4])
        if tree.has(_DEADLINES, [at]) or (tree.roles[at] is Role.PREPOSITION and limiting):
            yield rest


def _is_aside(tree: Tree, start: int) -> bool:
    """Whether the phrase is an idiom ("in fact") or is required by its head ("eligible for")."""
    if tree.has(_ASIDES, range(max(start - 1, 0), start + 1)):
        return True
    head = tree.heads[start]
    return head >= 0 and _GOVERNED.length_at([tree.tokens[head], tree.tokens[start]], 0) > 0


def _is_limit(tree: Tree, verb: int, phrase: range) -> bool:
    """Whether the clause may be false without the phrase: "is free [for members]"."""
    preposition, core = tree.word(phrase.start), tree.core(verb)
    objects = tree.children(phrase.start, Role.PREPOSITION_OBJECT)
    event = tree.is_event(verb)
    if gives_reason(tree, phrase):
        return False
    if phrase.start == verb + 1 and tree.tokens[verb] in _AMOUNT_VERBS:
        # In "costs under $5", the phrase is the price itself.
        return False
    if preposition == "with" and phrase.start < verb:
        # "With prices rising, ..." gives the background.
        return tree.has(_REQUIREMENTS, objects) and not event
    if preposition == "to":
        given = tree.tokens[verb] in _SUPPLYING and tree.has(_GROUPS, objects)
        return (tree.has(_RULES_WITH_TO, core) or tree.is_negated(verb) or given) and not event
    if preposition in ("from", "through") and not _is_timed(tree, phrase):
        return False
    if tree.is_negated(verb):
        return not event or preposition in ("until", "till", "without", "before", "on")
    if tree.modal(verb) == "must" and preposition in ("before", "within"):
        # "Must pay before Friday" still entails "must pay".
        return False
    if states_rule(tree, verb):
        return _picks_out_cases(tree, phrase, objects) or _limits_rule(tree, verb, phrase, objects)
    return not (event or tree.is_imperative(verb)) and _limits_habit(tree, verb, phrase, objects)


def gives_reason(tree: Tree, phrase: range) -> bool:
    """Whether the phrase gives a reason or a purpose: "for repairs", "for my phone"."""
    objects = tree.children(phrase.start, Role.PREPOSITION_OBJECT)
    if tree.word(phrase.start) != "for" or not objects:
        return False
    noun = tree.tokens[objects[0]]
    abstract = len(phrase) == 2 and noun.tag == "NN" and noun not in _GROUPS
    owned = noun.tag == "NN" and tree.word(phrase.start + 1) in ("my", "his", "her")
    return abstract or owned or noun in _REASONS


def _limits_rule(tree: Tree, verb: int, phrase: range, objects: list[int]) -> bool:
    """Whether the phrase limits a rule. Most do, but "must pay [at the desk]" only says how."""
    preposition, core = tree.word(phrase.start), tree.core(verb)
    if preposition == "with":
        adjective = any(tree.tokens[at].pos == "ADJ" for at in core)
        return adjective or tree.has(_REQUIREMENTS, phrase) or tree.has(_PERMISSIONS, core)
    if tree.modal(verb) == "must" or tree.tokens[verb].lemma == "charge":
        return preposition != "at"
    if tree.tokens[verb] in _ACTIONS:
        return preposition not in ("at", "on", "in")
    return True


def _picks_out_cases(tree: Tree, phrase: range, objects: list[int]) -> bool:
    """Whether the phrase picks out some people, times or cases: "for students", "at night"."""
    return (
        (tree.word(phrase.start) == "for" and tree.has(_GROUPS, objects))
        or tree.has(_RESTRICTING, phrase)
        or tree.has(_SETTINGS, objects)
        or _is_timed(tree, phrase)
    )


def _limits_habit(tree: Tree, verb: int, phrase: range, objects: list[int]) -> bool:
    """Whether the phrase limits a statement that is no rule or event: "is busy [at weekends]"."""
    preposition, core, modal = tree.word(phrase.start), tree.core(verb), tree.modal(verb)
    if preposition == "without":
        return modal in ("will", "would") or phrase.start < verb
    if tree.has(_CASES, objects) and not any(map(tree.is_definite, objects)):
        return True
    telling = _picks_out_cases(tree, phrase, objects)
    if not modal and _gives_figure(tree, verb, phrase):
        # A figure that is given for some people or times need not hold for the rest.
        plural = any(tree.tokens[at].tag == "NNS" and tree.is_bare(at) for at in objects)
        if telling or (plural and preposition in ("for", "near")):
            return True
    if not modal and _opens_rule(tree, verb, phrase) and _names_group_or_day(tree, phrase, objects):
        return True
    if modal in ("can", "may") or tree.has(_POSSIBILITIES, core):
        required = preposition in ("with", "for", "on") and tree.has(_REQUIREMENTS, objects)
        return telling or required or tree.has(_DEADLINES, phrase[:1])
    passive = tree.tokens[verb].tag == "VBN" and not tree.children(verb, Role.COMPLEMENT_CLAUSE)
    is_state = passive or any(tree.tokens[at].pos == "ADJ" for at in core)
    return telling and is_state and not modal


def _gives_figure(tree: Tree, verb: int, phrase: range) -> bool:
    """Whether the clause gives a figure outside the phrase: "the wait is 48 hours"."""
    if tree.tokens[verb].lemma != "be" and tree.tokens[verb] not in _AMOUNT_VERBS:
        return False
    words = [at for word in tree.core(verb)[1:] for at in (word, *tree.children(word, Role.NUMBER))]
    return any(tree.tokens[at].pos == "NUM" and at not in phrase for at in words)


def _opens_rule(tree: Tree, verb: int, phrase: range) -> bool:
    """Whether the phrase opens a sentence about a thing: "[On Sundays], the bus stops here".

    With a person as subject it is no limit: someone who swims on Sundays does swim.
    """
    subject = tree.subject(verb)
    impersonal = subject is None or tree.tokens[subject].pos == "NOUN"
    return impersonal and phrase.start in tree.sentence_from and tree.word(phrase.stop) == ","


def _names_group_or_day(tree: Tree, phrase: range, objects: list[int]) -> bool:
    """Whether the phrase names a group or a recurring time: "for members", "on weekdays"."""
    words = {"for": _GROUPS, "on": _TIMES, "at": _TIMES}.get(tree.word(phrase.start))
    plural = [at for at in objects if tree.word(at).endswith("s") and tree.is_bare(at)]
    return words is not None and tree.has(words, plural)


def _is_timed(tree: Tree, phrase: range) -> bool:
    """Whether the phrase names a recurring time or a period: "at night", "from April to June"."""
    words = set(map(tree.word, phrase))
    bounded = "first" in words or {"from", "to"} <= words or "between" in words
    return any(_is_time(tree, at) for at in phrase) or (bounded and tree.has(_PERIODS, phrase))


def _is_time(tree: Tree, at: int) -> bool:
    return tree.tokens[at] in _TIMES or tree.word(at) in ("am", "pm", "a.m.", "p.m.")
