"""Tokenises texts, and cuts one that is too long for the network into windows of equal length."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from eop_plugins.neighbours.meaning.checkpoint import SentenceCheckpoint
from eop_py.toolkit.neural.inputs import Input


class Windows:
    def __init__(self, checkpoint: SentenceCheckpoint, prefix: str) -> None:
        self._tokenizer = tokenizer = checkpoint.tokenizer()
        self._prefix = prefix
        self._lower_case = checkpoint.lower_case
        # Encode one word, to see which special tokens go before a text and which after it.
        example = tokenizer.encode("a")
        places = [at for at, special in enumerate(example.special_tokens_mask) if not special]
        self._before, self._after = example.ids[: places[0]], example.ids[places[-1] + 1 :]
        self._prefix_length = len(self._tokens([prefix.rstrip()])[0])
        self._room = checkpoint.longest - len(self._before + self._after) - self._prefix_length
        if self._room < 1:
            raise ValueError(
                f"it reads {checkpoint.longest} tokens at once, and the prefix and the special "
                "tokens leave no room for a text"
            )

    def of(self, texts: Sequence[str]) -> list[list[Input]]:
        """Each text's windows. Every window has the special tokens and the prefix."""
        tokenised = self._tokens([self._prefix + text for text in texts])
        return [self._cut(tokens) for tokens in tokenised]

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        cased = [text.lower() for text in texts] if self._lower_case else texts
        encodings = self._tokenizer.encode_batch_fast(cased, add_special_tokens=False)
        return [encoding.ids for encoding in encodings]

    def _cut(self, tokens: list[int]) -> list[Input]:
        prefix, body = tokens[: self._prefix_length], tokens[self._prefix_length :]
        count = max(1, ceil(len(body) / self._room))
        bounds = pairwise(len(body) * number // count for number in range(count + 1))
        windows = (self._before + prefix + body[start:end] + self._after for start, end in bounds)
        return [Input(window, [0] * len(window)) for window in windows]
