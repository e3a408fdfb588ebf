"""Grammatical roles, and one table for each scheme of dependency labels."""

from enum import StrEnum, auto
from functools import lru_cache


class Role(StrEnum):
    """A token's grammatical role, with the same name in every scheme of dependency labels."""

    ROOT = auto()
    SUBJECT = auto()
    PASSIVE_SUBJECT = auto()
    AGENT = auto()
    EXPLETIVE = auto()
    OBJECT = auto()
    INDIRECT_OBJECT = auto()
    PREDICATIVE = auto()
    """The complement of a copula, in schemes where the copula is the head."""
    COPULA = auto()
    AUXILIARY = auto()
    NEGATION = auto()
    PARTICLE = auto()
    DETERMINER = auto()
    NUMBER = auto()
    POSSESSOR = auto()
    COMPOUND = auto()
    MODIFIER = auto()
    """A word or noun phrase that modifies a noun."""
    ADVERBIAL = auto()
    APPOSITION = auto()
    PREPOSITION = auto()
    """A preposition that heads its phrase."""
    PREPOSITION_OBJECT = auto()
    CASE = auto()
    """A preposition or possessive ending that depends on its noun."""
    RELATIVE_CLAUSE = auto()
    ADVERBIAL_CLAUSE = auto()
    COMPLEMENT_CLAUSE = auto()
    MARKER = auto()
    CONJUNCT = auto()
    COORDINATOR = auto()
    PUNCTUATION = auto()
    OTHER = auto()


def _table(**labels: str) -> dict[str, Role]:
    """Map each label to its role. `label/POS` overrides `label` for that part of speech."""
    return {label: Role(role) for role, names in labels.items() for label in names.split()}


SCHEMES = {
    "clearnlp": _table(
        root="root",
        subject="nsubj csubj",
        passive_subject="nsubjpass csubjpass",
        agent="agent",
        expletive="expl",
        object="dobj",
        indirect_object="dative",
        predicative="attr acomp oprd",
        auxiliary="aux auxpass",
        negation="neg",
        particle="prt",
        determiner="det predet",
        number="nummod",
        possessor="poss",
        compound="compound",
        modifier="amod nmod",
        adverbial="advmod npadvmod quantmod",
        apposition="appos",
        preposition="prep dative/ADP",
        preposition_object="pobj pcomp",
        case="case",
        relative_clause="relcl acl",
        adverbial_clause="advcl",
        complement_clause="ccomp xcomp",
        marker="mark",
        conjunct="conj",
        coordinator="cc preconj",
        punctuation="punct",
    ),
    "ud": _table(
        root="root",
        subject="nsubj csubj",
        passive_subject="nsubj:pass csubj:pass",
        agent="obl:agent",
        expletive="expl",
        object="obj",
        indirect_object="iobj",
        copula="cop",
        auxiliary="aux",
        particle="compound:prt",
        determiner="det",
        number="nummod",
        possessor="nmod:poss det:poss",
        compound="compound flat fixed",
        modifier="amod nmod",
        adverbial="advmod obl",
        apposition="appos",
        case="case",
        relative_clause="acl advcl:relcl",
        adverbial_clause="advcl",
        complement_clause="ccomp xcomp",
        marker="mark",
        conjunct="conj",
        coordinator="cc",
        punctuation="punct",
    ),
    "tiger": _table(
        root="root",
        subject="sb",
        agent="sbp",
        expletive="ep ph",
        object="oa oa2 og",
        indirect_object="da",
        predicative="pd",
        negation="ng",
        particle="svp",
        determiner="nk/DET",
        number="nk/NUM nmc",
        possessor="ag",
        compound="pnc adc",
        modifier="nk mnr",
        adverbial="mo ams cc",
        apposition="app par",
        preposition="op pg cvc mo/ADP mnr/ADP",
        preposition_object="nk/NOUN nk/PROPN nk/PRON",
        case="ac",
        relative_clause="rc",
        adverbial_clause="mo/VERB mo/AUX",
        complement_clause="oc re",
        marker="cp pm cm",
        conjunct="cj",
        coordinator="cd ju",
        punctuation="punct",
    ),
}

NEGATIVE_WORDS = {
    "en": {"no", "not", "n't", "never"},
    "de": {"kein", "keine", "keiner", "nicht", "nie", "niemals"},
    "it": {"non", "mai", "nessuno", "nessun"},
    "fr": {"ne", "pas", "jamais", "aucun"},
    "es": {"no", "nunca", "ninguno", "ningún"},
    "nl": {"niet", "geen", "nooit"},
}
"""Parsers label these as plain determiners or adverbs, so negation is detected by the word."""


@lru_cache(maxsize=1 << 12)
def role_of(scheme: str, language: str, dep: str, pos: str, lemma: str) -> Role:
    table, label = SCHEMES[scheme], dep.lower()
    role = table.get(f"{label}/{pos}") or table.get(label) or table.get(label.partition(":")[0])
    if role in (Role.DETERMINER, Role.ADVERBIAL) and lemma in NEGATIVE_WORDS.get(language, ()):
        return Role.NEGATION
    return role or Role.OTHER
