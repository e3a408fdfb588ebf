"""A relation's strength reaches the EDAs that can use it."""

import pytest

from eop_py import Pair, Recognizer

PAIR = Pair("The ferry is late.", "The barge is late.")
READERS = {
    "distance(claimed, least)": {
        "type": "adarte",
        "costs": "graded",
        "features": {"similarity": 1},
    },
    "distance of uncovered words": {"type": "overlap", "measures": ["similarity"]},
}


@pytest.mark.parametrize(("feature", "words"), [*zip(READERS, (1, 2), strict=True)])
@pytest.mark.parametrize(("vector", "cosine"), [("4 3", 0.8), ("3 4", 0.6), ("0 1", 0)])
def test_the_closer_the_vectors_the_smaller_the_distance(tmp_path, feature, words, vector, cosine):
    (tmp_path / "vectors.txt").write_text(f"ferry 1 0\nbarge {vector}\n")
    knowledge = {"type": "vectors", "path": tmp_path / "vectors.txt"}
    recognizer = Recognizer.from_config({"eda": READERS[feature], "knowledge": knowledge})
    (features,) = recognizer.eda.features(recognizer.analyse([PAIR]))
    assert features[feature] == pytest.approx((1 - cosine) / words)
