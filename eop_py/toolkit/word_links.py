"""What knowledge says about the words of T and H, for EDAs that need no tree."""

from collections.abc import Iterator, Sequence

from eop_py.contracts.knowledge import Relation, Word, WordPair
from eop_py.contracts.lexicon import Lexicon
from eop_py.core.analysis import Token
from eop_py.system.batching import batches
from eop_py.system.errors import EopError

MAX_WORD_PAIRS = 4_000_000
"""The most that the numbers of words in T and in H may multiply to."""
_BATCH_WORD_PAIRS = 100_000

Sides = tuple[Sequence[Token], Sequence[Token]]
"""The tokens of T and of H that an EDA compares."""
Links = dict[WordPair, tuple[Relation, ...]]
"""The relations from a word of T to another word of H, where there are any."""


def word_of(token: Token) -> Word:
    """Return the token as a knowledge resource looks it up."""
    return Word(token.lemma, token.pos)


def check_lengths(t: int, h: int) -> None:
    """Raise `EopError` if sides of `t` and `h` words are too long to compare word by word."""
    if t * h > MAX_WORD_PAIRS:
        raise EopError(
            f"A text of {t:,} words and a hypothesis of {h:,} are past the limit of "
            f"{MAX_WORD_PAIRS:,} word pairs. Split the hypothesis into sentences."
        )


def word_links(pairs: Sequence[Sides], knowledge: Lexicon) -> Iterator[Links]:
    """Yield each pair's links from `knowledge`. Raises `EopError` if a pair is too long."""
    for t, h in pairs:
        check_lengths(len(t), len(h))
    wanted = (_word_pairs(*sides) if knowledge.resources else [] for sides in pairs)
    for batch in batches(wanted, _BATCH_WORD_PAIRS, len):
        asked = [word_pair for word_pairs in batch for word_pair in word_pairs]
        answers = iter(knowledge.relate(asked))
        for word_pairs in batch:
            yield {word_pair: found for word_pair in word_pairs if (found := next(answers))}


def _word_pairs(t: Sequence[Token], h: Sequence[Token]) -> list[WordPair]:
    lefts, rights = (dict.fromkeys(map(word_of, side)) for side in (t, h))
    return [(left, right) for right in rights for left in lefts if left.lemma != right.lemma]
