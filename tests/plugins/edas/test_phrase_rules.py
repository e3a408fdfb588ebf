"""A rule for a phrase works in each EDA that asks the knowledge about words."""

import hashlib
import json

import pytest

import eop_py
from eop_py import Label, Word
from eop_py.testing import check_knowledge

RULES = """left,relation,right
wi-fi,synonym,internet
credit card,synonym,plastic
credit card,hypernym,payment method
debit card,hypernym,bank card
pass away,synonym,die
turn off,synonym,extinguish
turn on,antonym,turn off
running shoes,synonym,sneakers
"""
RICHER = {"type": "adarte", "costs": "graded", "features": {"relations": 1, "coverage": 1}}
EDAS = ["adarte", RICHER, "placeholder_kernel", "edit_distance", "overlap", "natural_logic"]
CASES = [
    ("The hotel has {}.", "wi-fi", "internet"),
    ("The hotel has {}.", "internet", "Wi-Fi"),
    ("The man lost a {}.", "credit card", "payment method"),
    ("The man lost a {}.", "debit card", "bank card"),
    ("The man lost some {}.", "plastic", "credit cards"),
    ("The boy bought {}.", "running shoes", "sneakers"),
    ("The old king {}.", "passed away", "died"),
    ("The old king {}.", "died", "passed away"),
]
APART = ("She turned the lamp off.", "She extinguished the lamp.")


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    file = tmp_path_factory.mktemp("phrases") / "rules.csv"
    file.write_text(RULES)
    return {"type": "rules", "path": str(file)}


@pytest.fixture(scope="module")
def build(sample_train):
    # AdArte weighs only the edits that it saw in training.
    compounds = eop_py.Pair(
        "A man has a bread knife.", "A man has a fish knife.", label=Label.NEUTRAL
    )
    training = [*sample_train[:60], compounds]

    def trained(eda, *knowledge):
        recognizer = eop_py.Recognizer.from_config({"eda": eda, "knowledge": knowledge}, jobs=1)
        return recognizer if eda == "natural_logic" else recognizer.fit(training)

    return trained


@pytest.fixture(scope="module", params=EDAS, ids=lambda eda: "richer" if eda is RICHER else eda)
def with_and_without(request, build, rules):
    """No rule fires in training, so the two differ only in what they see in a pair."""
    return build(request.param, rules), build(request.param)


def cited(decision, source):
    explanation = decision.explanation
    return [
        (
            [explanation.text[start:end] for start, end in evidence.text],
            [explanation.hypothesis[start:end] for start, end in evidence.hypothesis],
        )
        for evidence in explanation.evidence
        if (evidence.source or "").startswith(source)
    ]


@pytest.mark.parametrize(
    ("pair", "t_words", "h_words"),
    [
        *(((frame.format(t), frame.format(h)), [t], [h]) for frame, t, h in CASES),
        (APART, ["turned", "off"], ["extinguished"]),
    ],
    ids=[*(f"{t} to {h}" for _, t, h in CASES), "particle apart"],
)
def test_a_rule_changes_the_decision_and_is_cited(with_and_without, pair, t_words, h_words):
    ruled, plain = (recognizer.decide(*pair, explain=True) for recognizer in with_and_without)
    assert ruled.probabilities != pytest.approx(plain.probabilities)
    ((t, h),) = cited(ruled, "rules")
    # AdArte's trees merge a particle into its verb, and point at the verb.
    assert t in (t_words, [t_words[0].split()[0]])
    assert h in (h_words, [h_words[0].split()[0]])
    (description,) = (e.description for e in ruled.explanation.evidence if "rules" in str(e.source))
    assert " ".join(t_words) in description
    assert " ".join(h_words) in description


@pytest.mark.parametrize("eda", ["adarte", "placeholder_kernel", "overlap"])
def test_phrases_with_one_verb_can_be_opposites(build, rules, eda):
    pair = "She turned the lamp on.", "She turned off the lamp."
    assert len(cited(build(eda, rules).decide(*pair, explain=True), "rules antonym")) == 1


@pytest.mark.parametrize("eda", ["adarte", "edit_distance"])
def test_the_other_words_of_a_phrase_need_no_edit(build, rules, eda):
    recognizer = build(eda, rules)
    decision = recognizer.decide(
        "He lost some plastic.", "He lost some credit cards.", explain=True
    )
    assert {e.description.split()[0] for e in decision.explanation.evidence} == {"match"}


def test_a_phrase_that_both_sides_have_is_not_linked_to_its_own_head(build):
    recognizer = build(RICHER, "wordnet")
    decision = recognizer.decide("A tennis ball rolls.", "A tennis ball rolls.", explain=True)
    assert cited(decision, "WordNet") == []


def test_natural_logic_projects_a_phrase_like_a_word(build, rules):
    narrow, broad = "credit card", "payment method"
    logic = build("natural_logic", rules)
    frame = "Nobody lost a {}."
    assert logic.decide(frame.format(broad), frame.format(narrow)).label is Label.ENTAILMENT
    assert logic.decide(frame.format(narrow), frame.format(broad)).label is not Label.ENTAILMENT
    moved = logic.decide("The credit card hit the window.", "The window hit the plastic.")
    assert moved.abstained


def test_wordnet_knows_its_phrases_unless_told_not_to(build):
    pair = "The old king kicked the bucket.", "The old king died."
    decision = build("edit_distance", "wordnet").decide(*pair, explain=True)
    assert cited(decision, "WordNet") == [(["kicked the bucket"], ["died"])]
    without = build("edit_distance", {"type": "wordnet", "phrases": False})
    assert cited(without.decide(*pair, explain=True), "WordNet") == []
    related = [(Word("mother in law", "NOUN"), Word("relative", "NOUN"))]
    check_knowledge("wordnet", related=related, phrases=["mother-in-law", "pass away"])


def test_experiments_see_phrases(eop, rules, tmp_path):
    rows = [
        f"The {who} lost a credit card.\tThe {who} lost a {what}.\t{label}\n"
        for who in ("man", "woman", "boy", "girl", "cook", "nurse")
        for what, label in (("payment method", "entailment"), ("garden hose", "non_entailment"))
    ]
    (tmp_path / "pairs.tsv").write_text("text\thypothesis\tlabel\n" + "".join(rows))
    (tmp_path / "config.yaml").write_text(
        json.dumps({"eda": "edit_distance", "knowledge": [rules]})
    )
    outcome = eop("cv", "--config", "config.yaml", "--data", "pairs.tsv", "--folds", 2, "--json")
    assert outcome.json["accuracy"] == 1


def test_a_model_saved_before_phrases_still_ignores_them(build, rules, tmp_path):
    pair = "The old king kicked the bucket on wi-fi.", "The old king died on internet."
    member = {"type": "edit_distance", "knowledge": ["wordnet"]}
    build({"type": "vote", "members": [member, "overlap"]}, rules).save(tmp_path)

    def sources():
        parts = eop_py.load(tmp_path).decide(*pair, explain=True).explanation.parts
        return {evidence.source for part in parts for evidence in part.evidence}

    assert sources() >= {"WordNet synonym", "rules synonym"}
    config, manifest = tmp_path / "config.yaml", tmp_path / "manifest.json"
    lines = config.read_text().splitlines(keepends=True)
    config.write_text("".join(line for line in lines if line.strip() != "phrases: true"))
    listed = json.loads(manifest.read_text())
    listed["files"]["config.yaml"] = hashlib.sha256(config.read_bytes()).hexdigest()
    manifest.write_text(json.dumps(listed))
    assert sources().isdisjoint({"WordNet synonym", "rules synonym"})
