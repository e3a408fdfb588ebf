import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eop_py import normalise
from eop_py.toolkit.documents import SegmentIndex, split_document, split_sentences


def readings(document):
    return [segment.reading for segment in split_document(document)]


def spans(document):
    return [document[segment.start : segment.end] for segment in split_document(document)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ask Asst. Prof. Oyelaran. She knows.", ["Ask Asst. Prof. Oyelaran.", "She knows."]),
        ("It weighs approx. 5 kg. Use v3.2 now.", ["It weighs approx. 5 kg.", "Use v3.2 now."]),
        ('"Why?" he asked. Nobody knew.', ['"Why?" he asked.', "Nobody knew."]),
        ('She said "Stop. It is late." We left.', ['She said "Stop.', 'It is late."', "We left."]),
        ("the bus is late. i will walk.", ["the bus is late.", "i will walk."]),
        ("雨が降った。道が濡れた。", ["雨が降った。", "道が濡れた。"]),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in split_sentences(text)] == expected


@pytest.mark.parametrize(
    ("language", "first"),
    [("de", "Der 80. Geburtstag war im 19. Jahrhundert."), ("it", "Cadde nel 44 a.C. a Roma.")],
)
def test_an_ordinal_or_an_initial_ends_no_sentence(language, first):
    assert split_sentences(f"{first} Basta.", language)[0] == (0, len(first))


PROSE = (
    "The library on Mill Lane opens at nine and closes at five from Monday to Saturday. Members of "
    "the Friends of the Library may borrow up to twelve books. Fines were abolished in 2019."
)


@pytest.mark.parametrize("width", [40, 55, 72, 80])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wraps_do_not_end_sentences(width, line_end):
    assert readings(line_end.join(textwrap.wrap(PROSE, width))) == readings(PROSE)
    assert len(readings(PROSE)) == 3


def test_lines_of_fields_stay_apart():
    assert spans("Colour: red\nSize: large\nMade in Peru") == [
        "Colour: red",
        "Size: large",
        "Made in Peru",
    ]


def test_markdown():
    document = (
        "# Pool\n\n## Rules\n\nSwim **only** in [lanes](https://x.example/a_(b)).[^1]\n\n"
        "The following items are banned:\n\n- Glass\n- Balls\n\nTo hire a lane:\n\n"
        "1. Call the `front` desk a day ahead\n\n"
        "| Ticket | Price |\n|---|---|\n| Child | *$2* |\n\n"
        "```ini\ndepth = 2\n```\n"
    )
    assert [reading.removeprefix("Pool. Rules. ") for reading in readings(document)[2:]] == [
        "Swim only in lanes.",
        "The following items are banned:",
        "Glass are banned.",
        "Balls are banned.",
        "To hire a lane:",
        "To hire a lane: Call the front desk a day ahead.",
        "To hire a lane: Ticket: Child; Price: $2.",
        "To hire a lane: depth = 2.",
    ]
    assert "| Child | *$2* |" in spans(document)


def test_a_number_is_not_lost_as_a_list_marker():
    assert readings("42.") == ["42."]
    assert "1987" in " ".join(readings("1987. The mill closed."))


def test_html():
    document = (
        "<!DOCTYPE html><html><title>Fish &amp; Co</title><style>p {color: red}</style><body>"
        "<script>var a = 'Cod is free.';</script><p>Cod costs <b>&pound;9</b>. It comes\nwith "
        "peas.<table><tr><th>Day<th>Hours<tr><td>Friday<td>12 to 9</table></body></html>"
    )
    assert readings(document)[1:] == [
        "Fish & Co. Cod costs £9.",
        "Fish & Co. Cod costs £9. It comes with peas.",
        "Fish & Co. Day: Friday; Hours: 12 to 9.",
    ]
    assert spans(document)[1] == "Cod costs <b>&pound;9</b>."


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ("<p>Tea costs <del>$9</del> $4.</p>", ["Tea costs $4."]),
        ("Tea costs ~~$9~~ <s>$7</s> $4.", ["Tea costs $4."]),
        ("The crate is 20*30*40 cm.", ["The crate is 20\u00d730\u00d740 cm."]),
        ("Type <your name> <b>here</b>.", ["Type <your name> here."]),
        ("00:01.000 --> 00:03.000\n<v Ida>I bake.</v>", ["Ida: I bake."]),
        ("Tea is free【4:0†source】.", ["Tea is free."]),
        (
            "On 3 May 2025, at 9:05 AM, Ida Roe <i@x.example> wrote:\n> It is Friday. I will bake.",
            ["Ida Roe: It is Friday.", "Ida Roe: I will bake."],
        ),
        (
            '<table><tr><th rowspan=2>Plan<th colspan="2">Price<tr><th>monthly<th>yearly'
            "<tr><td rowspan=2>Plus<td>$2<td>$20</td><tr><td colspan=2>free</table>",
            [
                "Plan: Plus; Price monthly: $2; Price yearly: $20.",
                "Plan: Plus; Price monthly: free; Price yearly: free.",
            ],
        ),
    ],
)
def test_markup_that_carries_meaning(document, expected):
    statements = [segment.statement for segment in split_document(document)]
    assert statements[-len(expected) :] == expected


RECORDS = {"shop": {"giftWrap": False, "phone": None}, "stock": [{"item": "café", "left": 3}]}


@pytest.mark.parametrize("write", [json.dumps, repr, lambda value: json.dumps(value, indent=2)])
def test_json(write):
    expected = ["shop. gift Wrap: no.", "shop. phone: unknown.", "stock. item: café; left: 3."]
    assert readings(write(RECORDS)) == expected


