import pickle
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import EopError, ZeroShotClassifier
from support import real_data
from toys import WORD_CLASSIFIER, Denial

CLASSES = ["refund", "delivery", "password"]
WORDS = ["no", "refund", "delivery", "password", "late", "parcel", "card", "my", "the"]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
MANY = [f"{first} {last}" for first in WORDS[4:7] for last in WORDS[1:4]]
SHARED = ZeroShotClassifier.from_config(WORD_CLASSIFIER, jobs=1)


def test_one_text_and_many(classifier):
    result = classifier.classify("I want a refund", CLASSES)
    assert result.to_dict() == {"id": "1", "label": "refund", "scores": result.scores}
    assert list(result.scores) == CLASSES
    assert sum(result.scores.values()) == pytest.approx(1)
    frame = pd.DataFrame({"id": [7, 8], "Message": ["late delivery", None]})
    assert [(r.id, r.label) for r in classifier.classify(frame, CLASSES)] == [
        ("7", "delivery"),
        ("8", None),
    ]
    assert classifier.classify([], CLASSES) == []


def test_the_judge_decides_between_classes_that_are_as_similar(classifier):
    assert classifier.classify("no refund, just delivery", CLASSES).label == "delivery"
    assert classifier.classify("no delivery, so refund", CLASSES).label == "refund"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        *((name, "lost parcel") for name in ("lost_parcel", "LostParcel", "lostParcel")),
        *((name, "lost parcel") for name in ("LOST_PARCEL", "lost-parcel", " Lost  Parcel")),
        ("Billing & refunds", "billing and refunds"),
        ("ATMSupport", "ATM support"),
        *((name, name) for name in ("HR", "R&D", "iPhone", "e-mail", "PDFs", "C++", "a {0}")),
    ],
)
def test_a_name_is_read_as_words_and_returned_as_given(classifier, name, words):
    Denial.read.clear()
    result = classifier.classify(words, [name], multi=True, template="{x} is about {}!")
    assert Denial.read == [(words, f"{{x}} is about {words}!")]
    assert result.labels == (name,)


@pytest.mark.parametrize(
    "classes",
    [
        {"A1": "money back", "B2": "where is the parcel"},
        {"A1": ["money back now", "repay me"], "B2": ["lost parcel"]},
        {"A1": {"description": "money back"}, "B2": {"examples": "lost parcel"}},
        [{"name": "A1", "examples": ["money back"]}, {"name": "B2", "description": "parcel"}],
        [{"A1": "money back"}, {"B2": "parcel"}],
    ],
)
def test_descriptions_and_examples_give_meaning_to_codes(classifier, classes):
    results = classifier.classify(["my parcel", "my money back"], classes)
    assert [result.label for result in results] == ["B2", "A1"]


def test_a_text_that_fits_no_class(classifier):
    assert classifier.classify("lovely weather", CLASSES).label is None
    assert classifier.classify("lovely weather", CLASSES, threshold=0).label == "refund"
    for multi in (False, True):
        results = classifier.classify(["", " ?! "], CLASSES, multi=multi, threshold=0)
        assert [result.labels for result in results] == [(), ()]


def test_multi_gives_every_class_that_fits(classifier):
    result = classifier.classify("password and refund but no delivery", CLASSES, multi=True)
    assert result.to_dict()["labels"] == ["refund", "password"]
    assert min(result.scores["refund"], result.scores["password"]) > 0.9
    assert result.scores["delivery"] < 0.5


@given(TEXTS)
def test_with_multi_a_score_does_not_depend_on_the_other_classes(text):
    alone = {name: SHARED.classify(text, [name], multi=True).scores[name] for name in MANY}
    assert SHARED.classify(text, MANY, multi=True).scores == pytest.approx(alone)


@given(st.lists(TEXTS, max_size=6), st.booleans())
def test_an_answer_does_not_depend_on_the_other_texts(texts, multi):
    for text, result in zip(texts, SHARED.classify(texts, MANY, multi=multi), strict=True):
        alone = SHARED.classify(text, MANY, multi=multi)
        assert result.scores == pytest.approx(alone.scores, abs=1e-5)


def test_only_classes_that_can_win_are_read(classifier):
    Denial.read.clear()
    assert classifier.classify("my late refund", MANY).label == "late refund"
    assert Denial.read == [("my late refund", "Re late refund.")]
    Denial.read.clear()
    classifier.classify("nothing alike", MANY)
    assert len(Denial.read) == classifier.options.shortlist


