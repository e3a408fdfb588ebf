import pytest

import eop_py
from eop_py import EopError, Pair, Recognizer
from eop_py.testing import check_eda

CONFIG = "adarte_plus_sick.yaml"


@pytest.fixture(scope="module")
def features():
    recognizer = Recognizer.from_config(CONFIG)
    return lambda *texts: recognizer.eda.features_of(recognizer.analyse([Pair(*texts)]))[0]


def named(found, *prefixes):
    return {name for name in found if name.startswith(prefixes)}


def test_a_passive_changes_no_word_and_no_part(features):
    found = features("A man is driving a car", "A car is being driven by a man")
    assert named(found, "unshared", "recast", "reattached") == set()


def test_swapped_arguments_are_recast(features):
    found = features("The dog is chasing the cat", "The cat is chasing the dog")
    assert "recast(agent, patient)" in found


def test_a_modifier_that_moves_is_reattached(features):
    found = features("A black dog chases a small cat", "A small dog chases a black cat")
    assert "reattached(ADJ)" in found


@pytest.mark.parametrize(
    ("text", "hypothesis", "kind", "covered"),
    [
        ("A poodle is barking", "A dog is barking", "hypernym", True),
        ("A dog is barking", "A poodle is barking", "hyponym", False),
        ("The dog is not barking", "The poodle is not barking", "hypernym", True),
        ("The poodle is not barking", "The dog is not barking", "hyponym", False),
        ("A man plays a violin", "A man plays a cello", "cohyponym", False),
        ("He drinks hot tea", "He drinks cold tea", "antonym", False),
        ("A dog is barking", "A dog is barking loudly", "none", False),
    ],
)
def test_a_claimed_word_is_covered_by_its_relation(features, text, hypothesis, kind, covered):
    found = features(text, hypothesis)
    assert f"relation(claimed, {kind})" in found
    assert ("uncovered(claimed)" not in found) == covered


def test_a_substitution_names_its_lemmas_in_either_direction(features):
    pair = ("A man is slicing an onion", "A man is slicing a tomato")
    for texts in (pair, pair[::-1]):
        assert named(features(*texts), "substitution") == {"substitution(onion, tomato)"}


def test_negation_is_found_on_each_side(features):
    assert "negated(t)" in features("Nobody is singing", "A woman is singing")
    assert "negation(same)" in features("No woman is singing", "A woman is not singing")


def test_polarity_tells_restrictor_from_scope(features):
    text = "All companies pay dividends"
    narrower_subject = features(text, "All insurance companies pay dividends")
    narrower_object = features(text, "All companies pay cash dividends")
    assert named(narrower_subject, "polarity") == {"polarity(gained, none, downward)"}
    assert named(narrower_object, "polarity") == {"polarity(gained, none, upward)"}


def test_graded_costs_pair_the_related_words(sample_train):
    pair = ("A small old dog barks", "A little dog barks")
    graded = Recognizer.from_config(CONFIG).fit(sample_train)
    evidence = graded.decide(*pair, explain=True).explanation.evidence
    assert {"match small (amod) → little (amod)", "delete old (amod)"} <= {
        item.description for item in evidence
    }


def test_more_families_leave_the_papers_transformations_as_they_are(sample_test):
    def described(**families):
        eda = {"type": "adarte", "features": families}
        recognizer = Recognizer.from_config({"knowledge": "wordnet", "eda": eda})
        return recognizer.eda.features_of(recognizer.analyse(sample_test))

    both = zip(described(transformations=1), described(transformations=2, negation=1), strict=True)
    for plain, richer in both:
        kept = {name: value for name, value in richer.items() if not name.startswith("negat")}
        assert kept == dict.fromkeys(plain, 2)


def test_an_unknown_family_is_refused():
    with pytest.raises(EopError, match="coverage"):
        eop_py.load_config(CONFIG, ["eda.features={coverge: 1}"])


def test_it_conforms():
    check_eda(eop_py.load_config(CONFIG).model_dump(mode="json")["eda"])
