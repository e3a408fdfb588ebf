"""Text as PDF extractors, word processors, wikis and mail programs give it."""

import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eop_py.toolkit.documents import SegmentIndex, split_document


def readings(document):
    return [segment.reading for segment in split_document(document) if segment.kind != "heading"]


def rows(document):
    return [segment.text for segment in split_document(document) if segment.kind == "row"]


def spans(document):
    return [document[segment.start : segment.end] for segment in split_document(document)]


SENTENCES = [
    "The hirer must return the canoe within 48 hours of collecting it from the Alder Wharf office.",
    "A deposit of $150 is held until Riverside Boats has checked the hull and both paddles.",
    "Children under 12 may travel only with an adult who has signed the safety form.",
    "Bookings made before 1 March cost 15% less than those made later in the season.",
    "No refund is given when the hirer cancels fewer than 3 days before the booking.",
]


@pytest.mark.parametrize("seed", range(60))
def test_wrapping_and_page_breaks_change_no_reading(seed):
    chance = random.Random(seed)
    clauses = [
        f"{number}. {caption}. {' '.join(chance.sample(SENTENCES, 3))}"
        for number, caption in [(4, "HIRE"), (5, "DAMAGE"), (9, "LATE RETURN")]
    ]
    width = chance.randrange(40, 100)
    lines = [line for clause in clauses for line in textwrap.wrap(clause, width)]
    margin = chance.choice(["Page 2 of 5", "\n- 2 -\n", "\n2\n\f", "Hire terms   Page 2 of 5"])
    lines.insert(chance.randrange(1, len(lines)), margin)
    document = "\n".join(lines).replace("\n", chance.choice(["\n", "\r\n"]))
    assert readings(document) == readings("\n\n".join(clauses))
    assert len(readings(document)) == 9
    for segment in split_document(document):
        written = document[segment.start : segment.end].split()
        assert (written[0], written[-1]) == (segment.text.split()[0], segment.text.split()[-1])


def test_a_blank_line_after_every_line():
    paragraph = " ".join(SENTENCES)
    assert readings("\n\n".join(textwrap.wrap(paragraph, 62))) == readings(paragraph)


def test_a_running_header_is_dropped():
    pages = ["Bikes may be left in the", "yard overnight. Locks cost", "nothing to borrow."]
    document = "\n".join(f"Cycle Rules\n{page}\nPage {n}" for n, page in enumerate(pages, 1))
    assert [segment.text for segment in split_document(document)][-2:] == [
        "Bikes may be left in the yard overnight.",
        "Locks cost nothing to borrow.",
    ]


