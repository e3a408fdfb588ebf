import pytest

from eop_py import EopError, Word
from eop_py.testing import check_knowledge

NOUNS = """(ferry (desc 812.5) (sims
boat\t0.31
"cruise ship"\t0.2
Ferry\t0.15
pier\t0.05
))
(Boat (desc 1e+03) (sims
ferry\t0.12
))
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "lin").mkdir()
    (tmp_path / "lin" / "simN.lsp").write_text(NOUNS)
    (tmp_path / "lin" / "simV.lsp").write_text("(ferry (desc 9) (sims\ncarry\t0.25\n))\n")
    return tmp_path / "lin"


def test_similar_words_are_only_related_and_both_ways(folder, opened, says):
    lin = opened("lin", path=folder)
    assert says(lin, "ferry", "boat") == says(lin, "boat", "ferry") == {"related": 0.31}
    assert says(lin, "cruise ship/NOUN", "ferry/NOUN") == {"related": 0.2}
    assert says(lin, "ferry", "ferry") == says(lin, "ferry", "pier") == {}
    assert says(opened("lin", path=folder, min_similarity=0), "ferry", "pier") == {"related": 0.05}
    assert lin.phrases(["cruise ship", "cruise"]) == ["cruise ship"]
    check_knowledge({"type": "lin", "path": folder}, related=[(Word("ferry"), Word("boat"))])


def test_each_file_is_for_one_part_of_speech(folder, opened, says):
    lin = opened("lin", path=folder)
    assert says(lin, "ferry/VERB", "carry/VERB") == {"related": 0.25}
    assert says(lin, "ferry/NOUN", "carry/VERB") == says(lin, "ferry/VERB", "boat/NOUN") == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ferry,synonym,boat\n", "line 1: expected an entry"),
        (NOUNS.replace("0.2", "high"), "line 3: expected a word and its similarity"),
        (NOUNS.replace("0.2", "nan"), "line 3: expected a word and its similarity"),
        (NOUNS.replace("))\n", "", 1), "line 6: expected a word and its similarity"),
        (NOUNS[:-3], "line 8: the file ends inside an entry"),
        ("", "is empty"),
    ],
)
def test_a_bad_line_is_named_and_leaves_no_index(folder, opened, indexes, text, message):
    (folder / "simN.lsp").write_text(text)
    with pytest.raises(EopError, match=rf"simN\.lsp,? {message}"):
        opened("lin", path=folder)
    assert indexes() == []
