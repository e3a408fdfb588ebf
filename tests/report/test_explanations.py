"""One decision, as the browser and the terminal draw it."""

from dataclasses import replace
from itertools import pairwise

from playwright.sync_api import expect

from eop_py import THREE_WAY, Decision, Diagram, Evidence, Explanation
from eop_py.cli.decisions import show_decision, show_decision_line
from eop_py.report.pages import asset, page

DRAW = """document.querySelector("main").append(
  renderDecision(JSON.parse(document.getElementById("data").textContent)));"""
LINK = Evidence("hot → cold", -0.25, "edit", "WordNet antonym", ((4, 7),), ((0, 4),))
TREE = Diagram("Text", ("a rather wide label", "is", "hot", "very"), (1, -1, 1, 2), tuple("wxyz"))
DEEP = Diagram("Deep", ("x",) * 5000, tuple(range(-1, 4999)), ("dep",) * 5000)
WHY = Explanation("Because.", (LINK,), (TREE,), (), "🔥🔥, hot tea", "cold tea")


def decision(explanation):
    return replace(Decision.from_row("7", THREE_WAY, [0.1, 0.7, 0.2]), explanation=explanation)


def drawn(explanation):
    style, script = asset("decision.css"), asset("decision.js") + DRAW
    return page(
        "", "<main></main>", style=style, script=script, data=decision(explanation).to_dict()
    )


def test_aligned_words_are_marked_linked_and_lit_together(opened):
    shown = opened(drawn(WHY))
    expect(shown.locator(".probability b")).to_have_text(["10.0%", "70.0%", "20.0%"])
    expect(shown.locator("mark.against")).to_have_text(["hot", "cold"])
    expect(shown.locator(".sides path")).to_be_visible()
    shown.locator(".evidence li").hover()
    expect(shown.locator("mark.lit")).to_have_count(2)
    expect(shown.locator(".evidence li")).to_contain_text("0.250hot → coldWordNet antonym")


def test_a_tree_has_parents_above_and_siblings_apart(opened):
    labels = opened(drawn(WHY)).locator(".diagrams text:not(.edge)").all()
    boxes = {label.text_content(): label.bounding_box() for label in labels}
    assert all(boxes[a]["y"] < boxes[b]["y"] for a, b in pairwise(["is", "hot", "very"]))
    wide = boxes["a rather wide label"]
    assert wide["x"] + wide["width"] < boxes["hot"]["x"]


def test_members_point_into_the_texts_of_the_whole(opened):
    member = Explanation("The member said so.", (replace(LINK, weight=None),) * 10, (DEEP,))
    shown = opened(drawn(replace(WHY, evidence=(), diagrams=(), parts=(member,))))
    shown.click(".part summary")
    expect(shown.locator(".part mark")).to_have_text(["hot", "cold"])
    expect(shown.locator(".part .diagrams text.edge")).to_have_count(5000)
    shown.click("text=Show 4 more")
    expect(shown.locator(".part li")).to_have_count(10)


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
