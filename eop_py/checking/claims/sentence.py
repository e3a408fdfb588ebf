"""A parsed English sentence, with auxiliaries for rewriting it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from eop_py.core.analysis import Analysis, Token
from eop_py.core.roles import Role
from eop_py.toolkit.polarity import FINITE, SUBJECTS, VERBS, dependent, extent

_ASIDES = frozenset({Role.RELATIVE_CLAUSE, Role.APPOSITION, Role.PUNCTUATION})
_MAX_PHRASE_TOKENS = 8
_IN_FULL = {
    ("'s", "be"): "is",
    ("'re", "be"): "are",
    ("'ll", "will"): "will",
    ("'ve", "have"): "have",
}


@dataclass(frozen=True)
class Sentence:
    text: str
    analysis: Analysis
    replaced: dict[int, str] = field(default_factory=dict)
    """What to write in place of some tokens."""

    @property
    def tokens(self) -> tuple[Token, ...]:
        return self.analysis.tokens

    @property
    def root(self) -> int:
        """The head of the longest tree, since a parser may see several sentences in one."""
        roots = (at for at, token in enumerate(self.tokens) if token.head < 0)
        return max(roots, key=lambda root: len(extent(self.analysis, root)))

    def dependents(self, head: int, roles: Collection[Role]) -> list[int]:
        return [at for at in self.analysis.children[head] if self.analysis.roles[at] in roles]

    def subject(self, verb: int) -> int | None:
        return dependent(self.analysis, verb, SUBJECTS | {Role.EXPLETIVE})

    def is_finite(self, verb: int) -> bool:
        """Whether the verb, or one of its auxiliaries, has a tense."""
        auxiliaries = self.dependents(verb, {Role.AUXILIARY, Role.COPULA})
        return any(self.tokens[at].tag in FINITE for at in (verb, *auxiliaries))

    @property
    def is_statement(self) -> bool:
        return self.subject(self.root) is not None and self.is_finite(self.root)

    @property
    def is_instruction(self) -> bool:
        root = self.tokens[self.root]
        is_bare = root.pos in VERBS and root.tag == "VB" and self.subject(self.root) is None
        auxiliaries = self.dependents(self.root, {Role.AUXILIARY})
        # In "Start date: 1 May", the words before the colon are a label.
        is_label = ":" in [token.word for token in self.tokens[self.root + 1 : 3]]
        return is_bare and not is_label and all(self.tokens[at].lemma == "do" for at in auxiliaries)

    @property
    def lowered(self) -> str:
        """The text as it would be written inside a sentence."""
        first = self.tokens[0]
        is_name = first.pos == "PROPN" or (not first.word[1:].islower() and first.word != "A")
        return self.text if is_name else self.text[0].lower() + self.text[1:]

    def noun_phrase(self, noun: int) -> str:
        """Return the noun's phrase, without relative clauses and appositions."""
        span = extent(self.analysis, noun)
        asides = [extent(self.analysis, at).start for at in self.dependents(noun, _ASIDES)]
        stop = min([span.stop, *(start for start in asides if start > noun + 1)])
        if (
            noun + 1 in asides
            and self.tokens[noun + 1].word != "-"
            and self.tokens[noun + 1].pos != "NUM"
        ):
            stop = noun + 1
        return self.written(
            range(span.start, stop if stop - span.start <= _MAX_PHRASE_TOKENS else noun + 1)
        )

    def written(self, positions: Iterable[int]) -> str:
        """These tokens as text, with their own spacing and any replacements."""
        pieces: list[str] = []
        previous = None
        for at in positions:
            token = self.tokens[at]
            touches = at > 0 and self.tokens[at - 1].end == token.start
            joined = touches and (previous == at - 1 or not token.word[0].isalnum())
            word = self.replaced.get(at, token.word)
            # "They're" must not become "the files're".
            if joined and previous in self.replaced and token.pos == "AUX":
                word = _IN_FULL.get((word.replace("\u2019", "'"), token.lemma), word)
                joined = not word[0].isalpha()
            pieces += ["" if joined else " ", word]
            previous = at
        return " ".join("".join(pieces).split()).strip(",; ")
