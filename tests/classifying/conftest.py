import pytest

import eop_py
from toys import WORD_CLASSIFIER


@pytest.fixture
def classifier():
    return eop_py.ZeroShotClassifier.from_config(WORD_CLASSIFIER, jobs=1)


@pytest.fixture
def classify(eop, tmp_path):
    """Runs `eop classify` with the toy components, after writing the files given by name."""

    def run(*arguments, files=None):
        for name, content in {"toy.yaml": str(WORD_CLASSIFIER), **(files or {})}.items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return eop("classify", *arguments, "--config", "toy.yaml")

    return run
