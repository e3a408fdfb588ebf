import pytest


@pytest.fixture
def facts(checker):
    def read(answer, question=None, sources=""):
        claims = checker.check(sources, answer, question).claims
        return [fact for claim in claims for fact in claim.facts]

    return read


@pytest.mark.parametrize(
    "answer",
    [
        "Hello! Great question. I'd be happy to help.",
        "Certainly! Here's what I found:",
        "I hope this helps. If you have any other questions, feel free to ask!",
        "I don't know.",
        "I'm sorry, but I couldn't find anything about parking in the documents.",
        "The provided context does not mention the opening hours.",
        "Would you like me to look up the timetable?",
        "Sources: [1], [2]",
        "Sources:\n- [1] guide.md\n- https://x.example/guide",
        "Sorry about that! My apologies for the mix-up. Good luck with your visit!",
        "Let's break it down.",
        "The documents don't say, so it's best to contact the museum.",
        "I hope this helps, and have a great day!",
        "Kind regards,\nMuseum Support",
        "As an AI, I can't access your booking. You may want to check with the front desk.",
        "Unfortunately, that isn't covered in the help articles I have.",
        "```sh\nmake install\n```",
        "",
    ],
)
def test_talk_is_not_a_claim(checker, answer):
    result = checker.check("The museum opens at ten.", answer)
    assert (result.supported, result.score) == (None, None)
    assert {claim.verdict for claim in result.claims} <= {"not_a_claim"}


@pytest.mark.parametrize(
    "answer",
    [
        "Sure, the museum opens at ten.",
        "According to the provided documents, the museum opens at ten [2].",
        "The article states that the museum opens at ten (source: guide.md).",
        "The museum opens at ten [doc1].",
        "I can't say when it closes, but the museum opens at ten.",
        "I'm glad to say that the museum opens at ten.",
        "I'm sorry that the museum opens at ten.",
        "I hope this helps, and remember that the museum opens at ten.",
        "The guide doesn't mention a change, so the museum opens at ten.",
        "I can't help with that, because the museum opens at ten.",
        "Don't forget that the museum opens at ten.",
        "Please note that the **museum** opens at ten.[^1]",
    ],
)
def test_a_claim_is_found_inside_talk(facts, answer):
    assert facts(answer) == ["The museum opens at ten."]


@pytest.mark.parametrize(
    "answer",
    [
        "Thanks to a grant, the museum is free.",
        "Hope Street is closed.",
        "I hope you enjoy your free 90-day pass!",
        "Thank you cards cost $2.",
        "The data center does not include a generator.",
        "If you have a ticket, you can enter.",
        "So-called express trains stop here.",
        "-5 is the lowest setting.",
    ],
)
def test_a_claim_that_looks_like_talk_is_kept_whole(facts, answer):
    assert facts(answer) == [answer]


@pytest.mark.parametrize(
    ("question", "answer", "fact"),
    [
        ("How tall is the tower?", "Ninety metres.", "The tower is ninety metres."),
        ("Who designed the bridge?", "A local engineer", "A local engineer designed the bridge."),
        ("Who pays for repairs?", "The landlord does.", "The landlord pays for repairs."),
        ("Which plan has backups?", "The Plus plan.", "The Plus plan has backups."),
        ("When does the shop close?", "6 pm", "The shop does close at 6 pm."),
        ("How many rooms does the hotel have?", "42.", "The hotel does have 42 rooms."),
        ("Can I pay by card?", "Yes, you can.", "You can pay by card."),
        ("Hi there. Can I pay by card? Thanks!", "Of course!", "You can pay by card."),
        ("Can you help me?", "Yes! Entry is free.", "Entry is free."),
        ("Is it open and is it free?", "No.", "Is it open and is it free? No."),
        ("What now?", "Feel free to swap it for a voucher.", "You can swap it for a voucher."),
        ("Does the tour include lunch?", "No.", "The tour does not include lunch."),
        ("How tall is the tower?", "It is very tall.", "The tower is very tall."),
    ],
)
def test_a_short_answer_is_read_with_its_question(facts, question, answer, fact):
    assert facts(answer, question) == [fact]


@pytest.mark.parametrize(
    ("answer", "last"),
    [
        ("The kettle is steel. It boils fast. Its lid is glass.", "The kettle's lid is glass."),
        ("The tickets are cheap. They are sold online.", "The tickets are sold online."),
        ("The kettle is steel. It is easy to clean the lid.", "It is easy to clean the lid."),
        ("The tickets are cheap. He bought two.", "He bought two."),
    ],
)
def test_a_pronoun_is_read_as_its_referent(facts, answer, last):
    assert facts(answer)[-1] == last


