import pytest

import eop_py

WORD_JUDGE = {"eda": "toys:Subset"}


@pytest.fixture(scope="session")
def checker():
    """Its judge says that evidence entails a fact if it has all the fact's words."""
    return eop_py.Checker.from_config(WORD_JUDGE)


@pytest.fixture
def check(eop, tmp_path):
    """`eop check` with that judge."""
    (tmp_path / "words.yaml").write_text("eda: toys:Subset\ncheck: {}\n")
    return lambda *flags: eop("check", *flags, "--config", "words.yaml")
