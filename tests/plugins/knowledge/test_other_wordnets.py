import gzip
import io
import tarfile

import pytest

from eop_py import EopError, Word
from eop_py.testing import check_knowledge
from support import real_data

TAB = """# Prova\tita\t\tCC0
02084071-n\tita:lemma\tcane
02084071-n\tita:def\t0\tun animale che abbaia
00015388-n\tlemma\tAnimale
00015388-n\tita:lemma\tGAP!
02121620-n\tita:lemma\tgatto
02121620-n\tita:lemma\tmicio_di_casa
01247240-a\tita:lemma\tcaldo
01251128-a\tita:lemma\tfreddo
"""
LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource xmlns:dc="http://purl.org/dc/elements/1.1/">
<Lexicon id="t" label="Test" language="de" email="" license="" version="1">
<LexicalEntry id="e1"><Lemma writtenForm="Fähre" partOfSpeech="n"/>
  <Sense id="s1" synset="ferry"/></LexicalEntry>
<LexicalEntry id="e2"><Lemma writtenForm="Schiff" partOfSpeech="n"/>
  <Sense id="s2" synset="ship"/><Sense id="s3" synset="nave"/></LexicalEntry>
<LexicalEntry id="e3"><Lemma writtenForm="Fahrzeug" partOfSpeech="n"/>
  <Sense id="s4" synset="vehicle"/></LexicalEntry>
<LexicalEntry id="e4"><Lemma writtenForm="Langhaus" partOfSpeech="n"/>
  <Sense id="s5" synset="nave"/></LexicalEntry>
<LexicalEntry id="e5"><Lemma writtenForm="nass" partOfSpeech="s"/>
  <Sense id="s6" synset="wet"><SenseRelation relType="derivation" target="s8"/></Sense>
</LexicalEntry>
<LexicalEntry id="e6"><Lemma writtenForm="trocken" partOfSpeech="a"/>
  <Sense id="s7" synset="dry"/></LexicalEntry>
<LexicalEntry id="e7"><Lemma writtenForm="Nässe" partOfSpeech="n"/>
  <Sense id="s8" synset="wetness"/></LexicalEntry>
