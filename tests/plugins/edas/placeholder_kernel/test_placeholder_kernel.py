import json
import random
from itertools import permutations

import numpy as np
import pytest

import eop_py
from eop_plugins.edas.placeholder_kernel.kernel.forest import Forest
from eop_plugins.edas.placeholder_kernel.options import Space
from eop_py import AnalysedPair, Analysis, EopError, Label, Pair, Span, Token
from support import real_data

YES, NO = Label.ENTAILMENT, Label.NON_ENTAILMENT
KNOWN = ["Yahoo", "Google", "Microsoft", "Intel", "Sony", "Nokia"]
NEW = ["Boeing", "Toyota", "Siemens", "Honda"]
WORDNET = {"type": "wordnet", "relations": ["synonym", "antonym", "part_of", "entailment"]}


def recognizer(knowledge=(), language="en", jobs=1, **options):
    eda = {"type": "placeholder_kernel", **options}
    config = {"language": language, "knowledge": list(knowledge), "eda": eda}
    return eop_py.Recognizer.from_config(config, jobs=jobs)


def takeovers(names, text="{} bought {}.", hypothesis="{} owns {}."):
    return [
        Pair(text.format(x, y), hypothesis.format(*order), label)
        for x, y in permutations(names, 2)
        for order, label in [((x, y), YES), ((y, x), NO)]
    ]


def table(decisions):
    return [list(decision.probabilities.values()) for decision in decisions]


@pytest.fixture(scope="module")
def analysed():
    """Parses with one parser for the whole module."""
    parser = recognizer()
    return lambda pairs: parser.analyse([p if isinstance(p, Pair) else Pair(*p) for p in pairs])


@pytest.fixture(scope="module")
def trained(analysed):
    def train(pairs, knowledge=(), **options):
        return recognizer(knowledge, **options).fit(pairs, analysed=analysed(pairs))

    return train


@pytest.fixture(scope="module")
def everything(sample_train, trained):
    return trained(sample_train, [WORDNET], spaces=["lex", "trig", {"synt": 0.5}, "tap"])


@pytest.fixture(scope="module")
def explained(analysed, trained):
    def explain(text, hypothesis, **options):
        pair, model = (text, hypothesis), trained(takeovers(KNOWN[:3]), [WORDNET], **options)
        return model.predict([pair], explain=True, analysed=analysed([pair]))[0].explanation

    return explain


def of_kind(explanation, kind):
    return [evidence for evidence in explanation.evidence if evidence.kind == kind]


def drawn(diagram, node=0):
    children = [drawn(diagram, c) for c, parent in enumerate(diagram.parents) if parent == node]
    return f"({diagram.labels[node]} {' '.join(children)})" if children else diagram.labels[node]


# Learning


@pytest.mark.parametrize(("space", "accuracy"), [("plac_all", 1), ("tap", 1), ("synt", 0.5)])
def test_only_placeholders_learn_a_rule_with_variables(space, accuracy, analysed, trained):
    model, unseen = trained(takeovers(KNOWN), spaces=space), takeovers(NEW)
    decisions = model.predict(unseen, analysed=analysed(unseen))
    assert eop_py.score(zip(unseen, decisions, strict=True)).accuracy == accuracy


def test_it_learns_the_rule_in_german():
    forms = "{} kaufte {}.", "{} besitzt {}."
    model = recognizer(language="de", spaces="plac_all").fit(takeovers(KNOWN, *forms))
    assert model.evaluate(takeovers(NEW, *forms)).accuracy > 0.9


def test_it_learns_three_labels(everything, sample_test):
    assert everything.labels == eop_py.THREE_WAY
    assert everything.evaluate(sample_test).accuracy > 0.7


def test_results_do_not_depend_on_batches_or_jobs(everything, sample_train, sample_test, trained):
    other = trained(sample_train, [WORDNET], jobs=3, spaces=everything.eda.options.spaces)
    singly = [everything.decide(pair.text, pair.hypothesis) for pair in sample_test[:10]]
    assert table(singly) == table(other.predict(sample_test))[:10]


