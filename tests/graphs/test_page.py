"""A graph's page, in real Chromium and by keyboard."""

from pathlib import Path

from playwright.sync_api import expect

from browsing import expect_focus_in_view, marked, press, type_in
from eop_py.graphs.hierarchy import Hierarchy
from eop_py.graphs.views import FORMATS

COMPLAINTS = Hierarchy(
    groups=[
        ["The service was bad"],
        ["The train was late", "😡 It didn\u2019t arrive on time", "The train was late"],
        ["The Cafe\u0301 was closed"],
        ["Nice staff"],
    ],
    edges=[(1, 0), (2, 0)],
    totals=[5, 3, 1, 1],
)


def search(page, query):
    type_in(page.get_by_role("searchbox"), query)
    return marked(page.locator("#groups"))


def test_the_command_writes_a_page_that_folds_out_and_keeps_markup_as_text(eop, page):
    Path("subset.yaml").write_text("eda: toys:Subset\n")
    Path("given.txt").write_text("late train\n<img src=x> late train</script>\ncold tea\n")
    eop("graph", "given.txt", "--config", "subset.yaml", "--output", "out.html")
    page.goto(Path("out.html").resolve().as_uri())
    expect(page.locator(".statement")).to_have_text(["late train", "cold tea"])
    press(page.locator("summary"))
    expect(page.get_by_text("<img src=x> late train</script>")).to_be_visible()
    assert search(page, "<img") == ["<img"]
    assert page.locator("img").count() == 0


def test_a_groups_second_statement_is_shown_and_marked_under_its_parents(opened):
    page = opened(FORMATS[".html"](COMPLAINTS))
    assert search(page, "ARRIVE") == ["arrive"]
    expect(page.locator("details details .same mark")).to_be_in_viewport()
    expect(page.locator("summary .statement")).to_have_text(
        ["The service was bad", "The train was late (2 times)"]
    )
    expect(page.get_by_text("closed")).to_have_count(0)
    press(page.get_by_role("button", name="Show more"))
    expect_focus_in_view(page.locator(".leaf", has_text="closed"))


def test_search_ignores_word_order_apostrophes_and_accents(opened):
    page = opened(FORMATS[".html"](COMPLAINTS))
    assert search(page, "late train") == ["train", "late"]
    assert search(page, "didn't") == ["didn\u2019t"]
    assert search(page, "café") == search(page, "cafe") == ["Cafe\u0301"]
    assert search(page, "late staff") == []
    expect(page.locator("#groups")).to_have_text("No statement has all of those words.")


def test_twenty_thousand_statements_are_never_all_drawn(opened):
    """Groups 0 to 4,999 are a chain, 5,000 to 9,999 are under group 0, and the rest stand alone."""
    groups = [[f"statement x{number}x"] for number in range(19_000)]
    groups[0] += [f"statement y{number}y" for number in range(1000)]
    edges = [(number, number - 1 if number < 5000 else 0) for number in range(1, 10_000)]
    page = opened(FORMATS[".html"](Hierarchy(groups, edges, [1] * len(groups))))
    expect(page.locator("#summary")).to_have_text("20,000 statements in 19,000 groups.")
    press(page.locator("summary"))
    expect(page.get_by_text("y0y")).to_be_visible()
    assert page.locator("*").count() < 3000
    for query, found in [("statement", "20,000"), ("x4999x", "1"), ("x9999x", "1")]:
        page.get_by_role("searchbox").fill(query)
        expect(page.get_by_role("status")).to_contain_text(f"{found} statement")
        assert page.locator("*").count() < 3000
    expect(page.locator("mark")).to_have_text(["x9999x"])