def test_a_long_json_value_is_split_with_its_records_name():
    review = {
        "name": "Mill Inn",
        "review": 'The "soup" was cold.\nWe waited. ' + "Very " * 20 + "slow.",
    }
    document = json.dumps([review])
    assert readings(document)[1] == 'Mill Inn. review. The "soup" was cold.'
    assert spans(document)[1:3] == ['The \\"soup\\" was cold.', "We waited."]


@pytest.mark.parametrize("separator", ",;\t")
def test_csv(separator):
    document = 'plan,price\r\nBasic,"5 a month"\r\nPlus,9\r\n'.replace(",", separator)
    assert readings(document) == ["plan: Basic; price: 5 a month.", "plan: Plus; price: 9."]


@pytest.mark.parametrize(
    "document",
    [
        "Price list,,\n,,\nplan,price,seats\nFree,0,3\nPlus,9,20\n",
        "Exported on Monday\n\nplan,price,seats\nFree,0,3\n  \nPlus,9,20",
        "sep=;\nplan;price;seats\nFree;0;3\nPlus;9;20\n",
        "plan, price, seats\nFree, 0, 3\nPlus , 9, 20\n",
        "plan,price,seats,\nFree,0,3,\nPlus,9,20,\n",
    ],
)
def test_csv_as_people_save_it(document):
    rows = [segment.text for segment in split_document(document) if segment.kind == "row"]
    assert rows == ["plan: Free; price: 0; seats: 3", "plan: Plus; price: 9; seats: 20"]


def test_prose_that_looks_like_data_stays_prose():
    assert readings("Well, yes\nNo, never") == ["Well, yes.", "No, never."]
    assert readings("It cost 1,000.\nNow 2,000.") == ["It cost 1,000.", "Now 2,000."]
    assert readings("[Draft] The mill closed.") == ["[Draft] The mill closed."]


def test_each_sentence_of_a_turn_has_its_speaker():
    document = "[00:01] Host: Welcome. We start at ten.\n[00:09] Guest (remote): Thanks."
    assert readings(document) == [
        "Host: Welcome.",
        "Host: We start at ten.",
        "Guest (remote): Thanks.",
    ]


WORDS = ["Tea", "cafe\u0301", "🙂", "👩\u200d🔬", "naïve", "北京", "x&y", "42", "ends.", "Why?"]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=6).map(" ".join)
FORMS = {
    "plain": lambda parts, end: (end * 2).join(parts),
    "list": lambda parts, end: end.join(f"- **{part}**" for part in parts),
    "quote": lambda parts, end: end.join(f"> {part}" for part in parts),
    "html": lambda parts, end: end.join(f"<p>{part.replace('&', '&amp;')}</p>" for part in parts),
}


@given(
    st.lists(SENTENCES, min_size=1, max_size=5),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(list(FORMS)),
)
def test_offsets_hold_exactly_each_segments_words(parts, line_end, form):
    def words(text):
        return [word for word in normalise(text).split() if any(map(str.isalnum, word))]

    document = FORMS[form](parts, line_end)
    segments = split_document(document)
    for segment in segments:
        written = document[segment.start : segment.end].replace("&amp;", "&").replace("*", "")
        assert words(written) == words(segment.text)
    assert [word for segment in segments for word in words(segment.text)] == words(" ".join(parts))


PIECES = [
    *WORDS,
    *"#-*_`|>[]()<&\\\"'{}:,\t \n\r\0",
    "```",
    "<p>",
    "</p>",
    "<td>",
    "1.",
    "---",
    "\r\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_gives_segments_in_order_and_inside_it(document):
    segments = split_document(document)
    assert all(0 <= segment.start < segment.end <= len(document) for segment in segments)
    assert [segment.start for segment in segments] == sorted(segment.start for segment in segments)


FILLER = [
    f"Shelf {number} holds spare {thing}." for number in range(60) for thing in ("bolts", "nuts")
]


def select(claim, *documents, words=40):
    return SegmentIndex(map(split_document, documents)).select(claim, words)


def test_evidence_comes_from_every_source_in_its_order():
    first = " ".join([*FILLER, "The kiln reaches 900 degrees.", *FILLER])
    second = " ".join([*FILLER, "The glaze contains cobalt.", *FILLER])
    reading = select(
        "The glaze has cobalt and the kiln reaches 900 degrees.", first, second
    ).reading
    assert 0 <= reading.index("The kiln reaches") < reading.index("The glaze contains")
    assert len(reading.split()) <= 40


def test_a_pronoun_brings_its_referent():
    document = " ".join([*FILLER, "The kiln is new.", "It is blue.", "It burns propane.", *FILLER])
    assert "The kiln is new." in select("Something burns propane.", document, words=10).reading


def test_compounds_match_however_they_are_written():
    document = " ".join([*FILLER, "We offer take-out.", *FILLER, "There is WiFi.", *FILLER])
    assert "take-out" in select("Takeout is possible.", document).reading
    assert "WiFi" in select("You get Wi-Fi.", document).reading


def test_a_later_correction_is_selected_though_it_shares_no_word():
    chat = [f"{'AB'[number % 2]}: {line}" for number, line in enumerate(FILLER)]
    turns = ["A: The launch is on Tuesday.", *chat, "A: Sorry, make that Friday.", *chat]
    assert "make that Friday" in select("The launch is on Tuesday.", "\n".join(turns)).reading
