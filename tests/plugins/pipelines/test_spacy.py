import json
import shutil
import subprocess
import sys

import pytest

import eop_py
from eop_py import EopError, Pair, Role
from eop_py.testing import check_pipeline


def recognizer(**config):
    return eop_py.Recognizer.from_config({"eda": "adarte", **config})


def roles(text, language):
    analysis = recognizer(language=language).analyse([Pair(text, text)])[0].t
    return dict(zip((token.word for token in analysis.tokens), analysis.roles, strict=True))


@pytest.mark.parametrize("language", ["en", "de"])
def test_conforms(language):
    check_pipeline("spacy", language=language)


def test_roles_are_the_same_across_schemes():
    wanted = [Role.SUBJECT, Role.OBJECT, Role.NEGATION, Role.PARTICLE]
    english = roles("The man did not pick up the letter.", "en")
    assert [english[word] for word in ("man", "letter", "not", "up")] == wanted
    german = roles("Der Mann holt den Brief nicht ab.", "de")
    assert [german[word] for word in ("Mann", "Brief", "nicht", "ab")] == wanted


def test_a_model_in_another_language_is_an_error():
    with pytest.raises(EopError, match="works only in en"):
        recognizer(language="de", pipeline={"model": "en_core_web_sm"})


def test_an_installed_model_is_used_as_it_is(tmp_path, monkeypatch):
    source = recognizer().pipeline.resources()
    if not source:
        pytest.skip("the model is installed here already")
    shutil.copytree(source[0].fetch(), tmp_path / "en_mine" / "en_mine-3.8.0")
    (tmp_path / "en_mine" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    own = recognizer(pipeline={"model": "en_mine"})
    assert own.resources() == []
    assert own.analyse([Pair("The dogs ran.", "a")])[0].t.tokens[1].lemma == "dog"


def test_cached_analyses_need_no_parser(sample_model, monkeypatch):
    monkeypatch.delenv("EOP_CACHE_MB")
    pair = ("A dog is running.", "An animal is running.")
    eop_py.load(sample_model).decide(*pair)
    script = (
        f"import eop_py, sys; eop_py.load({str(sample_model)!r}).decide{pair}; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"spacy", "sklearn", "nltk", "torch"} & set(loaded)


def test_a_very_long_run_without_spaces_is_one_token():
    (pair,) = recognizer().analyse([Pair(f"See (this) {'(' * 100_000}", "a")])
    assert [len(token.word) for token in pair.t.tokens] == [3, 1, 4, 1, 100_000]


def test_a_language_that_needs_another_package_names_it(tmp_path, monkeypatch, eop):
    import spacy

    spacy.blank("xx").to_disk(tmp_path / "ja")
    config = spacy.util.load_config(tmp_path / "ja" / "config.cfg")
    config["nlp"] |= {"lang": "ja", "tokenizer": {"@tokenizers": "spacy.ja.JapaneseTokenizer"}}
    config.to_disk(tmp_path / "ja" / "config.cfg")
    meta = spacy.util.load_meta(tmp_path / "ja" / "meta.json")
    meta |= {"lang": "ja", "pipeline": ["lemmatizer"]}
    (tmp_path / "ja" / "meta.json").write_text(json.dumps(meta))
    (tmp_path / "ja.yaml").write_text(
        "{language: ja, pipeline: {path: ja}, eda: {type: edit_distance, threshold: 0.5}}"
    )
    monkeypatch.setitem(sys.modules, "sudachipy", None)
    outcome = eop("predict", "--config", "ja.yaml", "--text", "猫が寝る", "--hypothesis", "猫")
    assert outcome.status == 2
    assert "needs another package for 'ja'" in outcome.err
    assert "sudachipy" in outcome.err
