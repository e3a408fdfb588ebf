from collections import Counter

from eop_py import read_pairs
from support import real_data


@real_data
def test_each_class_has_forty_queries_and_is_named_in_words():
    pairs = read_pairs("banking77:test")
    classes = Counter(pair.extra["class"] for pair in pairs)
    assert list(classes.values()) == [40] * 77
    assert all(p.extra["class"] in p.hypothesis and "_" not in p.hypothesis for p in pairs)