def test_the_sources_settle_which_referent_is_meant(facts):
    answer = "The hotel has a sauna. It closes at nine."
    assert facts(answer, sources="The sauna closes at nine.")[-1] == "The sauna closes at nine."
    assert facts(answer, sources="The hotel closes at nine.")[-1] == "The hotel closes at nine."


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (
            "The inn has a garden and serves lunch.",
            ["The inn has a garden.", "The inn serves lunch."],
        ),
        ("The inn is old, but the roof is new.", ["The inn is old.", "The roof is new."]),
        (
            "If it rains, the match stops and the fans get a refund.",
            ["If it rains, the match stops.", "If it rains, the fans get a refund."],
        ),
        ("You can pay online or call the office.", None),
        ("Guests must not smoke inside and leave the door open.", None),
        ("The firm designs and builds boats.", None),
        ("Fill the tank with water.", ["You should fill the tank with water."]),
    ],
)
def test_joined_facts_are_divided_only_where_that_keeps_the_meaning(facts, answer, expected):
    assert facts(answer) == (expected or [answer])


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (
            "You may bring these things:\n- Snacks\n- Water",
            ["You may bring snacks.", "You may bring water."],
        ),
        ("The fare includes:\n\n1. Breakfast", ["The fare includes breakfast."]),
        ("Plus costs $9 and includes:\n- Audit logs", ["Plus costs $9 and includes Audit logs."]),
        ("You need one of these:\n- A pass\n- A ticket", ["You need a pass or a ticket."] * 2),
        ("## Plus plan\n- Price: $9", ["Plus plan: Price: $9."]),
        ("For members:\n- The sauna is free.", ["For members: The sauna is free."]),
        (
            "The inn won a prize in 2020:\n- The chef is Danish.",
            ["The inn won a prize in 2020.", "The chef is Danish."],
        ),
        ("| Room | Beds |\n|--|--|\n| Suite | 2 |", ["Room: Suite; Beds: 2."]),
    ],
)
def test_an_item_is_read_with_its_lead_in(facts, answer, expected):
    assert facts(answer) == expected


@pytest.mark.parametrize(
    "answer",
    [
        "Congratulations on the new job! Safe travels!",
        "I'm sorry you had to queue. Enjoy your stay!",
        "The visitor guide I have doesn't mention parking.",
        "Your lease does not say who clears the snow.",
    ],
)
def test_good_wishes_and_gaps_in_a_document_are_not_claims(facts, answer):
    assert facts(answer) == []


@pytest.mark.parametrize(
    ("answer", "fact"),
    [
        ("According to the visitor guide, the museum is free.", "The museum is free."),
        ("Your booking email says that the museum is free.", "The museum is free."),
        ("The good news is that the museum is free.", "The museum is free."),
        ("The museum is also free, though.", "The museum is free."),
        ("The museum, however, is free.", "The museum is free."),
        ("It is small, though, so come early.", "It is small, so you should come early."),
        ("Just remember to bring a ticket.", "You should bring a ticket."),
        ("Don't forget to bring a ticket.", "You should bring a ticket."),
        ("The ferry leaves at 2 p.m. ET on Fridays.", None),
        ("Just over a third of the rooms are open.", None),
        ("The tower is also known as the Needle.", None),
        ("The policy does not cover floods.", None),
        ("The minister did not say when it opens.", None),
        ("The soup keeps for a week, but leave the cream out.", None),
    ],
)
def test_a_fact_loses_its_signposts_and_nothing_else(facts, answer, fact):
    assert facts(answer) == [fact or answer]


@pytest.mark.parametrize(
    ("question", "answer", "expected"),
    [
        ("Can I pay by card?", "I'm afraid not.", ["You can not pay by card."]),
        ("Can I pay by card?", "Unfortunately not.", ["You can not pay by card."]),
        ("Does the contract auto-renew?", "Yes.", ["The contract does auto-renew."]),
        ("Is the tour free?", "Partly. Children go free.", ["Children go free."]),
        ("Is it open?", "Absolutely! Entry is free.", ["It is open.", "Entry is free."]),
        ("Could you list the prices?", "Of course! Entry is free.", ["Entry is free."]),
        ("What does it cost?", "Sure! Entry is free.", ["Entry is free."]),
        ("Can I drive?", "Yes, you can drive.", ["You can drive."]),
        (None, "## Entry is free\n\nThe hall is old.", ["Entry is free.", "The hall is old."]),
        ("card ok?", "No. The shop takes only cash.", ["The shop takes only cash."]),
        ("Where are my bags?", "They're in the hall.", ["Your bags are in the hall."]),
    ],
)
def test_a_reply_is_read_as_the_asker_would_read_it(facts, question, answer, expected):
    assert facts(answer, question) == expected


def test_splitting_keeps_the_letter_that_ends_a_figure(facts):
    answer = "Management lowered its profit guidance to £88\u201394m and held the dividend."
    assert "94m" in facts(answer)[0]


def test_a_yes_is_checked_if_the_rest_of_its_sentence_dodges_the_question(facts):
    question, sunday = "Does the shop open on Sundays?", "The shop does open on Sundays."
    assert sunday in facts("Yes, the shop opens at nine.", question)
    assert sunday not in facts("Yes, the shop opens at nine on Sundays.", question)
    assert sunday not in facts("Yes, but only in the summer months.", question)


@pytest.mark.parametrize(
    ("answer", "fact"),
    [
        ("It is $5.\nThe rule is on Page 3 of 7\nIt is old.", "The rule is on Page 3 of 7."),
        ("1. Free Delivery. It ships today.\n2. Lifetime Cover. It is new.", "Lifetime Cover."),
        ("No Refunds\nYou must keep the receipt in order to exchange it.", "No Refunds."),
    ],
)
def test_no_line_of_an_answer_is_taken_for_a_pages_layout(facts, answer, fact):
    assert fact in facts(answer)


def test_a_person_is_not_it(facts):
    assert facts("Maria booked the hall, but it is small.")[-1] == "The hall is small."


def test_a_condition_does_not_reach_past_but(facts):
    assert facts("If you book early, the tour is free, but lunch costs $9.") == [
        "If you book early, the tour is free.",
        "Lunch costs $9.",
    ]


def test_a_lead_in_that_only_counts_its_items_is_left_out(facts):
    answer = "There are two things to keep in mind:\n- Start date: 1 May\n- Price: $9"
    assert facts(answer) == ["Start date: 1 May.", "Price: $9."]
