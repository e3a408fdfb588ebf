import json
import pickle
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import eop_py
from eop_py import Case, Checker, EopError

INN = "The inn has a garden.\r\n\r\nThe inn serves lunch."
MILL = "The mill grinds rye."


def test_each_claim_gets_a_verdict_and_a_citation(checker):
    answer = "Hi! The inn serves lunch. The mill grinds wheat."
    result = checker.check([MILL, INN], answer)
    greeting, lunch, wheat = result.claims
    assert (greeting.verdict, greeting.score, greeting.citations) == ("not_a_claim", None, ())
    assert (lunch.verdict, lunch.text) == ("supported", "The inn serves lunch.")
    assert lunch.citations[0] == eop_py.Citation(1, 25, 46, "The inn serves lunch.", 3, None)
    assert (wheat.verdict, wheat.citations[0].source) == ("unsupported", 0)
    assert (result.supported, result.score) == (False, wheat.score)
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()


def test_joined_facts_may_come_from_different_sources_and_all_must_hold(checker):
    (claim,) = checker.check([INN, MILL], "The mill grinds rye, and the inn has a garden.").claims
    assert claim.verdict == "supported"
    assert [citation.source for citation in claim.citations[:2]] == [1, 0]
    (claim,) = checker.check([INN, MILL], "The mill grinds rye, and the inn has a pool.").claims
    assert (claim.verdict, claim.facts[0]) == ("unsupported", "The inn has a pool.")


def test_a_sentence_that_adds_nothing_is_not_cited(checker):
    source = "You can return a bicycle within 30 days. Parcels arrive within 4 days."
    (claim,) = checker.check(source, "You can return it within 90 days.").claims
    assert [each.text for each in claim.citations] == ["You can return a bicycle within 30 days."]


def test_a_dropped_qualifier_is_named_though_the_judge_misses_it(checker):
    (claim,) = checker.check("Parking is free for guests.", "Parking is free.").claims
    assert claim.verdict == "unsupported"
    assert "for guests" in claim.reason


@pytest.mark.parametrize(
    ("question", "supported"),
    [
        ("I am a guest. What does parking cost?", True),
        ("I am not a guest. What does parking cost?", False),
        ("Is parking free for guests and visitors?", False),
        ("What does parking cost?", False),
    ],
)
def test_a_qualifier_that_the_question_gives_need_not_be_repeated(checker, question, supported):
    result = checker.check("Parking is free for guests.", "Parking is free.", question)
    assert result.supported is supported


@pytest.mark.parametrize("sources", [[], "", None, [" ", "..."]])
def test_with_no_sources_every_claim_is_unsupported(checker, sources):
    result = checker.check(sources, "The inn serves lunch. Thanks!")
    assert [claim.verdict for claim in result.claims] == ["unsupported", "not_a_claim"]
    assert (result.supported, result.score) == (False, 0)


WORDS = st.sampled_from(
    [
        "The inn",
        "cafe\u0301",
        "🙂",
        "👩\u200d🔬",
        "serves",
        "lunch.",
        "\r\n",
        "\r\n- ",
        "**rye**",
        "and the",
    ]
)
TEXTS = st.lists(WORDS, max_size=12).map(" ".join)


@given(st.lists(TEXTS, max_size=3), TEXTS)
def test_every_offset_points_into_the_string_as_given(checker, sources, answer):
    sources, answer = (
        [f"The 🙂 inn has the {source}" for source in sources],
        f"The inn has the {answer}",
    )
    result = checker.check(sources, answer)
    assert result.claims
    for claim in result.claims:
        assert answer[claim.start : claim.end] == claim.text != ""
        assert claim.citations or claim.verdict != "supported"
        for citation in claim.citations:
            assert sources[citation.source][citation.start : citation.end] == citation.text != ""


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("[rye](https://www.mill.example/rye?a=1&b=2#top)", None),
        ("rye [1](https://search.example/7)", None),
        ("[rye](https://mill.example/oats)", "No source has this link: mill.example/oats"),
    ],
)
def test_a_link_must_be_in_a_source(checker, link, reason):
    page = '<p>The mill grinds <a href="http://mill.example/rye?a=1&amp;b=2">rye</a>.</p>'
    (claim,) = checker.check(page, f"The mill grinds {link}.").claims
    assert (claim.reason, claim.score >= 0.5) == (reason, reason is None)


def test_a_retrieval_librarys_documents_are_sources(checker):
    sources = [{"page_content": INN, "metadata": {}}, SimpleNamespace(text=MILL)]
    assert checker.check(sources, MILL) == checker.check([INN, MILL], MILL)


