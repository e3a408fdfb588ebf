import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eop_py import EopError, Recognizer, Word, load
from eop_py.toolkit.indexes import own_indexes_folder

TABLE = """left,relation,right,pos,strength
Wi-Fi,synonym,internet,,
sleeper,Hypernym,train,noun,"0,8"
queue,entails,wait,VERB,
carriage,part of,train,,
"""


@pytest.fixture
def relate(tmp_path):
    def relations(left, right, table=TABLE):
        (tmp_path / "rules.csv").write_text(table)
        config = {"eda": "adarte", "knowledge": {"type": "rules", "path": tmp_path / "rules.csv"}}
        words = (Word(*left.split("/")), Word(*right.split("/")))
        found = Recognizer.from_config(config).context.knowledge.relate([words])[0]
        return [(relation.kind, relation.strength) for relation in found]

    return relations


def test_rules_and_their_converses(relate):
    assert relate("wi-fi", "internet") == relate("internet", "wi-fi") == [("synonym", 1)]
    assert relate("sleeper", "train") == [("hypernym", 0.8)]
    assert relate("train", "sleeper") == [("hyponym", 0.8)]
    assert relate("carriage", "train") == [("part_of", 1)]
    assert relate("wait", "queue") == []


def test_a_part_of_speech_narrows_a_rule(relate):
    assert relate("queue/VERB", "wait/VERB") == [("entailment", 1)]
    assert relate("queue/NOUN", "wait/VERB") == []


def test_a_part_of_speech_column_may_be_spelt_out(relate):
    table = TABLE.replace(",pos,", ",Part of speech,")
    assert relate("queue/NOUN", "wait/VERB", table) == []


def test_a_misspelt_column_is_refused_and_another_is_ignored(relate):
    with pytest.raises(EopError, match="'Strenght' looks like a misspelling of 'strength'"):
        relate("sleeper", "train", TABLE.replace("strength", "Strenght"))
    assert relate("sleeper", "train", TABLE.replace("strength", "post")) == [("hypernym", 1)]


def test_a_table_needs_no_header(relate):
    assert relate("late", "punctual", "late\tantonym\tpunctual\n") == [("antonym", 1)]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,synonim,b,,", "Did you mean 'synonym'"),
        ("a,synonym,,,", "needs a left word"),
        ("a,synonym,b,nuon,", "Did you mean 'noun'"),
        ("a,synonym,b,,7", "from 0 to 1"),
    ],
)
def test_a_bad_rule_is_named(relate, row, message):
    with pytest.raises(EopError, match=f"line 6: .*{message}"):
        relate("a", "b", TABLE + row)


def test_words_are_normalised_as_texts_are_and_a_strength_may_have_an_exponent(relate):
    table = TABLE + "cafe\u0301\u200b,hypernym,shop,,5E-01\n"
    assert relate("caf\u00e9", "shop", table) == [("hypernym", 0.5)]


def opened(file, **options):
    config = {"eda": "adarte", "knowledge": {"type": "rules", "path": file, **options}}
    (rules,) = Recognizer.from_config(config).context.knowledge.resources
    rules.prepare()
    return rules


def kinds(rules, left, right):
    return [relation.kind for relation in rules.relate([(Word(left), Word(right))])[0]]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "rules.csv").write_text(TABLE + "season ticket holder,hypernym,passenger,,\n")
    return tmp_path / "rules.csv"


def test_either_side_of_a_rule_is_a_phrase_in_each_of_its_spellings(file):
    rules = opened(file)
    candidates = ["wi fi", "wifi", "season ticket holder", "season ticket", "season", "train"]
    assert set(rules.phrases(candidates)) == {"wi fi", "wifi", "season ticket holder", "train"}
    assert rules.longest_phrases(["season", "wi", "train", "ticket"]) == [3, 2, 1, 0]
    assert kinds(rules, "internet", "wifi") == kinds(rules, "wi fi", "internet") == ["synonym"]
    plain = opened(file, phrases=False)
    assert not plain.phrases(candidates)
    assert plain.longest_phrases(["season"]) == [0]
    assert (kinds(plain, "wi-fi", "internet"), kinds(plain, "wifi", "internet")) == (
        ["synonym"],
        [],
    )


