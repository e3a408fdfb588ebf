"""The examples of Zanoli and Colombo (2016), through the real parser and WordNet."""

import pytest

import eop_py
from eop_py import Pair
from support import real_data


def transformations(text, hypothesis, knowledge=("wordnet",), **options):
    config = {"knowledge": list(knowledge), "eda": {"type": "adarte", **options}}
    recognizer = eop_py.Recognizer.from_config(config)
    return recognizer.eda.features_of(recognizer.analyse([Pair(text, hypothesis)]))[0]


def changes(*pair, **options):
    return {name for name in transformations(*pair, **options) if not name.startswith("match")}


@pytest.mark.parametrize(
    ("text", "hypothesis", "expected"),
    [
        ("A young boy is jumping into water", "A young kid is jumping into water", set()),
        ("A wild deer is jumping a fence", "A deer is jumping a fence", {"delete(amod)"}),
        ("A surfer is riding a big wave", "The surfer is riding a big wave", {"replace(det, det)"}),
        ("The boy is playing the piano", "The boy is not playing the piano", {"insert(neg)"}),
        (
            "The girl is spraying the plants with water",
            "The boy is spraying the plants with water",
            {"replace(nsubj, nsubj, npe)"},
        ),
    ],
)
def test_the_single_edits_of_tables_3_and_4(text, hypothesis, expected):
    assert changes(text, hypothesis) == expected


def test_active_to_passive_as_in_table_3():
    found = changes("A man is driving a car", "The car is being driven by a man")
    assert {"replace(nsubj, nsubjpass)", "insert(auxpass)"} <= found


def test_without_knowledge_a_synonym_is_a_replacement():
    pair = ("A young boy is jumping into water", "A young kid is jumping into water")
    assert changes(*pair, knowledge=()) == {"replace(nsubj, nsubj)"}


def test_a_hypernym_preserves_entailment_in_one_direction():
    assert changes("A poodle is barking", "A dog is barking") == set()
    assert changes("A dog is barking", "A poodle is barking") == {"replace(nsubj, nsubj)"}


def test_punctuation_is_dropped_unless_kept():
    assert changes("A dog barks!", "A dog barks") == set()
    assert changes("A dog barks!", "A dog barks", keep_punctuation=True) == {"delete(punct)"}


def test_a_particle_merges_into_its_verb():
    assert changes("He picked the box up", "He picked up the box") == set()
    assert changes("They carried on", "They continued") == set()


def test_no_is_a_negation():
    assert changes("A dog is barking", "No dog is barking") == {"replace(det, neg)"}


def test_several_sentences_hang_under_one_root():
    found = changes("The dog barked. The cat slept.", "The dog barked.")
    assert found == {"delete(top)", "delete(root)", "delete(nsubj)", "delete(det)"}


@pytest.mark.parametrize(
    ("node_match", "expected"),
    [
        ("lemma_dep", {"replace(nsubj, nsubj)", "replace(dobj, attr)"}),
        ("lemma", {"replace(nsubj, nsubj)"}),
        ("dep", {"replace(dobj, attr)"}),
    ],
)
def test_node_matching(node_match, expected):
    pair = ("She met a doctor", "He became a doctor")
    found = changes(*pair, knowledge=(), node_match=node_match)
    assert found - {"replace(root, root)"} == expected


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("dep", "delete(amod)"),
        ("path", "delete(amod<nsubj<root)"),
        ("path_lemma", "delete(amod<nsubj<root:wild/JJ)"),
    ],
)
def test_feature_forms(form, expected):
    assert changes("A wild deer is jumping", "A deer is jumping", form=form) == {expected}


def test_choosing_and_counting_transformations():
    pair = ("A big wild deer is jumping", "A deer is jumping")
    assert transformations(*pair, transformations="delete") == {"delete(amod)": 1}
    assert transformations(*pair, transformations="delete", binary=False) == {"delete(amod)": 2}


@real_data
def test_sick_accuracy_and_the_worth_of_knowledge(eop):
    with_knowledge = eop("run", "--config", "adarte_sick.yaml", "--json").json
    without = eop("run", "--config", "adarte_sick.yaml", "--set", "knowledge=[]", "--json").json
    assert with_knowledge["pairs"] == 4927
    assert with_knowledge["accuracy"] >= 0.814
    assert 0.76 < without["accuracy"] < with_knowledge["accuracy"] - 0.02
