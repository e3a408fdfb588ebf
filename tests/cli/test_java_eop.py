from pathlib import Path

import pytest
from lxml import etree

TRAIN = ("-train", "-trainFile", "sample:train")
TEST = ("-test", "-testFile", "sample:test")
PAIR = ("-text", "A dog runs in a park", "-hypothesis", "A dog runs")


def _rows(file):
    return [line.split("\t") for line in Path(file).read_text().splitlines()]


def test_train_test_and_score(eop, java_edit_distance, sample_test):
    file = java_edit_distance()
    ignored = ("-trainDir", "/elsewhere/a", "-testDir", "/elsewhere/b", "-nolap")
    assert eop("-config", file, *TRAIN, *TEST, "-output", "out", "-score", *ignored).status == 0
    rows = _rows("out/config.xml_results.txt")
    assert [row[0] for row in rows] == [pair.id for pair in sample_test]
    assert {row[1] for row in rows} == {"ENTAILMENT", "CONTRADICTION", "UNKNOWN"}
    assert {row[2] for row in rows} == {"Entailment", "NonEntailment"}
    data = ("--train", "sample:train", "--test", "sample:test")
    accuracy = eop("run", "--config", file, *data, "--json").json["accuracy"]
    report = etree.parse("out/config.xml_results.txt_report.xml")
    assert report.findtext("Accuracy") == f"{100 * accuracy:.3f}"


def test_later_calls_find_the_model(eop, java_edit_distance):
    file = java_edit_distance()
    eop("-config", file, *TRAIN, *TEST, "-output", "first", "-score")
    together = _rows("first/config.xml_results.txt")
    for folder in ("first", "second"):
        assert eop("-config", file, *TEST, "-output", folder).status == 0
        assert _rows(f"{folder}/config.xml_results.txt") == together
    assert not Path("first/config.xml_results.txt_report.xml").exists()
    assert eop("-config", file, *PAIR).out.split("\t")[:3] == ["1", "null", "Entailment"]


def test_a_named_model_serves_both_command_lines(eop, java_edit_distance):
    eop("-config", java_edit_distance(), *TRAIN, "-model", "mine")
    confidence = float(eop("-model", "mine", *PAIR).out.split("\t")[3])
    ours = eop("predict", "--model", "mine", "--text", PAIR[1], "--hypothesis", PAIR[3], "--json")
    assert ours.json["probabilities"]["entailment"] == confidence
    assert "is for 'en'" in eop("-model", "mine", "-language", "DE", *PAIR).err


def test_a_model_of_other_settings_is_not_used(eop, java_edit_distance, write):
    listed = {"stopWordRemoval": "LIST", "pathStopWordFile": write("a", "stop.txt")}
    file = java_edit_distance(listed)
    eop("-config", file, *TRAIN)
    assert eop("-config", file, *PAIR).status == 0
    write("the", "stop.txt")
    assert "other settings" in eop("-config", file, *PAIR).err


@pytest.mark.parametrize(("threshold", "label"), [(0.6, "Entailment"), (0.1, "NonEntailment")])
def test_without_training_the_stored_threshold_decides(eop, java_edit_distance, threshold, label):
    file = java_edit_distance(model={"threshold": threshold})
    outcome = eop("-config", file, "-text", "A dog runs", "-hypothesis", "A dog sleeps")
    assert outcome.out.split("\t")[2] == label


def test_the_report_has_the_eops_layout(eop, write):
    rows = [
        "a\tENTAILMENT\tEntailment",
        "b\tENTAILMENT\tUnknown",
        "c\tNONENTAILMENT\tContradiction",
    ]
    rows += ["d\tENTAILMENT\tEntailment", "e\tnull\tEntailment"]
    eop("-score", "-results", write("".join(f"{row}\t0.6\n" for row in rows), "r.txt"))
    report = etree.parse("r.txt_report.xml").getroot()
    found = [(part.tag, (part.text or "").strip() or dict(part.attrib)) for part in report.iter()]
    assert found[7:] == [
        ("label", {"id": "ENTAILMENT"}),
        ("Accuracy", "75.000"),
        ("Precision", "100.000"),
        ("Recall", "66.667"),
        ("F1", "80.000"),
        ("ContingencyTable", {"FN": "1", "FP": "0", "TN": "1", "TP": "2"}),
        *((name, "75.000") for name in ("Accuracy", "Precision", "Recall", "F1micro")),
        ("ContingencyTable", {"FN": "1", "FP": "1", "TN": "3", "TP": "3"}),
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "nothing to do"),
        (("-train",), "-train needs -trainFile"),
        (("-text", "a"), "together"),
        (("-trian",), "-trian"),
        (TEST, "no trained model"),
        ((*TRAIN, "-score"), "-score needs -test"),
        ((*TRAIN, "-model", "."), "would delete"),
    ],
)
def test_faults_are_named(eop, java_edit_distance, words, message):
    outcome = eop("-config", java_edit_distance(), *words)
    assert outcome.status == 2
    assert message in outcome.err


def test_one_pair_does_not_replace_a_test_sets_results(eop, java_edit_distance, sample_test):
    flags = ("-config", java_edit_distance(), "-output", "out")
    eop(*flags, *TRAIN, *TEST)
    assert eop(*flags, *PAIR).status == 0
    (results,) = Path("out").glob("*_results.txt")
    assert len(_rows(results)) == len(sample_test)
