import pytest

from eop_py import read_pairs, stream_cases
from support import real_data

pytestmark = real_data


@pytest.mark.parametrize(
    ("name", "size"), [("wice", 349), ("factcheck", 3305), ("qags", 714), ("begin", 430)]
)
def test_a_set_has_its_size_and_both_labels(name, size):
    pairs = read_pairs(name)
    assert len({pair.id for pair in pairs}) == len(pairs) == size
    assert {pair.label for pair in pairs} == {"entailment", "non_entailment"}


def test_the_edits_of_one_document_share_a_group():
    pairs = read_pairs("summedits:news")
    groups = {(pair.text, pair.extra["group"]) for pair in pairs}
    assert len(groups) == len(dict(groups)) == len(set(dict(groups).values())) < len(pairs)


def test_wice_cites_lines_of_its_source():
    for pair in read_pairs("wice"):
        assert all(1 <= line <= pair.text.count("\n") + 1 for line in pair.extra["cited_lines"])


def test_ragtruth_has_questions_and_marks_its_faults():
    for case in stream_cases("ragtruth:qa"):
        assert case.question
        assert case.supported == (not case.faults)
        assert all(0 <= start <= end <= len(case.answer) for start, end in case.faults)
