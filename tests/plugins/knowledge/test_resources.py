import pytest

import eop_py
from eop_py import EopError, Word
from eop_py.testing import check_knowledge
from support import real_data


def lexicon(*knowledge, **config):
    recognizer = eop_py.Recognizer.from_config({"knowledge": knowledge, "eda": "adarte", **config})
    recognizer.prepare()
    return recognizer.context.knowledge


def kinds(resource, left, right):
    words = (Word(*left.split("/")), Word(*right.split("/")))
    return [relation.kind for relation in lexicon(resource).relate([words])[0]]


@pytest.mark.parametrize(
    ("relation", "left", "right", "symmetric"),
    [
        ("synonym", "sofa/NOUN", "couch/NOUN", True),
        ("hypernym", "poodle/NOUN", "animal/NOUN", False),
        ("hyponym", "animal/NOUN", "poodle/NOUN", False),
        ("cohyponym", "violin/NOUN", "cello/NOUN", True),
        ("entailment", "snore/VERB", "sleep/VERB", False),
        ("antonym", "hot/ADJ", "cold/ADJ", True),
        ("derivation", "acquire/VERB", "acquisition/NOUN", True),
        ("part_of", "finger/NOUN", "hand/NOUN", False),
        ("member_of", "tree/NOUN", "forest/NOUN", False),
        ("similar", "huge/ADJ", "large/ADJ", True),
        ("related", "cat/NOUN", "dog/NOUN", True),
    ],
)
def test_each_wordnet_relation_is_selectable_and_directed(relation, left, right, symmetric):
    only = {"type": "wordnet", "relations": relation}
    assert kinds(only, left, right) == [relation]
    assert kinds(only, right, left) == [relation] * symmetric
    assert kinds({"type": "wordnet", "relations": []}, left, right) == []


def test_an_antonym_belongs_to_the_word_and_not_to_its_synonyms():
    assert kinds("wordnet", "buy/VERB", "sell/VERB") == ["antonym"]
    assert "antonym" not in kinds("wordnet", "purchase/VERB", "sell/VERB")


def test_depth_and_sense_limits():
    (found,) = lexicon("wordnet").relate([(Word("poodle", "NOUN"), Word("animal", "NOUN"))])[0]
    assert (found.depth, str(found)) == (3, "WordNet hypernym")
    assert kinds({"type": "wordnet", "max_depth": 2}, "poodle/NOUN", "animal/NOUN") == []
    assert kinds("wordnet", "dog/NOUN", "sausage/NOUN") == ["hypernym"]
    assert kinds({"type": "wordnet", "max_senses": 1}, "dog/NOUN", "sausage/NOUN") == []


def test_the_part_of_speech_keeps_a_tail_from_being_a_dog():
    assert "synonym" not in kinds("wordnet", "tail/NOUN", "dog/NOUN")
    assert "synonym" in kinds({"type": "wordnet", "lookup": "lemma"}, "tail/NOUN", "dog/NOUN")


@real_data
def test_published_catvar_and_verbocean():
    assert kinds("catvar", "hunger/NOUN", "hungry/ADJ") == ["derivation"]
    assert kinds("catvar", "hunger/NOUN", "thirsty/ADJ") == []
    assert kinds("verbocean", "scrap/VERB", "abandon/VERB") == ["similar"]
    assert kinds("verbocean", "scrap/NOUN", "abandon/VERB") == []
    stronger = {"type": "verbocean", "relations": "stronger_than"}
    assert kinds(stronger, "renounce/VERB", "abandon/VERB") == ["stronger_than"]
    assert kinds(stronger, "abandon/VERB", "renounce/VERB") == []


OWN_FILES = {
    "catvar": "\ufeffHunger_N%3#starve_V\r\n\r\n",
    "verbocean": "\ufeff# mine\r\nHunger [similar] starve :: 12.5\r\n",
    "rules": "\ufeffLeft;Relation;Right\r\nHunger;Synonym;starve\r\n",
}


@pytest.mark.parametrize("name", OWN_FILES)
def test_a_file_of_ones_own(name, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_bytes(OWN_FILES[name].encode())
    check_knowledge({"type": name, "path": file}, related=[(Word("hunger"), Word("starve"))])
    file.write_bytes(OWN_FILES[name].encode() + b"nonsense;here;too\n")
    with pytest.raises(EopError, match=r"mine\.txt, (line|row) 3"):
        lexicon({"type": name, "path": file})


def test_wordnet_conforms():
    check_knowledge("wordnet", related=[(Word("sofa", "NOUN"), Word("couch", "NOUN"))])


def test_resources_answer_in_config_order(tmp_path):
    (tmp_path / "verbs.txt").write_text("buy [similar] sell :: 9")
    own = {"type": "verbocean", "path": tmp_path / "verbs.txt"}
    pair = [(Word("buy", "VERB"), Word("sell", "VERB"))]
    assert [r.source for r in lexicon(own, "wordnet").relate(pair)[0]] == ["VerbOcean", "WordNet"]
    assert [r.source for r in lexicon("wordnet", own).relate(pair)[0]] == ["WordNet", "VerbOcean"]


def test_english_knowledge_under_another_language_is_an_error():
    with pytest.raises(EopError, match=r"'catvar' works only in en.*'de'"):
        lexicon("catvar", language="de")
    with pytest.raises(EopError, match=r"'wordnet' works only in .* en, .*'ko'"):
        lexicon("wordnet", language="ko")


@pytest.mark.parametrize("name", OWN_FILES)
def test_a_resource_lists_the_words_that_it_relates(name, tmp_path):
    (file := tmp_path / "mine.txt").write_bytes(OWN_FILES[name].encode())
    (resource,) = lexicon({"type": name, "path": file}).resources
    assert set(resource.related_words(Word("hunger"))) - {"hunger"} == {"starve"}
