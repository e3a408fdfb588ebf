import csv
from pathlib import Path

import pytest

RULES = """left,relation,right
sleeper,hypernym,train
Wi-Fi,synonym,internet
turnstile,hypernym,gate
"""
PAIRS = [
    ("The sleeper was late.", "The train was late."),
    ("We missed the sleeper.", "We missed the train."),
    ("The wi-fi was slow.", "The internet was slow."),
    ("The sofa was clean.", "The couch was clean."),
    ('=1+1 said "the steward" was rude.', '=1+1 said "the café" was rude.'),
    ("The trolley was empty.", "The buffet was empty."),
    ("I liked the trolley by the gate and the turnstile.", "I liked the buffet by the gate."),
]


@pytest.fixture
def knowledge(eop):
    Path("rules.csv").write_text(RULES)
    Path("c.yaml").write_text("eda: adarte\nknowledge: [wordnet, {type: rules, path: rules.csv}]")
    with Path("pairs.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "hypothesis"), *PAIRS])
    return lambda *arguments: eop("knowledge", *arguments, "--config", "c.yaml")


def triples(relations):
    return [(each["left"], each["relation"], each["right"]) for each in relations]


def test_two_words_are_looked_up_both_ways_in_each_resource(knowledge):
    wordnet, rules = knowledge("Train", "sleeper", "--json").json["resources"]
    assert (wordnet["resource"], rules["resource"]) == ("wordnet", "rules")
    assert triples(rules["relations"]) == [
        ("train", "hyponym", "sleeper"),
        ("sleeper", "hypernym", "train"),
    ]
    assert [each["preserving"] for each in rules["relations"]] == [False, True]
    shown = knowledge("sofa", "couch").out
    assert "synonym" in shown
    assert "rules has no relation" in shown


def test_one_word_lists_the_closest_of_each_relation(knowledge):
    wordnet, _ = knowledge("hot", "--pos", "adj", "--top", 2, "--json").json["resources"]
    assert ("hot", "antonym", "cold") in triples(wordnet["relations"])
    assert [each["relation"] for each in wordnet["relations"]].count("synonym") == 2
    assert wordnet["omitted"] > 0
    assert triples(knowledge("internet", "--json").json["resources"][1]["relations"]) == [
        ("internet", "synonym", "wi-fi")
    ]


def test_coverage_and_the_rules_that_fired_or_never_did(knowledge):
    found = knowledge("--data", "pairs.csv", "--json").json
    wordnet, rules = found["resources"]
    assert (found["pairs"], found["missing_words"], found["coverage"]) == (7, 7, 4 / 7)
    assert (rules["coverage"], rules["pairs"]) == (3 / 7, 3)
    assert [(use["left"], use["pairs"], use["line"]) for use in rules["fired"]] == [
        ("sleeper", 2, 2),
        ("wi-fi", 1, 3),
    ]
    assert triples(rules["never_fired"]) == [("turnstile", "hypernym", "gate")]
    assert ("sofa", "synonym", "couch") in triples(wordnet["fired"])
    assert wordnet["never_fired"] is None
    gaps = [(each["left"], each["right"], each["pairs"]) for each in found["unrelated"]]
    assert gaps == [("trolley", "buffet", 2), ("steward", "café", 1), ("turnstile", "buffet", 1)]
    shown = knowledge("--data", "pairs.csv").out
    assert all(part in shown for part in ("57.1%", "1 never fired", "turnstile", "trolley"))


@pytest.mark.parametrize(("name", "separator"), [("gaps.csv", ","), ("gaps.tsv", "\t")])
def test_the_table_of_unrelated_pairs_is_filled_in_and_used_as_rules(knowledge, name, separator):
    assert knowledge("--data", "pairs.csv", "--output", name).status == 0
    table = Path(name).read_text(encoding="utf-8-sig")
    _, second, _ = csv.DictReader(table.splitlines(), delimiter=separator)
    assert (second["right"], second["text"]) == ("café", f"'{PAIRS[4][0]}")
    as_rules = ["--data", "pairs.csv", "--set", f"knowledge.rules.path={name}", "--json"]
    assert knowledge(*as_rules).json["resources"][1]["fired"] == []

    filled = table.replace(f"trolley{separator}", f"trolley{separator}synonym", 1)
    Path(name).write_text(filled, encoding="utf-8")
    after = knowledge(*as_rules).json
    assert triples(after["resources"][1]["fired"]) == [("trolley", "synonym", "buffet")]
    assert "trolley" not in [each["left"] for each in after["unrelated"]]
    assert "would be lost" in knowledge("--data", "pairs.csv", "--output", name).err
    assert Path(name).read_text(encoding="utf-8") == filled


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either words"),
        (["credit", "card", "payment"], "in quotes"),
        (["dog", "--pos", "nuon"], "Did you mean 'noun'"),
        (["dog", "--set", "knowledge=[]"], "no knowledge"),
        (["--data", "pairs.csv", "--output", "gaps.xlsx"], ".csv or .tsv"),
        (["--data", "pairs.csv", "--output", "rules.csv", "--force"], "also the input"),
    ],
)
def test_wrong_use_is_refused(knowledge, arguments, message):
    refused = knowledge(*arguments)
    assert (refused.status, message in refused.err) == (2, True)


def test_clearing_the_cache_deletes_the_indexes_of_ones_own_files(eop, tmp_path, monkeypatch):
    monkeypatch.setenv("EOP_CACHE", str(tmp_path / "cache"))
    Path("rules.csv").write_text(RULES)
    Path("c.yaml").write_text("eda: adarte\nknowledge: {type: rules, path: rules.csv}")
    eop("knowledge", "gate", "--config", "c.yaml")
    assert list(tmp_path.glob("cache/**/*.npy"))
    eop("resources", "clear")
    assert not list(tmp_path.glob("cache/**/*.npy"))


@pytest.mark.parametrize(
    ("rule", "text", "hypothesis", "fires"),
    [
        ("sleeping car,hypernym,car", "We took a sleeping car.", "We took a car.", True),
        ("guard\u2019s van,hypernym,wagon", "It is the guard's van.", "It is the wagon.", True),
        ("guard's van,hypernym,wagon", "It is the guard\u2019s van.", "It is the wagon.", True),
        ("--force,hypernym,flag", "They used force.", "They used a flag.", False),
        ("A-,hypernym,rating", "It has a roof.", "It has the rating.", False),
        ("-5,hypernym,frost", "We had -5 today.", "We had frost today.", True),
    ],
)
def test_whether_a_rule_fires(knowledge, rule, text, hypothesis, fires):
    Path("rules.csv").write_text(f"left,relation,right\n{rule}\n", encoding="utf-8")
    Path("pairs.csv").write_text(f"text,hypothesis\n{text},{hypothesis}\n", encoding="utf-8")
    _, rules = knowledge("--data", "pairs.csv", "--json").json["resources"]
    assert (len(rules["fired"]), rules["never_fired_count"]) == (fires, not fires)


def test_a_word_is_looked_up_in_the_spellings_that_it_has_in_a_text(knowledge):
    Path("rules.csv").write_text("left,relation,right\nwifi,synonym,guard's van\n")
    _, rules = knowledge("Wi-Fi", "guard\u2019s van", "--json").json["resources"]
    assert ("wifi", "synonym", "guard's van") in triples(rules["relations"])
