import random
import tomllib
from importlib import resources

import pytest

import eop_py
from eop_py import AnalysedPair, Analysis, EopError, Pair, Token
from eop_py.core.roles import SCHEMES
from plugins.edas.natural_logic.toy_referee import COINS, Coins
from support import real_data

PRECISION = resources.files("eop_plugins.edas.natural_logic") / "precision.toml"


@pytest.fixture(scope="module")
def refereed():
    return eop_py.Recognizer.from_config("natural_logic.yaml", [f"eda.referee={COINS}"])


def test_the_explanation_is_the_proof(logic):
    text, hypothesis = "All animals drink clean water.", "All dogs drink water."
    explanation = logic.decide(text, hypothesis, explain=True).explanation
    swap, drop = explanation.evidence
    assert explanation.summary.startswith("Entailment")
    assert [text[slice(*swap.text[0])], hypothesis[slice(*swap.hypothesis[0])]] == [
        "animals",
        "dogs",
    ]
    assert swap.source == "WordNet hypernym"
    assert "narrower, in a downward position (under “All”)" in swap.description
    assert (text[slice(*drop.text[0])], drop.hypothesis) == ("clean", ())
    assert "broader, in an upward position" in drop.description


def test_a_contradiction_points_at_its_negation(logic):
    explanation = logic.decide("Tom has a red car.", "Tom has no car.", explain=True).explanation
    assert explanation.summary == "Contradiction: H denies what T entails."
    assert explanation.evidence[-1].hypothesis == ((8, 10),)


def test_a_proof_is_as_probable_as_its_weakest_kind_of_edit(logic):
    counts = tomllib.loads(PRECISION.read_text(encoding="utf-8"))

    def measured(kind):
        right, all_measured = counts[kind]
        return (right + 1) / (all_measured + 2)

    drop = logic.decide("He owns a friendly poodle.", "He owns a poodle.")
    both = logic.decide("He owns a friendly poodle.", "He owns a dog.")
    assert drop.label == both.label == "entailment"
    assert drop.confidence == pytest.approx(measured("a modifier, under no operator"))
    assert both.confidence == pytest.approx(measured("a related noun, under no operator"))
    assert both.confidence < drop.confidence


def test_the_default_config_leaves_weak_proofs_to_its_checkpoint(logic):
    threshold = eop_py.load_config("nli.yaml").eda.options.thresholds[1]
    weak = logic.decide("The coat is wet.", "The coat is dry.")
    strong = logic.decide("No dogs bark.", "No small dogs bark.")
    assert not weak.abstained
    assert weak.confidence < threshold <= strong.confidence


def test_a_referee_that_is_unsure_gives_a_weak_proof(refereed):
    threshold = eop_py.load_config("nli.yaml").eda.options.thresholds[1]
    sure = refereed.decide("No child used any coins.", "No child used any quarters.")
    unsure = refereed.decide("No child used any coins.", "No child used any tuppences.")
    assert sure.label == unsure.label == "entailment"
    assert unsure.confidence < threshold <= sure.confidence


def test_a_referee_sees_the_phrases_without_their_operator(logic, refereed):
    broad, narrow = "No child used any coins.", "No child used any quarters."
    assert logic.decide(broad, narrow).abstained
    Coins.asked.clear()
    decision = refereed.decide(broad, narrow, explain=True)
    assert (decision.label, decision.explanation.evidence[0].source) == (
        "entailment",
        COINS,
    )
    assert Coins.asked == [
        ("They used some coins.", "They used some quarters."),
        ("They used some quarters.", "They used some coins."),
    ]
    reverse = refereed.decide(narrow, broad)
    assert (reverse.label, reverse.abstained) == ("neutral", False)
    assert refereed.decide(broad, "No child used any pens.").abstained


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("Entry is free with quarters.", "Entry is free with coins."),
        ("No child used coins.", "No child used fake quarters."),
        ("No child used coins.", "No child used old coins."),
        ("No child used the coins.", "No child used the quarters, sadly."),
        ("He did not drop the coins.", "He did not drop the quarters."),
        ("Did no child use coins?", "Did no child use quarters?"),
    ],
)
def test_a_referee_is_not_asked_what_it_cannot_settle(refereed, text, hypothesis):
    Coins.asked.clear()
    refereed.decide(text, hypothesis)
    assert Coins.asked == []


def test_a_referee_that_needs_training_is_refused():
    with pytest.raises(EopError, match="referee 'adarte' needs training"):
        eop_py.Recognizer.from_config("natural_logic.yaml", ["eda.referee=adarte"])


