"""Joins a passage and a claim into one input, in the form that the checkpoint was trained on."""

import re
from typing import NamedTuple

from tokenizers import AddedToken, Tokenizer

from eop_py import EopError
from eop_py.toolkit.documents import Offsets
from eop_py.toolkit.neural.inputs import Input

_FIELD = re.compile(r"\{(text|hypothesis)\}")
_SPARE_TOKENS = 16
"""A side may take a few more tokens inside a template than it did alone."""


class Chunk(NamedTuple):
    """A claim or a passage, and where its parts are in the hypothesis or the text."""

    tokens: list[int]
    places: tuple[Offsets, ...]
    text: str


class PairJoiner:
    """Joins two texts as the tokenizer does. `room` is how many tokens the two may have in all."""

    def __init__(self, tokenizer: Tokenizer, longest: int) -> None:
        self.room: int = longest - tokenizer.num_special_tokens_to_add(is_pair=True)
        text, hypothesis = (tokenizer.encode("a", add_special_tokens=False) for _ in range(2))
        text.truncate(1)
        hypothesis.truncate(1)
        example = tokenizer.post_process(text, hypothesis)
        sides = iter(range(2))
        places = zip(example.special_tokens_mask, example.ids, example.type_ids, strict=True)
        # The side, token and segment of each place in an input. Special tokens have no side.
        self._places = [
            (None if special else next(sides), token, segment) for special, token, segment in places
        ]

    def join(self, passage: Chunk, claim: Chunk) -> Input:
        tokens: list[int] = []
        segments: list[int] = []
        for side, token, segment in self._places:
            added = [token] if side is None else (passage, claim)[side].tokens
            tokens += added
            segments += [segment] * len(added)
        return Input(tokens, segments)


class TemplateJoiner:
    """Fills the user's template and tokenises it as one text. It adds tokens to `tokenizer`."""

    def __init__(self, tokenizer: Tokenizer, longest: int, template: str) -> None:
        self._tokenizer = tokenizer
        self._longest = longest
        # "</s>" is a special token in the template, but plain text in a pair. So the template
        # gets an alias for it, made with a control character, which no normalised text holds.
        self._aliased: dict[int | None, int] = {}
        added = tokenizer.get_added_tokens_decoder().items()
        for number, token in sorted(added, key=lambda item: -len(item[1].content)):
            if token.special and token.content in template:
                alias = f"\x00{number}\x00"
                stripping = {"lstrip": token.lstrip, "rstrip": token.rstrip}
                tokenizer.add_tokens([AddedToken(alias, normalized=False, **stripping)])
                self._aliased[tokenizer.token_to_id(alias)] = number
                template = template.replace(token.content, alias)
        self._template = template
        self.room = longest - len(tokenizer.encode(_FIELD.sub("", template))) - _SPARE_TOKENS

    def join(self, passage: Chunk, claim: Chunk) -> Input:
        sides = {"text": passage.text, "hypothesis": claim.text}
        filled = self._tokenizer.encode(_FIELD.sub(lambda field: sides[field[1]], self._template))
        if len(filled) > self._longest:
            raise EopError(
                f"With its template, the pair takes {len(filled):,} tokens, and the checkpoint "
                f"reads {self._longest:,}. Put a space on each side of the template's fields."
            )
        return Input([self._aliased.get(token, token) for token in filled.ids], filled.type_ids)
