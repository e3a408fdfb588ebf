import gzip

import numpy as np
import pytest

from eop_py import EopError, Word
from eop_py.testing import check_knowledge

GLOVE = "warm 1 0 0\nhot 4 3 0\n# 0 0 1\n. . . 0 1 1\nbrick 0 0 2\nthe 1 0 0\nvoid 0 0 0\n"
FORMATS = {
    "glove": GLOVE.encode(),
    "word2vec": f"7 3\n{GLOVE}".replace("\n", " \r\n").encode("utf-8-sig"),
    "fasttext": gzip.compress(f"8 3\n\u00a0 1 1 1\n{GLOVE}".encode()),
}


@pytest.fixture
def write(tmp_path):
    def written(content):
        file = tmp_path / "vectors.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return written


@pytest.mark.parametrize("name", FORMATS)
def test_close_words_are_related_by_their_cosine(name, write, opened, says):
    file = write(FORMATS[name])
    vectors = opened("vectors", path=file)
    assert says(vectors, "warm/ADJ", "hot/ADJ") == says(vectors, "hot", "warm") == {"related": 0.8}
    for other in ("brick", "void", "unknown", "warm", "the/DET"):
        assert says(vectors, "warm", other) == {}
    assert says(opened("vectors", path=file, min_similarity=0.81), "warm", "hot") == {}
    assert says(opened("vectors", path=file, max_words=1), "warm", "hot") == {}
    check_knowledge({"type": "vectors", "path": file}, related=[(Word("warm"), Word("hot"))])


def test_names_and_german_nouns_take_the_capitalised_vector(write, opened, says):
    file = write("essen 1 0\nEssen 0 1\ntrinken 1 0\nMahl 0 1\n")
    german, english = opened("vectors", "de", path=file), opened("vectors", path=file)
    assert says(german, "essen/NOUN", "mahl/NOUN") == {"related": 1}
    assert says(german, "essen/VERB", "trinken/VERB") == {"related": 1}
    assert says(english, "essen/NOUN", "mahl/NOUN") == {}
    assert says(english, "essen/PROPN", "mahl/NOUN") == {"related": 1}


def test_cosines_are_numpys_and_do_not_depend_on_the_batch(write, opened):
    table = np.random.default_rng(0).normal(0.3, 1, (60, 40))
    file = write("".join(f"w{n} {' '.join(map(str, row))}\n" for n, row in enumerate(table)))
    vectors = opened("vectors", path=file, min_similarity=0.1)
    unit = table / np.linalg.norm(table, axis=1, keepdims=True)
    places = [(a, b) for a in range(60) for b in range(60) if a != b]
    pairs = [(Word(f"w{a}"), Word(f"w{b}")) for a, b in places]
    answers = vectors.relate(pairs)
    for (a, b), found in zip(places, answers, strict=True):
        cosine = unit[a] @ unit[b]
        assert abs(found[0].strength - cosine) < 0.001 if found else cosine < 0.101
    assert [vectors.relate([pair])[0] for pair in pairs[::20]] == answers[::20]
    close = {right.lemma for (_, right), found in zip(pairs[:59], answers, strict=False) if found}
    assert close <= set(vectors.related_words(Word("w0")))


def test_a_spacy_model(tmp_path, opened, says):
    import spacy

    model = spacy.blank("en")
    model.to_disk(tmp_path / "model")
    with pytest.raises(EopError, match="no table of word vectors"):
        opened("vectors", path=tmp_path / "model")
    for word, vector in {"warm": [1, 0], "hot": [4, 3]}.items():
        model.vocab.set_vector(word, np.array(vector, "float32"))
    model.to_disk(tmp_path / "model")
    assert says(opened("vectors", path=tmp_path / "model"), "warm", "hot") == {"related": 0.8}


def test_a_model_of_another_language_is_an_error(opened):
    with pytest.raises(EopError, match="works only in it"):
        opened("vectors", model="it_core_news_md")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (GLOVE + "cold 1 2\n", "line 8: expected a word and 3 numbers"),
        (GLOVE + "cold 1 2 3 4\n", "line 8: expected a word and 3 numbers"),
        (GLOVE + "cold 1 nan 3\n", "line 8: expected a word and 3 numbers"),
        (f"9 3\n{GLOVE}", "line 8: the file has 7 words, and its first line says 9"),
        (b"1 2\nwarm " + np.array([0.7, -1.3], "float32").tobytes(), "line 2: expected UTF-8"),
        ("warm,synonym,hot\n", "line 1: expected a word"),
        ("", "is empty"),
    ],
)
def test_a_bad_line_is_named_and_leaves_no_index(write, opened, indexes, content, message):
    with pytest.raises(EopError, match=rf"vectors\.txt,? {message}"):
        opened("vectors", path=write(content))
    assert indexes() == []