<Synset id="ferry" ili=""><SynsetRelation relType="hypernym" target="ship"/></Synset>
<Synset id="ship" ili=""><SynsetRelation relType="hypernym" target="elsewhere"/></Synset>
<Synset id="vehicle" ili=""><SynsetRelation relType="hyponym" target="ship"/></Synset>
<Synset id="wet" ili=""><SynsetRelation relType="antonym" target="dry"/></Synset>
<Synset id="dry" ili=""/><Synset id="nave" ili=""/><Synset id="wetness" ili=""/>
</Lexicon>
</LexicalResource>
"""


@real_data
def test_the_published_italian_wordnet(opened, says):
    wordnet = opened("wordnet", "it")
    assert "synonym" in says(wordnet, "comprare/VERB", "acquistare/VERB")
    assert list(says(wordnet, "cane/NOUN", "animale/NOUN")) == ["hypernym"]
    assert says(wordnet, "animale/NOUN", "cane/NOUN") == says(wordnet, "dog", "animal") == {}
    assert [resource.name for resource in wordnet.resources()] == ["wordnet", "omw-1.4/ita"]


def test_a_tab_file_gets_the_relations_of_english_synsets(tmp_path, opened, says):
    (file := tmp_path / "mine.tab").write_text(TAB)
    wordnet = opened("wordnet", "it", path=file)
    assert list(says(wordnet, "cane/NOUN", "animale/NOUN")) == ["hypernym"]
    assert list(says(wordnet, "gatto", "micio di casa")) == ["synonym"]
    assert list(says(wordnet, "freddo/ADJ", "caldo/ADJ")) == ["antonym"]
    assert says(wordnet, "cane", "gap!") == {}
    assert list(says(opened("wordnet", path=file, relations="related"), "cane", "gatto"))
    with pytest.raises(EopError, match="does not rank"):
        opened("wordnet", "it", path=file, max_senses=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [(TAB + "cane\tanimale\n", "line 10: expected a synset"), (TAB.replace("\n0", "\n9"), "3.0")],
)
def test_a_bad_tab_file_is_refused(tmp_path, opened, text, message):
    (tmp_path / "mine.tab").write_text(text)
    with pytest.raises(EopError, match=message):
        opened("wordnet", "it", path=tmp_path / "mine.tab")


def archived(content):
    packed, member = io.BytesIO(), tarfile.TarInfo("mine/mine.xml")
    member.size = len(content)
    with tarfile.open(fileobj=packed, mode="w:xz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress, archived])
def test_a_wn_lmf_file(tmp_path, opened, says, pack):
    (file := tmp_path / "mine.xml").write_bytes(pack(LMF.encode()))
    wordnet = opened("wordnet", "de", path=file)
    (found,) = wordnet.relate([(Word("fähre", "NOUN"), Word("fahrzeug", "NOUN"))])[0]
    assert (found.kind, found.depth) == ("hypernym", 2)
    assert says(wordnet, "fahrzeug", "fähre") == says(wordnet, "fähre/VERB", "schiff") == {}
    assert list(says(wordnet, "trocken/ADJ", "nass/ADJ")) == ["antonym"]
    assert list(says(wordnet, "schiff", "langhaus")) == ["synonym"]
    assert says(opened("wordnet", "de", path=file, max_senses=1), "schiff", "langhaus") == {}
    assert says(opened("wordnet", "de", path=file, relations="derivation"), "nässe", "nass")
    related = [(Word("fähre"), Word("schiff"))]
    check_knowledge({"type": "wordnet", "path": file}, related=related, language="de")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fähre,hypernym,schiff\n", "line 1: expected a whole WN-LMF file"),
        (LMF.replace('"Schiff"', '"Schiff'), "line 7: "),
        (LMF[: LMF.index("<Synset id")], "line 20: "),
        (LMF.replace(' synset="vehicle"', ""), "line 10: this Sense has no synset"),
        (LMF.replace('<Lemma writtenForm="Schiff" partOfSpeech="n"/>', ""), "line 7: .* no Lemma"),
        (LMF.replace('<Sense id="s5"', '<Meaning id="s5"'), "line 12"),
        (LMF.replace('language="de"', 'language="nl"'), "a wordnet for nl"),
    ],
    ids=range(7),
)
def test_a_bad_wn_lmf_file_is_named_and_leaves_no_index(tmp_path, opened, indexes, text, message):
    (tmp_path / "mine.xml").write_text(text, encoding="utf-8")
    with pytest.raises(EopError, match=rf"mine\.xml.*{message}"):
        opened("wordnet", "de", path=tmp_path / "mine.xml")
    assert indexes() == []


def test_phrases_of_another_language(tmp_path, opened):
    (file := tmp_path / "mine.tab").write_text(TAB + "02121620-n\tita:lemma\t-\n")
    wordnet = opened("wordnet", "it", path=file)
    assert list(wordnet.phrases(["micio di casa", "micio di"])) == ["micio di casa"]
    assert wordnet.longest_phrases(["micio", "casa"]) == [3, 0]


@pytest.mark.parametrize("pack", [gzip.compress, archived])
@pytest.mark.parametrize("kept", [0.2, 0.6, 0.9])
def test_a_wn_lmf_download_that_was_cut_short_is_refused(tmp_path, opened, pack, kept):
    whole = pack(LMF.encode())
    (tmp_path / "mine.xml").write_bytes(whole[: int(kept * len(whole))])
    with pytest.raises(EopError, match=r"mine\.xml.*(whole WN-LMF file|cut short)"):
        opened("wordnet", "de", path=tmp_path / "mine.xml")
