import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import EopError, load_config, shipped_folder
from eop_py.config.yaml_format import dump_yaml, parse_yaml


@pytest.fixture
def written(tmp_path):
    def load(text, *overrides):
        file = tmp_path / "experiment.yaml"
        file.write_bytes(text.encode() if isinstance(text, str) else text)
        return load_config(file, overrides)

    return load


@pytest.mark.parametrize("file", sorted(shipped_folder().glob("*.*")), ids=lambda file: file.name)
def test_every_shipped_config_builds_by_name(file):
    assert eop_py.Recognizer.from_config(file.name).eda


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("eda: adarte\nknowlege: []", "unknown key 'knowlege'. Did you mean 'knowledge'"),
        ("eda: {type: adarte, from: dep}", "eda: unknown key 'from'. Did you mean 'form'"),
        ("eda: adart", "eda: unknown eda 'adart'. Did you mean 'adarte'"),
        ("eda: adarte\nknowledge: [wordnet, catvr]", "knowledge.1: unknown knowledge 'catvr'"),
        ("eda: {type: adarte, classifier: forrest}", "eda.classifier: .*Did you mean 'forest'"),
        ("eda: {type: adarte, classifier: {c: -1}}", r"eda\.classifier\.c: .*greater than 0"),
        ("eda: {type: adarte, form: paths}", "eda.form: .*'path'.* not 'paths'"),
        ("eda: {form: dep}", "eda: expected a name, or a mapping with a 'type'"),
        ("language: en", "eda: this key is required"),
        ("eda: adarte\nknowledge: {type: verbocean, path: gone.txt}", "gone.txt does not exist"),
        ("eda: adarte\nseed: 1\nseed: 2", "line 3: the key 'seed' is given twice"),
        ("eda:\n\ttype: adarte", "line 2: .*not tabs"),
        ("", "must be a mapping"),
        (b"eda: adarte # caf\xe9", "UTF-8"),
        ("eda: !!python/object/apply:os.getcwd []", "line 1"),
        ("eda: " + "[" * 5000, "limit of 50 levels"),
        ("eda: &self [*self]", "limit of 50 levels"),
        (
            "a0: &a0 [x]\n"
            + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
            "limit of 100,000 values",
        ),
    ],
    ids=range(18),
)
def test_a_fault_is_named_with_its_place(written, text, message):
    with pytest.raises(EopError, match=rf"experiment\.yaml.*{message}"):
        written(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_as_people_write_it(written, encoding):
    text = "language: no\r\nknowledge:\r\neda:\r\n  type: adarte\r\n  binary: no\r\n"
    text += "  classifier: {c: 1e-3}"
    config = written(text.encode(encoding))
    assert (config.language, config.knowledge) == ("no", ())
    assert (config.eda.options.binary, config.eda.options.classifier.c) == (False, 0.001)


def test_paths_start_at_the_config_but_those_from_set_at_the_working_folder(
    written, tmp_path, monkeypatch
):
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    config = written("eda: adarte\ndata: {train: [a.tsv, sick:trial]}", "data.test=b.tsv")
    assert config.data.train == (str(tmp_path / "a.tsv"), "sick:trial")
    assert config.data.test == (str(tmp_path / "elsewhere" / "b.tsv"),)


def test_the_working_folder_comes_before_the_shipped_configs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "adarte_sick.yaml").write_text("eda: adarte\nseed: 9")
    assert load_config("adarte_sick.yaml").seed == 9
    with pytest.raises(EopError, match=r"Did you mean 'adarte_sample\.yaml'"):
        load_config("adarte_sampel.yaml")


BASE = "knowledge: [wordnet, catvar]\neda: {type: adarte, classifier: {type: svm, c: 5, degree: 3}}"


def test_set_replaces_a_value_and_keeps_its_neighbours(written):
    classifier = written(BASE, "eda.classifier.c=2").eda.options.classifier
    assert (classifier.c, classifier.degree) == (2, 3)


def test_set_replaces_a_mapping_whole(written):
    classifier = written(BASE, "eda.classifier={type: svm, c: 2}").eda.options.classifier
    assert (classifier.c, classifier.degree) == (2, 2)


def test_changing_a_type_drops_the_old_options(written):
    assert written(BASE, "eda.classifier.type=logistic").eda.options.classifier.c == 1
    assert written(BASE, "eda.classifier.type=svm").eda.options.classifier.c == 5


def test_set_adjusts_a_default_component(written):
    config = written("eda: adarte", "eda.classifier.c=3", "pipeline.model=en_core_web_md")
    assert (config.eda.options.classifier.kernel, config.eda.options.classifier.c) == ("poly", 3)
    assert (config.pipeline.type, config.pipeline.options.model) == ("spacy", "en_core_web_md")


def test_set_reaches_into_a_list_by_type_or_index(written):
    config = written(BASE, "knowledge.wordnet.max_depth=2", "knowledge.1=verbocean")
    assert config.knowledge[0].options.max_depth == 2
    assert config.knowledge[1].type == "verbocean"
    with pytest.raises(EopError, match=r"0 \(wordnet\), 1 \(catvar\)"):
        written(BASE, "knowledge.rules.path=x")
    with pytest.raises(EopError, match="KEY=VALUE"):
        written(BASE, "seed")


WORDS = st.sampled_from(
    [
        "eda",
        "type",
        "adarte",
        "stack",
        "members",
        "classifier",
        "svm",
        "c",
        "knowledge",
        "wordnet",
        "pipeline",
        "data",
        "train",
    ]
)
SCALARS = st.none() | st.booleans() | st.integers(-9, 9) | st.floats(-9, 9) | st.text() | WORDS
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3)
)


@given(VALUES | st.sampled_from(["1e3", "no", "007", "1.", "-.5e-3", "2020-01-01", "~", "a\x85b"]))
def test_dumped_values_read_back_unchanged(value):
    assert parse_yaml(dump_yaml({"key": value}), "text") == {"key": value}
    assert yaml.safe_load(dump_yaml({"key": value})) == {"key": value}


@given(st.dictionaries(WORDS, VALUES, max_size=2), st.lists(WORDS, min_size=1, max_size=3), VALUES)
def test_any_config_loads_or_gets_a_clear_error(values, key, value):
    try:
        config = load_config({"eda": "adarte"} | values, {".".join(key): value})
    except EopError as error:
        message = str(error)
    else:
        assert load_config(config.model_dump(mode="json")) == config
        return
    assert any(name in message for name in ("eda", *values, *key))
    assert "pydantic" not in message


@given(st.integers(0, 2**32 - 1), st.floats(0.01, 9), st.sampled_from(["svm", "logistic"]))
def test_any_valid_override_is_loaded(seed, c, classifier):
    overrides = {"seed": seed, "eda.classifier": classifier, "eda.classifier.c": c}
    config = load_config({"eda": "adarte"}, overrides)
    chosen = config.eda.options.classifier
    assert (config.seed, chosen.type, chosen.c) == (seed, classifier, c)