@pytest.mark.parametrize("multi", [False, True])
def test_the_end_of_a_long_text_counts(classifier, multi):
    Denial.read.clear()
    text = "It was a fine day. " * 5000 + "I forgot my password."
    assert classifier.classify(text, CLASSES, multi=multi).labels == ("password",)
    assert max(len(passage) for passage, _ in Denial.read) <= 500


@pytest.mark.parametrize(
    ("texts", "classes", "options", "message"),
    [
        ("a", [], {}, "no classes"),
        ("a", ["x"], {}, "only one class.*--multi"),
        ("a", ["x", "y", "x"], {}, "'x' is repeated"),
        ("a", ["lost_card", "Lost card"], {}, "repeated, the second time as 'Lost card'"),
        ("a", CLASSES, {"template": "About."}, "has no {}"),
        ("a", CLASSES, {"threshold": 50}, "from 0 to 1"),
        ("a", "x,y", {}, "list of names"),
        ("a", ["x", " "], {}, "no letter or digit"),
        ("a", ["x", None], {}, "must be a string"),
        ("a", {"x": {"example": "b"}, "y": None}, {}, "Did you mean 'examples'"),
        ("a", {"x": [1], "y": None}, {}, "example of 'x' must be a string"),
        ("a", range(10_001), {}, "limits are 10,000"),
        (["a", ["b"]], CLASSES, {}, "text 2: the text must be a string"),
        ("a" * 200_001, CLASSES, {}, "limit is 200,000"),
        (["refund", "REFUSE"], CLASSES, {}, "2: it is too large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input(classifier, texts, classes, options, message):
    with pytest.raises(EopError, match=message):
        classifier.classify(texts, classes, **options)


def test_metrics(classifier):
    texts = ["refund", "refund", "delivery", "sunshine", "password"]
    gold = ["Refund", "delivery", "delivery", "other", None]
    metrics = classifier.evaluate(texts, gold, CLASSES)
    assert (metrics.texts, metrics.accuracy, metrics.coverage) == (4, 0.75, 0.75)
    assert (metrics.macro_f1, metrics.micro_f1) == pytest.approx((2 / 3, 2 / 3))
    assert vars(metrics.per_label["delivery"]) == pytest.approx(
        {"precision": 1, "recall": 0.5, "f1": 2 / 3, "support": 2}
    )


@pytest.mark.parametrize(
    "gold",
    [["refund", "delivery"], "refund; delivery", "delivery,refund", "['refund', 'delivery']"],
)
def test_several_gold_classes(classifier, gold):
    metrics = classifier.evaluate(["refund delivery", "sun"], [gold, []], CLASSES, multi=True)
    assert (metrics.texts, metrics.accuracy) == (2, 1)


def test_copies_threads_and_workers_agree(classifier, tmp_path):
    texts = [f"{WORDS[n % 9]} {'filler ' * 60}{n}" for n in range(200)]
    expected = [result.labels for result in classifier.classify(texts, CLASSES)]
    classifier.recognizer.save(tmp_path / "model")
    copies = [
        classifier,
        classifier,
        pickle.loads(pickle.dumps(classifier)),
        ZeroShotClassifier.load(tmp_path / "model", trust_code=True, jobs=2),
    ]
    with ThreadPoolExecutor(4) as pool:
        for results in pool.map(lambda each: each.classify(texts, CLASSES), copies):
            assert [result.labels for result in results] == expected


def test_a_trained_model_with_a_parser_can_be_the_judge(sample_model):
    classifier = ZeroShotClassifier(eop_py.load(sample_model))
    assert classifier.classify("The dogs are barking.", ["cars", "dogs"]).label == "dogs"


@real_data
def test_the_shipped_config():
    pytest.importorskip("torch")
    classifier = ZeroShotClassifier.from_config()
    texts = ["You took the money twice.", "The parcel never came.", "Otters hold hands asleep."]
    results = classifier.classify(texts, ["Billing & refunds", "late_delivery", "LoginTrouble"])
    assert [result.label for result in results] == ["Billing & refunds", "late_delivery", None]
    alone = classifier.classify(texts[1], list(results[1].scores))
    assert alone.scores == pytest.approx(results[1].scores, abs=0.01)


def test_a_data_frame_of_classes_is_read_by_its_rows(classifier):
    classes = pd.DataFrame(
        {"class": ["A1", "B2"], "description": ["money back", None], "examples": [None, ["parcel"]]}
    )
    results = classifier.classify(["my parcel", "my money back"], classes)
    assert [result.label for result in results] == ["B2", "A1"]


def test_a_data_frame_with_no_column_of_texts_lists_its_columns(classifier):
    with pytest.raises(EopError, match="Choose from: Body, From"):
        classifier.classify(pd.DataFrame({"From": ["Al"], "Body": ["refund"]}), ["a", "b"])
