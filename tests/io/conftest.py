import pytest

import eop_py


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, exactly."""

    def save(content, name="pairs.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(saved):
    """The (id, text, hypothesis, label) of each pair in some content."""

    def run(content, name="pairs.txt", **how):
        pairs = eop_py.read_pairs(saved(content, name), **how)
        return [(pair.id, pair.text, pair.hypothesis, pair.label) for pair in pairs]

    return run
