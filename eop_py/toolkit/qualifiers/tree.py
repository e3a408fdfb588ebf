"""A dependency tree in one shape for every scheme: prepositions and copulas head their phrases."""

from collections.abc import Iterable, Iterator

from eop_py.core.analysis import Analysis
from eop_py.core.roles import Role
from eop_py.toolkit.polarity import DEFINITE, FINITE, SUBJECTS, VERBS
from eop_py.toolkit.qualifiers.vocabulary import Words

NOUNS = ("NOUN", "PROPN")

_NEGATIVE = Words("negative_words")
_OF_THE_CLAUSE = (
    *SUBJECTS,
    Role.EXPLETIVE,
    Role.AUXILIARY,
    Role.NEGATION,
    Role.MARKER,
    Role.ADVERBIAL,
    Role.ADVERBIAL_CLAUSE,
    Role.PUNCTUATION,
)


class Tree:
    def __init__(self, analysis: Analysis) -> None:
        self.tokens = analysis.tokens
        self.heads = [token.head for token in self.tokens]
        self.roles = list(analysis.roles)
        self._raise_function_words(analysis)
        for index, token in enumerate(self.tokens):
            # The parser takes the subject and the verb of "Orders ship today" for a compound.
            of_root = token.head == index + 1 and self.heads[index + 1] < 0
            if of_root and token.tag == "NNS" and self.roles[index] is Role.COMPOUND:
                self.roles[index] = Role.SUBJECT
        self._join_subjects()
        self._children: list[list[int]] = [[] for _ in self.tokens]
        for index, head in enumerate(self.heads):
            if head >= 0:
                self._children[head].append(index)
        spans = [range(span.start, span.end) for span in analysis.sentences]
        self.sentences = spans or [range(len(self.tokens))]
        self.sentence_from = {sentence.start: sentence for sentence in self.sentences}

    def _join_subjects(self) -> None:
        """Joins the two parsed subjects of "either the fuse or the bulb has blown"."""
        first: dict[int, int] = {}
        for index, role in enumerate(self.roles):
            if role in SUBJECTS:
                other = first.setdefault(self.heads[index], index)
                if "or" in map(self.word, range(other, index)):
                    self.heads[index], self.roles[index] = other, Role.CONJUNCT

    def _raise_function_words(self, analysis: Analysis) -> None:
        for role, becomes in (Role.COPULA, Role.PREDICATIVE), (Role.CASE, Role.PREPOSITION_OBJECT):
            for index, token in enumerate(self.tokens):
                word = token.head
                if analysis.roles[index] is not role or token.pos == "PART" or word < 0:
                    continue
                self.heads[index], self.heads[word] = self.heads[word], index
                self.roles[index] = self.roles[word] if role is Role.COPULA else Role.PREPOSITION
                self.roles[word] = becomes
                for child in analysis.children[word] if role is Role.COPULA else ():
                    if analysis.roles[child] in _OF_THE_CLAUSE:
                        self.heads[child] = index

    def children(self, index: int, *roles: Role) -> list[int]:
        """The token's dependents: those with these roles, if any are given."""
        return [at for at in self._children[index] if not roles or self.roles[at] in roles]

    def below(self, index: int) -> list[int]:
        """The token and all under it, in order."""
        found = [index]
        for at in found:
            found += self._children[at]
        return sorted(found)

    def span(self, index: int) -> range:
        """The phrase that the token heads."""
        below = self.below(index)
        return self.trimmed(range(below[0], below[-1] + 1))

    def trimmed(self, span: range) -> range:
        """The span without the punctuation at its ends."""
        words = [at for at in span if self.tokens[at].pos != "PUNCT"] or span
        return range(words[0], words[-1] + 1)

    def word(self, index: int) -> str:
        """The token in lower case, or nothing past either end of the text."""
        return self.tokens[index].word.lower() if 0 <= index < len(self.tokens) else ""

    def has(self, words: Words, indices: Iterable[int]) -> bool:
        """Whether an entry of the list begins at any of these tokens."""
        return any(words.length_at(self.tokens, at) for at in indices)

    def is_finite(self, verb: int) -> bool:
        tags = [self.tokens[at].tag for at in (verb, *self.children(verb, Role.AUXILIARY))]
        return any(tag in FINITE for tag in tags)

    def _sharing(self, verb: int) -> Iterator[int]:
        """The verb, then those whose subject and tense it shares."""
        yield verb
        while self.roles[verb] in (Role.CONJUNCT, Role.COMPLEMENT_CLAUSE, Role.PREDICATIVE):
            if self.children(verb, *SUBJECTS) and self.is_finite(verb):
                return
            verb = self.heads[verb]
            yield verb

    def subject(self, verb: int) -> int | None:
        return next((at for v in self._sharing(verb) for at in self.children(v, *SUBJECTS)), None)

    def clause(self, verb: int) -> list[int]:
        """The tokens under the verb and its subject, without the clauses that are joined to it."""
        subject = self.subject(verb)
        joined = [at for at in self.children(verb, Role.CONJUNCT) if self.tokens[at].pos in VERBS]
        own = set(self.below(verb)).difference(*map(self.below, joined))
        return sorted(own.union(() if subject is None else self.below(subject)))

    def verb_group(self, verb: int) -> list[int]:
        """The finite verb that gives this one its tense, after its auxiliaries."""
        finite = next(filter(self.is_finite, self._sharing(verb)), verb)
        return [*self.children(finite, Role.AUXILIARY), finite]

    def modal(self, verb: int) -> str:
        modals = [at for at in self.verb_group(verb) if self.tokens[at].tag == "MD"]
        word = self.word(modals[0]) if modals else ""
        return {"ca": "can", "wo": "will", "'ll": "will", "shall": "will"}.get(word, word)

    def is_event(self, verb: int) -> bool:
        """Whether the tense is past, perfect or progressive, which a rule's seldom is."""
        group = [self.tokens[at] for at in self.verb_group(verb)]
        if group[0].tag == "MD":
            return False
        perfect = len(group) > 1 and group[0].lemma in ("have", "'ve")
        return perfect or group[0].tag in ("VBD", "VBN") or any(t.tag == "VBG" for t in group)

    def is_imperative(self, verb: int) -> bool:
        group = self.verb_group(verb)
        return self.subject(verb) is None and self.tokens[group[-1]].tag in ("VB", "VBP")

    def core(self, verb: int) -> list[int]:
        """The verb with what completes it: its objects, predicatives and infinitives."""
        found = [verb]
        for at in found:
            found += self.children(at, Role.OBJECT, Role.PREDICATIVE)
            found += [c for c in self.children(at, Role.COMPLEMENT_CLAUSE) if not self.is_finite(c)]
        return found

    def is_negated(self, verb: int) -> bool:
        """Whether the clause has a negation, such as "not" or "no fee"."""
        words = [*self.core(verb), *self.children(verb, *SUBJECTS), self.verb_group(verb)[-1]]
        return any(
            self.word(at + 1) != "only" for w in words for at in self.children(w, Role.NEGATION)
        )

    def is_negative(self, verb: int) -> bool:
        """Whether the clause denies or forbids: "not allowed" and "banned" both do."""
        words = [*self.core(verb), *self.children(verb, *SUBJECTS)]
        negative = any(
            self.tokens[at] in _NEGATIVE or (self.word(at - 1), self.word(at)) == ("-", "free")
            for at in words
        )
        return self.is_negated(verb) != negative

    def is_definite(self, noun: int) -> bool:
        return (
            self.tokens[noun].pos == "PROPN"
            or bool(self.children(noun, Role.POSSESSOR))
            or any(self.word(at) in DEFINITE for at in self.children(noun, Role.DETERMINER))
        )

    def is_bare(self, noun: int) -> bool:
        """Whether nothing determines or counts the noun."""
        return not self.children(noun, Role.DETERMINER, Role.POSSESSOR, Role.NUMBER)