def test_a_folder_is_one_source_whose_files_are_named(checker, tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "inn.md").write_bytes(INN.encode("utf-8-sig"))
    (tmp_path / "mill.txt").write_bytes(MILL.encode("utf-16"))
    (tmp_path / "logo.png").write_bytes(b"\x89PNG\0")
    claims = checker.check(
        ["Owls hunt.", tmp_path], "The inn serves lunch. The mill grinds rye."
    ).claims
    cited = [
        (c.citations[0].source, Path(c.citations[0].name).name, c.citations[0].line) for c in claims
    ]
    assert cited == [(1, "inn.md", 3), (1, "mill.txt", 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"%PDF-1.7", "PDF file"), (b"PK\x03\x04", "Word file"), (b"caf\xe9 au lait", "not UTF-8")],
)
def test_a_file_that_is_not_text_gets_a_clear_message(checker, tmp_path, content, message):
    (tmp_path / "guide").write_bytes(content)
    with pytest.raises(EopError, match=message):
        checker.check(tmp_path / "guide", "The inn serves lunch.")


@pytest.mark.parametrize(
    ("sources", "answer", "message"),
    [
        (["a " * 1_100_000] * 2, "Yes.", "4,000,000 characters"),
        (INN, "a " * 30_000, "limit is 50,000"),
        (INN, "Owls hunt. " * 1001, "limit is 1,000"),
        ([INN, 3], "Owls hunt.", "source at index 1 must be a string"),
        (INN, None, "answer must be a string"),
        (
            INN,
            "Das Gasthaus hat einen Garten und serviert mittags Essen.",
            "check_multilingual.yaml",
        ),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_refused(checker, sources, answer, message):
    with pytest.raises(EopError, match=message):
        checker.check(sources, answer)


def test_foreign_sources_are_named_as_the_reason(checker):
    source = "Das Gasthaus hat einen Garten und serviert mittags Essen."
    assert "check_multilingual.yaml" in checker.check(source, MILL).claims[0].reason


def test_another_language_is_checked_as_it_is_written():
    checker = Checker.from_config({"language": "de", "eda": "toys:Subset"})
    result = checker.check(
        "Die Mühle mahlt Roggen. Sie ist alt.", "Die Mühle mahlt Roggen. Sie ist neu."
    )
    assert [claim.verdict for claim in result.claims] == ["supported", "unsupported"]


def test_a_later_look_reads_only_what_is_unsure():
    looks = [{"words": 20}, {"words": 50, "eda": "toys:Subset", "between": [0.1, 0.9]}]
    config = {"pipeline": "toys:Splitter", "eda": "toys:Coverage", "check": {"looks": looks}}
    claims = (
        Checker.from_config(config)
        .check(MILL, "The mill grinds rye.\n\nThe mill burned down.")
        .claims
    )
    assert [claim.score for claim in claims] == pytest.approx([1, 0.05], abs=0.001)


def test_with_no_head_a_narrower_look_does_not_overrule_a_wider_one():
    looks = [{"words": 100}, {"words": 1}]
    checker = Checker.from_config({"eda": "toys:Subset", "check": {"looks": looks}})
    assert checker.check("The mill is old. Anna owns a farm.", "Anna owns a mill.").supported


def test_adarte_can_be_the_judge(sample_model):
    checker = Checker.load(sample_model)
    source = "The farmer sold a goat. A man is driving a red car. The door is open."
    assert checker.check(source, "A man is driving a car.").supported
    assert not checker.check(source, "A woman is not playing the piano.").supported


def rows(count):
    """Answers that the judge rejects for one new word. Those with a new number are at fault."""
    for number in range(count):
        source = f"The mill grinds {number + 30} sacks of rye a day."
        yield {
            "sources": source,
            "answer": f"The mill crushes {number + 30} sacks.",
            "supported": True,
        }
        yield {
            "sources": source,
            "answer": "The mill grinds 7 sacks.",
            "supported": False,
            "fault": "7",
        }


def test_a_trained_head_learns_what_the_judge_misses_and_is_saved(tmp_path):
    checker = Checker.from_config({"eda": "toys:Subset"})
    assert checker.evaluate(rows(5)).answers.accuracy == 0.5
    metrics = checker.fit(pd.DataFrame(rows(40))).evaluate(rows(5))
    assert (metrics.answers.accuracy, metrics.claims.accuracy) == (1, 1)
    checker.save(tmp_path / "model")
    expected = [result for _, result in checker.stream(rows(2))]
    for copy in (
        Checker.load(tmp_path / "model", trust_code=True),
        pickle.loads(pickle.dumps(checker)),
    ):
        assert [result for _, result in copy.stream(rows(2))] == expected


def test_training_needs_both_labels(checker):
    with pytest.raises(EopError, match="both supported and unsupported"):
        Checker(checker.recognizer).fit([Case(MILL, MILL, supported=True)])


def test_a_damaged_head_is_refused(tmp_path):
    (tmp_path / "head.json").write_text('{"format": 1, "looks": [{"bias": NaN}]}')
    with pytest.raises(EopError, match="not a checker's head"):
        Checker.from_config({"eda": "toys:Subset", "check": {"head": str(tmp_path / "head.json")}})
