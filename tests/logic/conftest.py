import pytest

import eop_py
from eop_py import Analysis, Token


@pytest.fixture(scope="session")
def logic():
    return eop_py.Recognizer.from_config("natural_logic.yaml")


@pytest.fixture(scope="session")
def parse(logic):
    return lambda text: logic.analyse([eop_py.Pair(text, text)])[0].t


@pytest.fixture(scope="session")
def universal():
    """A text and its analysis in the UD scheme, from `word/POS/tag/relation/head` for each word."""

    def build(written, language="en"):
        tokens, start = [], 0
        for entry in written.split():
            word, pos, tag, dep, head = entry.split("/")
            lemma = {"is": "be", "are": "be", "does": "do"}.get(word, word.lower())
            tokens.append(Token(word, start, start + len(word), lemma, pos, tag, int(head), dep))
            start += len(word) + 1
        text = " ".join(token.word for token in tokens)
        return text, Analysis(tuple(tokens), scheme="ud", language=language)

    return build