def test_folds_share_kernel_values_and_get_the_same_results(sample_train, analysed, monkeypatch):
    def fold(pairs, **options):
        model = recognizer(**options).fit(sample_train[::2], analysed=pairs[::2])
        return table(model.predict(sample_train[1::2], analysed=pairs[1::2]))

    other_settings = {"spaces": ["lex", {"plac_all": 2}], "c": 1}
    alone, shared = fold(analysed(sample_train), **other_settings), analysed(sample_train)
    recognizer().eda.precompute(shared)
    assert fold(shared, decay=0.9) != fold(shared)
    monkeypatch.delattr(Forest, "gram")
    monkeypatch.delattr(Forest, "values")
    assert fold(shared, **other_settings) == alone


def test_idf_comes_from_the_training_data_alone(analysed, tmp_path):
    train = takeovers(KNOWN[:3])
    model, pairs = recognizer(), analysed(train + takeovers(NEW))
    model.eda.precompute(pairs)
    model.fit(train, analysed=pairs[: len(train)]).save(tmp_path / "model")
    frequencies = json.loads((tmp_path / "model/eda/lex.json").read_text())["frequencies"]
    assert frequencies["yahoo"] == 8
    assert "boeing" not in frequencies


@real_data
def test_rte3_is_learnt_and_never_reaches_the_bound(eop):
    arguments = ["--data", "rte3:dev", "--folds", 2, "--set", "eda.spaces=plac_all", "--json"]
    outcome = eop("cv", "--config", "kernel_rte3.yaml", *arguments)
    assert outcome.json["accuracy"] > 0.6
    assert "max_steps" not in outcome.err


# Anchors and trees


def test_anchors_are_typed_and_name_their_source(explained):
    explanation = explained(
        "The tall boys snore in Kazakhstan and hurt a finger in 12 cars.",
        "The short boy sleeps in Kazachstan and hurt a hand in 13 automobiles.",
        chunks=False,
    )
    anchors = {e.description.partition(": ")[2]: e.source for e in of_kind(explanation, "anchor")}
    assert anchors == {
        "tall ↔ short": "WordNet antonym",
        "boys = boy": "same lemma",
        "snore ← sleeps": "WordNet entailment",
        "Kazakhstan ≈ Kazachstan": "edit distance",
        "hurt = hurt": "same word",
        "finger ⊂ hand": "WordNet part of",
        "cars ≈ automobiles": "WordNet synonym",
    }


@pytest.mark.parametrize(
    ("text", "hypothesis", "start"),
    [
        ("A dog slept all day long, but later another dog barked.", "A dog barked.", 44),
        ("The old grey shaggy dog ran, and a dog grew.", "The old dog is here.", 20),
        ("A dog saw old and grey men feed a dog.", "Men have a dog.", 34),
    ],
)
def test_an_ambiguous_word_goes_to_the_same_chunk_or_nearby(explained, text, hypothesis, start):
    anchors = of_kind(explained(text, hypothesis), "anchor")
    assert [e.text for e in anchors if "dog" in e.description] == [((start, start + 3),)]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"spaces": "synt"}, "(S (NP (DT the) (JJ short) (NN boy)) (VP (VBD ran)))"),
        ({"spaces": "plac_basic"}, "(S (NP (DT the) (JJ:X short) (NN:X boy)) (VP (VBD:Y ran)))"),
        ({"spaces": "plac_all", "words": "none"}, "(S:Y (NP:X DT JJ:X NN:X) (VP:Y VBD:Y))"),
        ({"words": "none", "chunks": False}, "(S:Z (NP:Y DT JJ:X NN:Y) (VP:Z VBD:Z))"),
        (
            {"spaces": "ta", "words": "unanchored"},
            "(S:Y (NP:X (DT the) JJ:↔X NN:=X) (VP:Y VBD:=Y))",
        ),
        ({"spaces": "tap", "words": "none"}, "(S:↔Y (NP:↔X DT JJ:↔X NN:=X) (VP:=Y VBD:=Y))"),
    ],
)
def test_each_space_marks_the_trees_as_the_paper_does(explained, options, expected):
    assert (
        drawn(explained("The tall boy ran", "The short boy ran", **options).diagrams[1]) == expected
    )


