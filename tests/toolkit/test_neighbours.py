import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array

import eop_py
from eop_py.testing import check_neighbours
from eop_py.toolkit.neighbours import VectorIndex, nearest


def one_hot(texts):
    """Texts are numbers, and two are alike if they end in the same digit."""
    return np.eye(10, dtype=np.float32)[[int(text) % 10 for text in texts]]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_nearest_is_the_start_of_a_stable_sort(form, seed):
    random = np.random.default_rng(seed)
    table = (random.integers(-2, 3, (40, 4)) / 4).astype(np.float32)
    texts, queries = random.integers(30, size=25), random.integers(40, size=15)
    index = VectorIndex(list(map(str, texts)), lambda given: form(table[list(map(int, given))]))
    products = table[queries] @ table[texts].T
    for count in (0, 1, 7, 25, 99):
        places, similarities = nearest(index, list(map(str, queries)), count)
        assert (places == np.argsort(-products, axis=1, kind="stable")[:, :count]).all()
        assert (similarities == -np.sort(-products)[:, :count]).all()


def test_no_text_is_encoded_twice():
    seen = []
    index = VectorIndex(["1", "2", "1"], lambda texts: seen.extend(texts) or one_hot(texts))
    assert nearest(index, ["2", "11", "1", "11"], 1).places.tolist() == [[1], [0], [0], [0]]
    assert seen == ["1", "2", "11"]


def test_memory_does_not_grow_with_queries_times_texts():
    texts = list(map(str, range(8000)))
    tracemalloc.start()
    places, _ = nearest(VectorIndex(texts, one_hot), texts, 2)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert places[-1].tolist() == [9, 19]
    assert peak < len(texts) ** 2 * 4 / 3


def test_spelling_conforms_and_counts_what_a_query_adds():
    check_neighbours("spelling")
    (spelling,) = eop_py.Recognizer.from_config({"eda": "overlap"}).neighbours
    index = spelling.index(["refund", "delivery"])
    same, longer, misspelt = index.similarities(["Refund", "refund my mug", "refunnd"])[:, 0]
    assert same == pytest.approx(1)
    assert 0.2 < longer < 0.8
    assert 0.2 < misspelt < 0.8


class RelativeIndex(VectorIndex):
    def similarities(self, queries):
        return super().similarities(queries) / max(1, len(queries))


class Relative(eop_py.Neighbours):
    def index(self, texts):
        return RelativeIndex(texts, lambda given: one_hot(["train" in text for text in given]))


def test_the_check_catches_an_answer_that_depends_on_other_queries(monkeypatch):
    monkeypatch.setattr("toys.Relative", Relative, raising=False)
    with pytest.raises(AssertionError, match="as in a batch"):
        check_neighbours("toys:Relative")