def test_rows_whose_relation_is_blank_are_left_out_and_counted(relate, caplog):
    table = TABLE + "seat,,berth,,\n"
    assert relate("seat", "berth", table) == []
    assert relate("sleeper", "train", table) == [("hypernym", 0.8)]
    assert "1 of 5 rows" in caplog.text
    assert relate("seat", "berth", "left,relation,right\nseat,,berth\n") == []


def test_an_edit_is_noticed_even_with_the_same_size_and_time(file):
    before, earlier = file.stat(), opened(file)
    file.write_text(file.read_text().replace("synonym", "antonym"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert kinds(opened(file), "wi-fi", "internet") == ["antonym"]
    assert kinds(earlier, "wi-fi", "internet") == ["synonym"]


def test_runs_at_once_share_one_index_which_is_not_built_again(file, indexes):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: kinds(opened(file), "queue", "wait"), range(4)))
    assert found == [["entailment"]] * 4
    (index,) = indexes()
    written = (index / "rights.npy").stat()
    opened(file)
    assert os.path.samestat(written, (index / "rights.npy").stat())
    assert index.parent.stat().st_mode & 0o077 == 0


def test_a_bad_file_leaves_no_index(file, indexes):
    file.write_text(TABLE + "a,synonim,b,,\n")
    for _ in range(2):
        with pytest.raises(EopError, match="line 6"):
            opened(file)
    assert indexes() == []


@pytest.mark.parametrize("damage", [lambda _: b"", lambda whole: whole[:-8] + b"\xff" * 8])
def test_a_damaged_index_is_built_again(file, indexes, damage):
    opened(file)
    for array in indexes()[0].glob("*s.npy"):
        array.write_bytes(damage(array.read_bytes()))
    assert kinds(opened(file), "wi-fi", "internet") == ["synonym"]


def test_the_indexes_of_earlier_edits_do_not_pile_up(file, indexes):
    for number in range(12):
        file.write_text(f"{TABLE}coach {number},synonym,bus,,\n")
        opened(file)
    assert len(indexes()) == 8


def test_rules_work_where_the_cache_cannot_be_written(file, monkeypatch):
    monkeypatch.setenv("EOP_CACHE", str(file / "cache"))
    assert kinds(opened(file), "wi-fi", "internet") == ["synonym"]


WORDS = st.sampled_from(["a", "ab", "b", "é", "z", "北京", "𐐨", "ﬀ", "a b"])
CONVERSES = {"synonym": "synonym", "hypernym": "hyponym", "entailment": None}


@given(st.lists(st.tuples(WORDS, st.sampled_from(list(CONVERSES)), WORDS), min_size=1))
def test_the_index_answers_as_a_scan_of_the_table_would(tmp_path_factory, rows):
    file = tmp_path_factory.mktemp("rules") / "rules.csv"
    file.write_text("left,relation,right\n" + "\n".join(map(",".join, rows)), encoding="utf-8")
    rules = opened(file)
    links = [link for a, kind, b in rows for link in ((a, kind, b), (b, CONVERSES[kind], a))]
    words = {"", "aa", "zz", *(left for left, _, _ in links)}
    for left in words:
        for right in words:
            scanned = [kind for a, kind, b in links if kind and (a, b) == (left, right)]
            assert kinds(rules, left, right) == list(dict.fromkeys(scanned))


def test_a_saved_model_keeps_its_rules_without_the_file_or_the_index(file, sample_train, tmp_path):
    config = {"eda": "edit_distance", "knowledge": {"type": "rules", "path": file}}
    Recognizer.from_config(config).fit(sample_train[:30]).save(tmp_path / "model")
    file.unlink()
    shutil.rmtree(own_indexes_folder())
    (rules,) = load(tmp_path / "model").context.knowledge.resources
    assert kinds(rules, "wifi", "internet") == ["synonym"]


def test_a_header_with_other_names_is_told_the_right_ones(tmp_path, opened):
    (tmp_path / "rules.csv").write_text("source,relation,target\nsleeper,hypernym,train\n")
    with pytest.raises(EopError, match="line 1: a header must name the columns 'left'"):
        opened("rules", path=tmp_path / "rules.csv")