@pytest.mark.parametrize(
    ("broken", "word"),
    [
        ("equip-\nment", "equipment"),
        ("Care-\ntaker's", "Caretaker's"),
        ("WAR-\nRANTY", "WARRANTY"),
        ("equip\u00ad\nment", "equipment"),
        ("long-\nterm", "long-term"),
        ("long-\ning", "longing"),
        ("self-\nservice", "self-service"),
        ("48-\nhour", "48-hour"),
        ("Franco-\nGerman", "Franco-German"),
        ("out-of-\npocket", "out-of-pocket"),
        ("pre-\nand post-sale", "pre- and post-sale"),
        ("co-op or co-\nop", "co-op or co-op"),
        ("checkout or check-\nout", "checkout or checkout"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(broken, word):
    document = f"Ask at the front desk about the {broken} rules."
    assert readings(document) == [f"Ask at the front desk about the {word} rules."]
    assert spans(document) == [document]


def test_a_clause_is_read_with_its_number():
    document = "6. KEYS. Spares cost $9.\n7.1 Noise. Be quiet.\n7.2 Pets stay out.\n8. Bins go out."
    assert readings(document) == [
        "6. KEYS. Spares cost $9.",
        "6. KEYS. 7.1 Noise. Be quiet.",
        "6. KEYS. 7.2 Pets stay out.",
        "8. Bins go out.",
    ]


@pytest.mark.parametrize(
    "answer",
    [
        "1. Open the lid. Wait a minute.\n2. Add water. Close it.",
        "1. **Rest.** Sleep helps.\n2. **Drink.** Water helps.",
        "- cost: low\n- size: small",
        "1. Boil the kettle\n   It takes about four minutes when it is full.\n2. Pour",
    ],
)
def test_a_list_stays_a_list(answer):
    assert {segment.kind for segment in split_document(answer)} == {"item"}


def test_bare_headings():
    document = (
        "WHAT WE REFUSE\n• paint\n• tyres\nOpening hours\nThe yard opens at nine on weekdays.\n"
        "Steps\n1. Book a slot\n2. Bring a permit\nVans pay extra."
    )
    assert readings(document) == [
        "WHAT WE REFUSE. paint.",
        "WHAT WE REFUSE. tyres.",
        "Opening hours. The yard opens at nine on weekdays.",
        "Steps. Book a slot.",
        "Steps. Bring a permit.",
        "Steps. Vans pay extra.",
    ]
    assert split_document(document)[-1].kind == "prose"


def test_a_menu_has_no_headings():
    menu = "Home\nShop\nOffers\nStores\nHelp\nBasket\nWe sell tea.\nShare\nIt ships from Leith."
    assert {segment.kind for segment in split_document(menu)} == {"prose"}


TABLE = [["Room", "Seats", "Day rate"], ["Oak Hall", "80", "$400"], ["Loft", "12", "on request"]]


@pytest.mark.parametrize(
    "write",
    [
        " | ".join,
        "\t".join,
        ",".join,
        " / ".join,
        lambda cells: f"| {' | '.join(cells)} |",
        lambda cells: "".join(cell.ljust(14) for cell in cells).strip(),
        lambda cells: f"||{'||'.join(cells)}||" if "Room" in cells else f"|{'|'.join(cells)}|",
    ],
)
def test_a_table_inside_prose(write):
    lines = [write(cells) for cells in TABLE]
    document = "\n".join(["We have two rooms.", *lines, "Lunch is extra."])
    assert readings(document) == [
        "We have two rooms.",
        "Room: Oak Hall; Seats: 80; Day rate: $400.",
        "Room: Loft; Seats: 12; Day rate: on request.",
        "Lunch is extra.",
    ]
    assert spans(document)[1:3] == lines[1:]


STATEMENT = """(in thousands)
                  FY2031     FY2030
Sales
  Bread          $  61.5    $  58.0
  Cakes             20.5       (3.0)
Total sales         82.0       55.0

Wages               30.1       29.9
Sales rose in the spring."""


@pytest.mark.parametrize("collapse", [str, lambda line: " ".join(line.split())])
def test_a_financial_statement(collapse):
    assert readings("\n".join(map(collapse, STATEMENT.splitlines())))[1:] == [
        "(in thousands): Sales, Bread; FY2031: $61.5 thousand; FY2030: $58.0 thousand.",
        "(in thousands): Sales, Cakes; FY2031: 20.5 thousand; FY2030: -3.0 thousand.",
        "(in thousands): Total sales; FY2031: 82.0 thousand; FY2030: 55.0 thousand.",
        "(in thousands): Wages; FY2031: 30.1 thousand; FY2030: 29.9 thousand.",
        "Sales rose in the spring.",
    ]


@pytest.mark.parametrize(
    ("document", "last"),
    [
        ("Oak | 80 | $400\nElm | 30 | $90\nAsh | 12 | $50", "Ash; 12; $50"),
        ("Colour | red\nWeight | 5 kg\nHeight | 2 m", "Height: 2 m"),
        (
            "Item    Adult   Child\nTea     $3      $2\nJam     $2      $1\nMilk            $1",
            "Item: Milk; Child: $1",
        ),
        (
            "       North       South\n     2030  2031  2030  2031\nTea   1     2     3     4",
            "Tea; North 2030: 1; North 2031: 2; South 2030: 3; South 2031: 4",
        ),
        (
            "   Lite | Max\nSeats: 2 | 9\nDisk: 1 GB | 5 GB",
            "Disk; Lite: 1 GB; Max: 5 GB",
        ),
        (
            "+---+---+\n| Day | Fee |\n+---+---+\n| Mon | $2 |\n+---+---+\n| Tue | $3 |\n+---+---+",
            "Day: Tue; Fee: $3",
        ),
        ("| Day | Fee |\n|---|---|\n| Mon | $2 |\nPay at the door.", "Day: Mon; Fee: $2"),
    ],
)
def test_each_value_gets_its_own_column_or_none(document, last):
    assert rows(document)[-1] == last


@pytest.mark.parametrize(
    "document",
    [
        "It rained.  We stayed in.\nIt cleared.  We went out.\nIt froze.  We left.",
        "1.\tWash the jar\n2.\tFill it\n3.\tSeal it",
        "Results 2030 2031\nTea 4 10 12\nJam 11 13",
        "Here is the output:\n```\na  b  c\n1  2  3\n4  5  6\n```",
    ],
)
def test_what_is_not_safely_a_table(document):
    assert rows(document) == []


def test_dot_leaders():
    document = "Lost card ........ $5\nNew PIN . . . . . . free\nWell.... maybe."
    assert readings(document) == ["Lost card: $5.", "New PIN: free.", "Well.... maybe."]


YAML = """queue:
  retries: 4  # at most
  workers:
  - name: mail
    threads: 2
  note: >
    Drains
    nightly
debug: false
"""


@pytest.mark.parametrize("document", [YAML, f"```yaml\n{YAML}```"])
def test_yaml_keys_keep_their_parents(document):
    assert [segment.text for segment in split_document(document)] == [
        "queue.retries: 4 # at most",
        "queue.workers.name: mail",
        "queue.workers[mail].threads: 2",
        "queue.note: Drains nightly",
        "debug: false",
    ]
    assert spans(document)[2] == "threads: 2"


def email(author, body):
    return f"From: {author}\nDate: 3 May 2031\nSubject: Fair\n{body}\n\n"


def test_an_email_is_read_with_its_sender():
    document = email('"Ida Roe" <ida@x.example>', "I baked a pie. It is big.") + email(
        "bo@x.example", "I will come.\n\n> On 3 May, Al Finch wrote:\n> I cannot."
    )
    found = readings(document)
    assert "Subject: Fair. Ida Roe: I baked a pie. It is big." in found
    assert "Subject: Fair. bo@x.example: I will come." in found
    assert found[-1].endswith("Al Finch: I cannot.")


def test_a_later_email_corrects_an_earlier_one():
    filler = " ".join(f"Stall {number} sells jam." for number in range(40))
    document = email("Ida", f"The raffle is on Monday. {filler}") + email("Ida", "Sorry, Friday.")
    index = SegmentIndex([split_document(document)])
    assert "Sorry, Friday." in index.select("The raffle is on Monday.", 30).reading


@pytest.mark.parametrize("opening", ["From: Leith\nTo: Oban\nDate: 3 May", "From: a@x.example Hi."])
def test_what_is_not_an_emails_header(opening):
    document = f"{opening}\n\nBring a coat."
    assert split_document(document)[-1].speaker == ""


@pytest.mark.parametrize(("full", "short"), [("Clerk (Ida)", "Clerk"), ("Ida Roe, CFO", "Ida Roe")])
def test_a_speaker_keeps_the_fuller_label(full, short):
    document = f"{full}: Hello.\nCaller: Hi.\n{short}: It is paid."
    assert readings(document)[-1] == f"{full}: It is paid."


LINES = [
    *("", " ", "\f", "7", "Page 2", "Terms  Page 2 of 3", "---", "|", "||", "|-|-|", "```", "> a"),
    *("a | b", "| A | B | C |", "A\t1\t2", "\t\tx\ty", "A  1  2", "  B  3", "2030 2031", "A 1 2"),
    *("A,b,c", '"a,b,', "A / 1 / 2", "(in millions)", "Fee ..... $2", "4. RENT. Pay it.", "5. Go"),
    *("5.1 Tax. No.", "Title", "- item", "From: a@b", "Subject:", "key:", "  sub: 1", "- k: |"),
    *("The rent is paid by the ten-", "ant on the first day of", "**", "#", "  A: 1 | 2"),
]


@given(st.lists(st.sampled_from(LINES), max_size=12), st.sampled_from(["\n", "\r\n", "\r"]))
def test_any_lines_give_segments_in_order_and_inside_the_text(lines, line_end):
    document = line_end.join(lines)
    segments = split_document(document)
    assert all(0 <= segment.start < segment.end <= len(document) for segment in segments)
    assert [segment.start for segment in segments] == sorted(segment.start for segment in segments)


def test_a_scale_applies_only_to_amounts():
    table = "|Item|2031|% change|\n|-|-|-|\n|Sales|9|4|\n|Earnings per share|2|1|"
    assert [text.partition("Item: ")[2] for text in readings(f"In $ millions:\n\n{table}")[1:]] == [
        "Sales; 2031: $9 million; % change: 4.",
        "Earnings per share; 2031: 2; % change: 1.",
    ]


def test_a_sentence_goes_on_after_a_number_on_a_line_of_its_own():
    wrapped = "Entry is free for groups of at least\n20\npeople if they book."
    assert readings(wrapped) == [wrapped.replace("\n", " ")]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("It opens on 9 May. Ida is in charge.", 2),
        ("It opens in May. Ida is in charge.", 2),
        ("Pay by 1 Nov. Terms are below.", 2),
        ("It opens on Nov. 9 at noon.", 1),
        ("It opens on 9 Nov. 2031 at noon.", 1),
    ],
)
def test_a_month_may_end_a_sentence(text, count):
    assert len(split_document(text)) == count


def test_short_lines_among_unwrapped_paragraphs_stay_apart():
    lines = ["2 May the first leak was reported by a tenant", "4 May the roofer came"]
    assert spans(" ".join(SENTENCES) + "\n\n" + "\n".join(lines))[-2:] == lines


def test_a_form_feed_does_not_shift_the_offsets():
    assert spans("Tea is free.\n\n\f\nCake is not.") == ["Tea is free.", "Cake is not."]