def test_pruning_keeps_the_anchors_and_the_words_beside_them(explained):
    def words(**options):
        text = explained("The boy did not sing in the garden", "A boy sang", **options).diagrams[0]
        return " ".join(w for node, w in enumerate(text.labels) if node not in text.parents)

    assert words() == "the boy did not sing"
    assert words(prune=False) == words(spaces="synt") == "the boy did not sing in the garden"


@pytest.mark.parametrize(
    ("text", "hypothesis", "fired"),
    [
        ("The dog chased a cat today.", "A cat was chased by the dog.", ["svo"]),
        ("The dog chased a cat today.", "A cat chased the dog.", []),
        ("Mary, the mayor, spoke at noon.", "Mary is the mayor.", ["apposition"]),
        ("Mary met the mayor.", "Mary is the mayor.", []),
        ("I saw the dog that chased a cat.", "The dog chased a cat.", ["anaphora"]),
        ("I saw the cat which the dog chased.", "The dog chased a cat.", ["anaphora"]),
        ("I saw the cat which the dog chased.", "The cat chased a dog.", []),
    ],
)
def test_triggers(explained, text, hypothesis, fired):
    features = of_kind(explained(text, hypothesis, spaces="trig"), "feature")
    assert [evidence.description.split()[1] for evidence in features] == fired


# Explanations


def test_the_rule_that_was_learnt_is_the_rule_that_is_shown(trained):
    model = trained(takeovers(KNOWN), spaces="plac_all")
    decision = model.decide("Boeing bought Toyota.", "Boeing owns Toyota.", explain=True)
    rule = of_kind(decision.explanation, "rule")[0]
    assert rule.description == "S[NNP:X bought NNP:Y .] → S[NNP:X owns NNP:Y .]"
    assert rule.weight > 0
    example = max(of_kind(decision.explanation, "training pair"), key=lambda e: e.weight)
    assert example.description.endswith("(entailment)")


def test_removing_the_top_evidence_moves_the_probability_more(everything, sample_test):
    """The word is really taken from the text, which is then parsed and decided afresh."""

    def movement(decision, anchor):
        text, ((start, end),) = decision.explanation.text, anchor.text
        after = everything.decide(
            f"{text[:start]}zorp{text[end:]}", decision.explanation.hypothesis
        )
        return abs(decision.probabilities[decision.label] - after.probabilities[decision.label])

    chance, top, other = random.Random(0), [], []
    for decision in everything.predict(sample_test, explain=True):
        anchors = of_kind(decision.explanation, "anchor")
        if len(anchors) > 1:
            top.append(movement(decision, anchors[0]))
            other.append(movement(decision, chance.choice(anchors)))
    assert len(top) > 30
    assert np.mean(top) > 1.15 * np.mean(other)


def test_a_training_pair_weighs_what_the_model_loses_without_it(trained, sample_train, tmp_path):
    model, pair = trained(sample_train, spaces="plac_all"), ("A man is singing", "A man is running")
    decision = model.decide(*pair, explain=True)
    top = of_kind(decision.explanation, "training pair")[0]
    model.eda.save_with_labels(tmp_path / "eda")
    examples = json.loads((tmp_path / "eda/examples.json").read_text())
    index = [f"{t} → {h} ({label})" for t, h, label in examples].index(top.description)
    edit(
        tmp_path / "eda/machine.npz", "coefficients", lambda old: old * (np.c_[: len(old)] != index)
    )
    model.eda.load_with_labels(tmp_path / "eda")
    after = model.decide(*pair).probabilities[decision.label]
    assert decision.probabilities[decision.label] - after == pytest.approx(top.weight)


# Saved models and limits


def edit(file, name, change):
    arrays = dict(np.load(file))
    np.savez(file, **arrays | {name: change(arrays[name])})


