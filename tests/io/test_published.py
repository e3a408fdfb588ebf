"""The layouts of the published data sets, with made-up sentences."""

import json

import pytest

import eop_py
import support

T, H = '"Stay back, the keeper told Zoë.', "The keeper spoke."
PARSES = "sentence1_binary_parse sentence2_binary_parse sentence1_parse sentence2_parse"
VOTES = "label1 label2 label3 label4 label5"

# Columns; those of the id, the text, the hypothesis and the label; a label, and its meaning.
LAYOUTS = {
    "sick-semeval": (
        "pair_ID sentence_A sentence_B relatedness_score entailment_judgment",
        "pair_ID sentence_A sentence_B entailment_judgment",
        "NEUTRAL neutral",
    ),
    "sick-full": (
        "pair_ID sentence_A sentence_B entailment_label relatedness_score entailment_AB "
        "entailment_BA sentence_A_original sentence_B_original sentence_A_dataset "
        "sentence_B_dataset SemEval_set",
        "pair_ID sentence_A sentence_B entailment_label",
        "CONTRADICTION contradiction",
    ),
    "snli": (
        f"gold_label {PARSES} sentence1 sentence2 captionID pairID {VOTES}",
        "pairID sentence1 sentence2 gold_label",
        "neutral neutral",
    ),
    "glue-mnli-and-med": (
        f"index promptID pairID genre {PARSES} sentence1 sentence2 {VOTES} gold_label",
        "pairID sentence1 sentence2 gold_label",
        "entailment entailment",
    ),
    "glue-rte": (
        "index sentence1 sentence2 label",
        "index sentence1 sentence2 label",
        "not_entailment non_entailment",
    ),
    "glue-qnli": (
        "index question sentence label",
        "index sentence question label",
        "entailment entailment",
    ),
    "superglue": (
        "premise hypothesis label idx",
        "idx premise hypothesis label",
        "not_entailment non_entailment",
    ),
    "xnli": (
        f"language gold_label {PARSES} sentence1 sentence2 promptID pairID genre {VOTES} "
        "sentence1_tokenized sentence2_tokenized match",
        "pairID sentence1 sentence2 gold_label",
        "contradiction contradiction",
    ),
    "xnli-translated": (
        "id premise hypo label",
        "id premise hypo label",
        "contradictory contradiction",
    ),
    "anli": (
        "uid context hypothesis label model_label emturk genre reason tag",
        "uid context hypothesis label",
        "c contradiction",
    ),
    "hans": (
        f"gold_label {PARSES} sentence1 sentence2 pairID heuristic subcase template",
        "pairID sentence1 sentence2 gold_label",
        "non-entailment non_entailment",
    ),
    "scitail-predictor": (
        "id answer sentence2_structure sentence1 sentence2 gold_label question",
        "id sentence1 sentence2 gold_label",
        "entails entailment",
    ),
}


@pytest.mark.parametrize("as_json", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_published_columns(saved, layout, as_json):
    names, roles, (spelt, meaning) = (part.split() for part in LAYOUTS[layout])
    extra = {name: f"its {name}" for name in names if name not in roles}
    values = extra | dict(zip(roles, ["007", T, H, spelt], strict=True))
    row = {name: values[name] for name in names}
    content = json.dumps(row) if as_json else "\t".join(row) + "\n" + "\t".join(row.values())
    assert eop_py.read_pairs(saved(content)) == [eop_py.Pair(T, H, meaning, "007", extra)]


@pytest.mark.parametrize("tail", ["", "\tkeeper<>spoke"])
def test_scitail_has_no_header(read, tail):
    content = f"{T}\t{H}\tentails{tail}\nMoss grows.\tNA\tneutral{tail}\n"
    assert read(content) == [("1", T, H, "entailment"), ("2", "Moss grows.", "NA", "neutral")]


def rte(attribute, labels, prologue=""):
    pairs = "".join(
        f'<pair id="{number}" {attribute}="{label}" task="QA">\n<t>\n {T}\n</t><h>{H}</h></pair>'
        for number, label in enumerate(labels)
    )
    return f'{prologue}<entailment-corpus lang="IT">{pairs}</entailment-corpus>'


@pytest.mark.parametrize(
    ("attribute", "spelt", "meant"),
    [
        ("value", "TRUE,FALSE", "entailment non_entailment"),
        ("entailment", "NO,YES", "non_entailment entailment"),
        ("entailment", "NO,YES,UNKNOWN", "contradiction entailment neutral"),
        ("entailment", "UNKNOWN,NO", "neutral contradiction"),
        ("entailment", "CONTRADICTION,UNKNOWN", "contradiction neutral"),
        ("entailment", "NO ENTAILMENT,NONENTAILMENT", "non_entailment non_entailment"),
    ],
)
def test_rte_labels(saved, attribute, spelt, meant):
    absent_dtd = '<!DOCTYPE entailment-corpus SYSTEM "rte.dtd">'
    assert eop_py.read_pairs(saved(rte(attribute, spelt.split(","), absent_dtd))) == [
        eop_py.Pair(T, H, label, str(number), {"task": "QA"})
        for number, label in enumerate(meant.split())
    ]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16"])
def test_xml_is_in_the_encoding_that_it_declares(read, encoding):
    content = rte("value", ["TRUE"], f'<?xml version="1.0" encoding="{encoding}"?>')
    assert read(content.encode(encoding)) == [("0", T, H, "entailment")]


def test_xml_keeps_entities_and_the_text_inside_markup(read):
    content = (
        '<!DOCTYPE c [<!ENTITY k "keeper">]><c><pair><t>A <b>&k;</b> ran</t><h>B</h></pair></c>'
    )
    assert read(content) == [("1", "A keeper ran", "B", None)]


@support.real_data
@pytest.mark.parametrize(
    ("name", "size"),
    [("sick:train", 4500), ("sick", 9927), ("rte1", 1367), ("rte2", 1600), ("rte3_it:dev", 800)],
)
def test_named_data_sets(name, size):
    assert sum(pair.label is not None for pair in eop_py.stream_pairs(name)) == size


def test_labels_regroup_a_named_data_set():
    pairs = eop_py.read_pairs("sample:test", labels={"neutral": "non_entailment"})
    assert {pair.label for pair in pairs} == {"entailment", "contradiction", "non_entailment"}


@pytest.mark.parametrize(
    ("source", "message"),
    [("sik:train", "mean 'sick'"), ("sample:tset", "mean 'test'"), ("a.csv", "does not exist")],
)
def test_unknown_sources(source, message):
    with pytest.raises(eop_py.EopError, match=message):
        eop_py.read_pairs(source)


@pytest.mark.parametrize("in_header", [1, 5])
def test_glues_snli_has_as_many_votes_as_there_were_annotators(saved, in_header):
    names = ["index", "sentence1", "sentence2", *VOTES.split()[:in_header], "gold_label"]
    rows = [[str(count), f'"{T}', H, *["neutral"] * count, "entailment"] for count in range(1, 6)]
    content = "".join("\t".join(row) + "\n" for row in [names, *rows])
    pairs = eop_py.read_pairs(saved(content))
    assert [(p.text, p.hypothesis, p.label) for p in pairs] == [(f'"{T}', H, "entailment")] * 5
    assert [len(pair.extra) for pair in pairs] == [1, 2, 3, 4, 5]
    with pytest.raises(eop_py.EopError, match=r"row 6 .*cells"):
        eop_py.read_pairs(saved(f"{content}6\t{T}\ta stray\ttab\tneutral\tneutral\n"))