def test_a_saved_model_keeps_its_referee(refereed, tmp_path):
    refereed.save(tmp_path / "model")
    loaded = eop_py.load(tmp_path / "model", trust_code=True)
    pair = "No child used any coins.", "No child used any quarters."
    assert loaded.decide(*pair) == refereed.decide(*pair)


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("...", "!"),
        ("😀", "😀 😀"),
        ("not", "no"),
        ("There is", "There"),
        ("It is not true that", "It is"),
        ("No dog barked. " * 100, "No big dog barked."),
    ],
)
def test_odd_texts_are_abstained_on(logic, text, hypothesis):
    decision = logic.decide(text, hypothesis, explain=True)
    assert decision.abstained
    assert "abstains" in decision.explanation.summary


WORDS = """no not never all every few most if without a the some any and or but , is there it that
    to too little refuse only than at three 5 dog animal big happy sad barks in of - who always"""
TAGS = (
    "NOUN/NN NOUN/NNS VERB/VBZ VERB/VB AUX/MD ADJ/JJ ADJ/JJS ADV/RB ADP/IN NUM/CD PUNCT/, PART/TO"
)


def any_parse(words, scheme, rng):
    """A forest with no regard for grammar."""
    order = rng.sample(range(len(words)), len(words))
    heads = {index: rng.choice(order[:rank] or [-1]) for rank, index in enumerate(order)}
    labels = [label for label in SCHEMES[scheme] if "/" not in label]
    tokens, start = [], 0
    for index, word in enumerate(words):
        place, tags = (start, start + len(word)), rng.choice(TAGS.split()).split("/")
        tokens.append(Token(word, *place, word, *tags, heads[index], rng.choice(labels)))
        start += len(word) + 1
    return Analysis(tuple(tokens), scheme=scheme)


@pytest.mark.parametrize("scheme", ["clearnlp", "ud"])
def test_any_parse_gets_one_answer_whatever_the_batch(refereed, scheme):
    rng, vocabulary = random.Random(0), WORDS.split()
    cases = []
    for _ in range(2000):
        t = rng.choices(vocabulary, k=rng.randint(2, 7))
        h = t.copy()
        for _ in range(rng.randint(1, 2)):
            at = rng.randint(0, len(h))
            h[at : at + rng.randint(0, 1)] = rng.choices(vocabulary, k=rng.randint(1, 2))
        sides = [(" ".join(words), any_parse(words, scheme, rng)) for words in (t, h)]
        (text, t), (hypothesis, h) = rng.sample(sides, 2)
        cases.append((text, hypothesis, t, h))

    def decide(some):
        pairs = [Pair(text, hypothesis, id="1") for text, hypothesis, _, _ in some]
        analysed = [AnalysedPair(*case) for case in some]
        return refereed.predict(pairs, analysed=analysed, explain=True)

    together = decide(cases)
    assert together == [decide([case])[0] for case in cases]
    assert not all(decision.abstained for decision in together)


@real_data
def test_precision_on_sick(logic):
    metrics = logic.evaluate(eop_py.read_pairs("sick:trial"))
    assert metrics.coverage > 0.1
    assert metrics.answered_accuracy >= 0.95


def test_the_users_own_rule_holds_for_a_verb_and_an_abstract_noun(tmp_path):
    rules = tmp_path / "rules.csv"
    rules.write_text("left,relation,right\nrefund,hypernym,payment\nreimburse,synonym,repay\n")
    config = {"eda": "natural_logic", "knowledge": [{"type": "rules", "path": str(rules)}]}
    decisions = eop_py.Recognizer.from_config(config).predict(
        [
            ("She received a refund.", "She received a payment."),
            ("The shop reimbursed her.", "The shop repaid her."),
        ]
    )
    assert [(d.abstained, d.label) for d in decisions] == [(False, "entailment")] * 2


@pytest.mark.parametrize(
    "frame",
    [
        "Guests may {} a booking on weekdays.",
        "It costs more to {} than to stay.",
        "He said that you cannot {} the booking.",
    ],
)
def test_the_users_own_synonym_holds_in_any_place(tmp_path, frame):
    rules = tmp_path / "rules.csv"
    rules.write_text("left,relation,right\ncancel,synonym,annul\n")
    config = {"eda": "natural_logic", "knowledge": [{"type": "rules", "path": str(rules)}]}
    recognizer = eop_py.Recognizer.from_config(config)
    decision = recognizer.decide(frame.format("cancel"), frame.format("annul"))
    assert decision.label == "entailment" and decision.confidence > 0.9
