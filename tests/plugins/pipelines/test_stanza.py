import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import eop_py
import tiny_stanza
from eop_py import EopError, Pair, Role
from eop_py.testing import check_pipeline


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return tiny_stanza.build(tmp_path_factory.mktemp("stanza"))


def recognizer(models, eda="adarte"):
    return eop_py.Recognizer.from_config(
        {"pipeline": {"type": "stanza", "models": models}, "eda": eda}
    )


def analysis(models, text, eda="adarte"):
    return recognizer(models, eda).analyse([Pair(text, text)])[0].t


def test_words_lemmas_dependencies_and_multi_word_tokens(models):
    text = "dogs cannot chase cats . birds like dogs ."
    found = analysis(models, text)
    assert [text[token.start : token.end] for token in found.tokens[:3]] == ["dogs", "can", "not"]
    assert [token.lemma for token in found.tokens[:5]] == ["dog", "can", "not", "chase", "cat"]
    assert [token.head for token in found.tokens] == [3, 3, 3, -1, 3, 3, 7, -1, 7, 7]
    assert [span[:2] for span in found.sentences] == [(0, 6), (6, 10)]
    assert (found.scheme, found.roles[2], found.roles[4]) == ("ud", Role.NEGATION, Role.OBJECT)


def test_constituents_are_projected_where_stanza_has_no_parser_for_them(models):
    without = {name: file for name, file in models.items() if name != "constituency"}
    phrases = analysis(without, "dogs chase cats .", "placeholder_kernel").constituents
    assert {(0, 4, "S", 1), (0, 1, "NP", 0), (1, 3, "VP", 1), (2, 3, "NP", 2)} == set(phrases)
    own = analysis(models, "dogs chase cats .", "placeholder_kernel").constituents
    assert own
    assert {phrase.label for phrase in own} <= {"S", "NP", "VP"}


def test_conforms(models):
    check_pipeline({"type": "stanza", "models": models}, texts=["dogs cannot chase cats ."])


def test_missing_models_are_unmet_needs(models):
    with pytest.raises(EopError, match="needs dependencies"):
        recognizer({name: models[name] for name in ("tokenize", "pos", "lemma")})


@pytest.mark.parametrize("eda", ["adarte", "placeholder_kernel"])
def test_an_eda_trains_saves_and_decides(models, eda, tmp_path):
    pairs = [
        Pair(f"{a} chase {b} .", f"{a} {verb} {b} .", label)
        for a in tiny_stanza.NOUNS
        for b in tiny_stanza.NOUNS
        for verb, label in (("like", "entailment"), ("cannot chase", "contradiction"))
    ]
    recognizer(models, eda).fit(pairs).save(tmp_path / "model")
    assert eop_py.load(tmp_path / "model").evaluate(pairs).accuracy == 1


def test_published_models_are_fetched_once_and_then_need_no_network(models, tmp_path):
    from stanza.resources.common import DEFAULT_RESOURCES_VERSION

    english = {"lang_name": "English", "packages": {"default": {}}}
    for name, file in models.items():
        (tmp_path / "site" / name).mkdir(parents=True)
        shutil.copy(file, tmp_path / "site" / name / "toy.pt")
        english[name] = {"toy": {"md5": hashlib.md5(Path(file).read_bytes()).hexdigest()}}
        if name in ("pos", "depparse", "constituency"):
            english[name]["toy"]["dependencies"] = [{"model": "pretrain", "package": "toy"}]
        if name != "pretrain":
            english["packages"]["default"][name] = "toy"
    index = tmp_path / "site" / f"resources_{DEFAULT_RESOURCES_VERSION}.json"
    index.write_text(json.dumps({"en": english}))
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"

    def parse(folder):
        script = (
            "from eop_py import Pair, Recognizer;"
            "recognizer = Recognizer.from_config({'pipeline': 'stanza', 'eda': 'adarte'});"
            "(pair,) = recognizer.analyse([Pair('dogs cannot chase cats .', 'a')]);"
            "print(*[token.dep for token in pair.t.tokens])"
        )
        places = {"STANZA_RESOURCES_URL": url, "STANZA_MODEL_URL": url + "/{filename}"}
        env = os.environ | places | {"STANZA_RESOURCES_DIR": str(tmp_path / folder)}
        return subprocess.run(
            [sys.executable, "-c", script], env=env, capture_output=True, text=True
        )

    real = index.read_text()
    index.write_text("<html>Please sign in</html>")
    refused = parse("models").stderr.splitlines()[-1]
    assert "EopError" in refused
    assert "sign-in page" in refused
    assert not (tmp_path / "models" / "resources.json").exists()
    index.write_text(real)
    older = json.dumps({"en": {"default_processors": {"tokenize": "ewt"}}})
    (tmp_path / "models" / "resources.json").write_text(older)
    first = parse("models")
    for damaged in ("resources.json", "en/pos/toy.pt"):
        (tmp_path / "models" / damaged).write_text("<html>Please sign in</html>")
    assert parse("models").stdout == first.stdout
    server.shutdown()
    server.server_close()
    assert first.stdout.split() == ["nsubj", "aux", "advmod", "root", "obj", "punct"], first.stderr
    offline = parse("models")
    assert (offline.stdout, offline.stderr) == (first.stdout, "")
    assert "To work offline" in parse("empty").stderr
