import gzip

import pytest

from eop_py import EopError, Word
from eop_py.testing import check_knowledge


def line(label, phrase, paraphrase, score, relation):
    features = f"PPDB2.0Score={score} PPDB1.0Score=9.1 AGigaSim=NA p(e|f)=1.5"
    return f"[{label}] ||| {phrase} ||| {paraphrase} ||| {features} ||| 0-0 ||| {relation}\n"


RULES = "".join(
    [
        line("NN", "sofa", "couch", 4.5, "Equivalence"),
        line("NN", "couch", "sofa", 4, "Equivalence"),
        line("NN", "spaniel", "dog", 3, "ForwardEntailment"),
        line("NN", "tree", "birch", 2.5, "ReverseEntailment"),
        line("JJ", "open", "shut", 2, "Exclusion"),
        line("NN", "nurse", "ward", 2, "OtherRelated"),
        line("NN", "lamp", "river", 1, "Independent"),
        line("VP", "passed away", "died", 5.4, "Equivalence"),
        line("NP", "the [NN,1] of [NP/PP,2]", "[NP/PP,2] 's [NN,1]", 4, "Equivalence"),
    ]
)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "ppdb.gz").write_bytes(gzip.compress(RULES.encode()))
    return tmp_path / "ppdb.gz"


def test_each_relation_has_its_direction_and_its_score(file, opened, says):
    ppdb = opened("ppdb", path=file)
    assert says(ppdb, "sofa", "couch") == says(ppdb, "couch", "sofa") == {"synonym": 0.9}
    assert says(ppdb, "spaniel", "dog") == {"hypernym": 0.6}
    assert says(ppdb, "dog", "spaniel") == {"hyponym": 0.6}
    assert says(ppdb, "tree", "birch") == {"hyponym": 0.5}
    assert says(ppdb, "birch", "tree") == {"hypernym": 0.5}
    assert says(ppdb, "shut", "open") == {"antonym": 0.4}
    assert says(ppdb, "died", "passed away") == {"synonym": 1}
    assert says(ppdb, "nurse", "ward") == says(ppdb, "lamp", "river") == {}
    assert ppdb.phrases(["passed away", "lamp"]) == ["passed away"]
    check_knowledge({"type": "ppdb", "path": file}, related=[(Word("sofa"), Word("couch"))])


def test_options_and_the_label_narrow_the_rules(file, opened, says):
    assert says(opened("ppdb", path=file), "sofa/NOUN", "couch/VERB") == {}
    assert says(opened("ppdb", path=file, lookup="lemma"), "sofa/NOUN", "couch/VERB")
    assert says(opened("ppdb", path=file, min_score=3.5), "spaniel", "dog") == {}
    loose = opened("ppdb", path=file, relations="other_related")
    assert (says(loose, "nurse", "ward"), says(loose, "sofa", "couch")) == ({"related": 0.4}, {})


def test_a_phrase_of_invisible_characters_is_passed_over(file, opened, says):
    file.write_text(line("X", "\u00ad", "\u00a0", 3, "Equivalence") + RULES, encoding="utf-8")
    ppdb = opened("ppdb", path=file)
    assert (says(ppdb, "", ""), says(ppdb, "sofa", "couch")) == ({}, {"synonym": 0.9})


def test_rules_with_nonterminals_are_skipped_and_counted(file, opened, indexes, caplog):
    opened("ppdb", path=file)
    assert "kept 6 of 9 rules. Skipped 1 with nonterminals" in caplog.text


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (b"[NN] ||| a ||| b ||| p(e|f)=1 ||| 0-0\n", "PPDB 1.0"),
        (b"sofa,synonym,couch\n", "six fields"),
        (line("NN", "a", "b", "NA", "Exclusion").encode(), "PPDB2.0Score"),
        (line("NN", "a", "b", 3, "Similar").encode(), "unknown relation 'Similar'"),
        (line("NN", "", "b", 3, "Exclusion").encode(), "empty"),
        (line("NN", "café", "b", 3, "Exclusion").encode("cp1252"), "UTF-8"),
    ],
)
def test_a_bad_line_is_named_and_leaves_no_index(file, opened, indexes, bad, message):
    file.write_bytes(gzip.compress(RULES.encode() + bad))
    with pytest.raises(EopError, match=rf"ppdb\.gz, line 10: .*{message}"):
        opened("ppdb", path=file)
    assert indexes() == []


def test_a_download_that_was_cut_short_leaves_no_index(file, opened, indexes):
    file.write_bytes(gzip.compress(RULES.encode() * 500)[:-40])
    with pytest.raises(EopError, match=r"line \d+: the gzip file is damaged or cut short"):
        opened("ppdb", path=file)
    assert indexes() == []


def test_tokenised_phrases_are_read_as_texts_write_them(tmp_path, opened, says):
    file = tmp_path / "ppdb"
    file.write_text(line("X", "is n't the guard 's", "is not his", 5, "Equivalence"))
    assert says(opened("ppdb", path=file), "isn't the guard's", "is not his") == {"synonym": 1}