def test_a_saved_model_holds_only_its_support_vectors(
    everything, sample_train, sample_test, tmp_path
):
    everything.save(tmp_path / "model")
    count = len(np.load(tmp_path / "model/eda/machine.npz")["coefficients"])
    assert len(np.load(tmp_path / "model/eda/tap.npz")["sizes"]) == count < len(sample_train)
    reopened = eop_py.load(tmp_path / "model")
    assert reopened.predict(sample_test[:9], explain=True) == everything.predict(
        sample_test[:9], explain=True
    )


def test_tampered_trees_are_refused_or_harmless(trained, analysed, tmp_path):
    model, pairs = trained(takeovers(KNOWN[:3])), analysed(takeovers(NEW[:2]))
    model.eda.save_with_labels(tmp_path / "eda")
    file, chance = tmp_path / "eda/plac_all.npz", np.random.default_rng(0)
    original, outcomes = file.read_bytes(), set()

    def damage(array):
        values = [-(2**63), -2, -1, 0, 1, 7, 999, 10**6, 2**62, *chance.choice(array, 9)]
        array[chance.integers(len(array), size=2)] = chance.choice(np.array(values), 2)
        return array

    for name in ["sizes", "keys", "sides", "arities", "widths", "parts"] * 25:
        file.write_bytes(original)
        edit(file, name, damage)
        try:
            model.eda.load_with_labels(tmp_path / "eda")
        except ValueError:
            outcomes.add("refused")
        else:
            assert np.isfinite(model.eda.predict(pairs)).all()
            outcomes.add("harmless")
    assert outcomes == {"refused", "harmless"}


@pytest.mark.parametrize("odd", ["...", "😀 😀", "the", "<b>&amp;</b>"])
def test_texts_without_content_are_decided_and_explained(everything, odd):
    for pair in everything.analyse([Pair(odd, "A dog runs"), Pair("A dog runs", odd)]):
        assert everything.eda.predict([pair]).sum() == pytest.approx(1)
        assert len(everything.eda.explain(pair).diagrams) == 2


def made_up(count, spans):
    tokens = [Token("so", 0, 2, "so", "INTJ", "UH", index - 1, "dep") for index in range(count)]
    analysis = Analysis(tuple(tokens), constituents=tuple(spans))
    return AnalysedPair("So " * count, "So so", analysis, analysis)


def test_a_tree_a_thousand_deep_is_decided_and_explained(everything):
    pair = made_up(1000, [Span(start, 1000, "S", start) for start in range(1000)])
    assert everything.eda.predict([pair]).sum() == pytest.approx(1)
    assert len(everything.eda.explain(pair).diagrams[1].labels) == 3000


def test_oversized_pairs_are_refused(trained):
    eda = trained(takeovers(KNOWN[:2]), spaces="synt", decay=1).eda
    with pytest.raises(EopError, match=r"begins 'So So.*18,000,000 comparisons.*10,000,000"):
        eda.predict([made_up(3000, [])])
    with pytest.raises(EopError, match=r"too many fragments to count at decay 1"):
        eda.predict([made_up(1030, [Span(0, 1030, "S", 0)])])


def test_training_data_that_cannot_fit_is_refused_before_parsing(monkeypatch):
    model = recognizer()
    monkeypatch.setattr(model.pipeline, "analyse", None)
    with pytest.raises(EopError, match=r"500,000 pairs needs 3,500\.0 GB.*Train on at most"):
        model.fit(takeovers(KNOWN[:2]) * 125_000)


@pytest.mark.parametrize(
    ("spaces", "message"),
    [
        (["plac_al"], "Did you mean 'plac_all'"),
        (["lex", {"lex": 2}], "listed twice"),
        ([{"lex": 0}], "greater than 0"),
        ([], "at least 1"),
    ],
)
def test_bad_spaces_are_refused(spaces, message):
    with pytest.raises(EopError, match=message):
        recognizer(spaces=spaces)


def test_spaces_take_weights():
    spaces = recognizer(spaces=["lex", {"tap": 0.5}]).eda.options.spaces
    assert spaces == {Space.LEX: 1, Space.TAP: 0.5}
