"""One decision, as the browser and the terminal draw it."""

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from browsing import expect_focus_in_view, marked, press
from eop_py import THREE_WAY, Decision, Diagram, Evidence, Explanation
from eop_py.cli.decisions import show_decision, show_decision_line
from eop_py.report.pages import DECISION_VIEW, page

LINK = Evidence("hot → cold", -0.25, "edit", "WordNet antonym", ((4, 7),), ((0, 4),))
TREE = Diagram("Text", ("a rather wide label", "is", "hot", "very"), (1, -1, 1, 2), tuple("wxyz"))
DEEP = Diagram("Deep", ("x",) * 5000, tuple(range(-1, 4999)), ("dep",) * 5000)
WHY = Explanation("Because.", (LINK,), (TREE,), (), "🔥🔥, hot tea", "cold tea")


def decision(explanation):
    return replace(Decision.from_row("7", THREE_WAY, [0.1, 0.7, 0.2]), explanation=explanation)


@pytest.fixture
def drawn(opened, tmp_path):
    script = tmp_path / "draw.js"
    script.write_text('document.querySelector("main").append(...pageData.map(renderDecision));')
    files = [*DECISION_VIEW, script]
    return lambda *shown: opened(page("", "<main></main>", files, [d.to_dict() for d in shown]))


def test_aligned_words_are_marked_linked_and_lit_together(drawn):
    shown = drawn(decision(WHY))
    expect(shown.locator(".probability b")).to_have_text(["10.0%", "70.0%", "20.0%"])
    expect(shown.locator("mark.against")).to_have_text(["hot", "cold"])
    expect(shown.locator(".sides path")).to_be_visible()
    shown.locator(".evidence li").hover()
    expect(shown.locator("mark.lit")).to_have_count(2)
    expect(shown.locator(".evidence li")).to_contain_text("0.250hot → coldWordNet antonym")


def test_a_tree_has_parents_above_and_siblings_apart(drawn):
    labels = drawn(decision(WHY)).locator(".diagrams text:not(.edge)").all()
    boxes = {label.text_content(): label.bounding_box() for label in labels}
    assert all(boxes[a]["y"] < boxes[b]["y"] for a, b in pairwise(["is", "hot", "very"]))
    wide = boxes["a rather wide label"]
    assert wide["x"] + wide["width"] < boxes["hot"]["x"]


def test_members_point_into_the_texts_of_the_whole(drawn):
    member = Explanation("The member said so.", (replace(LINK, weight=None),) * 10, (DEEP,))
    shown = drawn(decision(replace(WHY, evidence=(), diagrams=(), parts=(member,))))
    press(shown.get_by_text("What each member said"))
    press(shown.locator(".part summary"))
    expect(shown.locator(".part mark")).to_have_text(["hot", "cold"])
    expect(shown.locator(".part .diagrams text.edge")).to_have_count(5000)
    press(shown.get_by_role("button", name="Show more (4 left)"))
    expect(shown.locator(".part .evidence li")).to_have_count(10)
    expect_focus_in_view(shown.locator(".part .evidence li").nth(6))


def test_background_is_unmarked_and_listed_only_on_request(drawn, capsys):
    read = Evidence("all of it", 0.9, "passage", None, ((0, 11),), ((0, 8),), background=True)
    with_background = decision(replace(WHY, evidence=(read, LINK)))
    shown = drawn(with_background)
    assert marked(shown.locator(".sides")) == ["hot", "cold"]
    legend = shown.get_by_role("list", name="Legend")
    expect(legend).to_have_text("Lowered the probability of contradiction")
    expect(shown.get_by_text("all of it")).to_have_count(0)
    press(shown.get_by_text("All else that was read"))
    expect(shown.get_by_text("all of it")).to_be_visible()
    show_decision(with_background)
    assert "all of it" not in capsys.readouterr().out


def test_probabilities_sum_to_100_alike_in_the_page_and_the_terminal(drawn, capsys):
    rows = [[1 / 3] * 3, [0.00055, 0.00055, 0.9989], [0, 0, 1], [0.29, 0.57, 0.14]]
    rows += np.random.default_rng(0).dirichlet([0.3] * 3, 60).tolist()
    decisions = [Decision.from_row("", THREE_WAY, row) for row in rows]
    in_page = drawn(*decisions).locator(".probability b").all_text_contents()
    for each in decisions:
        show_decision(each)
    assert re.findall(r"[\d.]+%", capsys.readouterr().out) == in_page
    assert in_page[:3] == ["33.3%", "33.3%", "33.4%"]  # The tie goes to the last label.
    tenths = np.reshape([int(re.sub(r"\D", "", figure)) for figure in in_page], (-1, 3))
    assert (tenths.sum(axis=1) == 1000).all()
    assert (abs(tenths - 1000 * np.array(rows)) < 1).all()


def test_the_terminal_shows_probabilities_evidence_trees_and_members(capsys):
    show_decision(decision(replace(WHY, parts=(Explanation("A member.", diagrams=(DEEP,)),))))
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "contradiction"
    assert [line.split()[1] for line in lines[1:4]] == ["10.0%", "70.0%", "20.0%"]
    assert "-0.250 ████████ hot → cold [WordNet antonym]" in lines
    tree = lines.index("is x")
    assert lines[tree + 1 : tree + 4] == ["├─ a rather wide label w", "└─ hot y", "└─ very z"]
    assert "▸ A member." in lines
    assert "4,920 more" in lines[-1]


def test_users_text_cannot_command_the_terminal_or_break_a_line(capsys):
    hostile = "\x1b[2J[bold]x[/bold]\n:smile:"
    show_decision_line(replace(decision(None), id=f"a\tb{hostile}"))
    assert capsys.readouterr().out.split("\t")[1:] == ["contradiction", "0.700\n"]
    evidence = Evidence(hostile, 0.5, hostile, hostile)
    diagram = Diagram(hostile, (hostile,), (-1,), (hostile,))
    show_decision(decision(Explanation(hostile, (evidence,), (diagram,), text="[red]t")))
    out = capsys.readouterr().out
    assert "\x1b" not in out
    assert out.count("[bold]x[/bold]") == out.count(":smile:") == 7
