import pytest

from eop_py import EopError, Recognizer, Word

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
