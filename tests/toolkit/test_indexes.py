import pytest

from eop_py.toolkit.indexes import SortedWords


@pytest.mark.parametrize("count", [0, 1, 255, 256, 257, 1000])
def test_every_word_is_found_and_no_other(count):
    words = sorted(f"é{number}" for number in range(count))
    find = SortedWords(SortedWords.arrays(words)).find
    assert list(map(find, words)) == list(range(count))
    assert {find(other) for other in ["", "a", "ü", *(f"{word}!" for word in words)]} == {None}
