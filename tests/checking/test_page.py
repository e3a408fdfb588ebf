"""`eop check --output F.html`, in real Chromium and by keyboard."""

import json
from pathlib import Path

from playwright.sync_api import expect

from browsing import expect_focus_in_view, marked, press

FILLER = "".join(f"🚚 Depot {number} packs parcels by hand.\r\n\r\n" for number in range(300))
MARKUP = "The </script><img src=x> tag & {{ 7*7 }} stay text."


def test_choosing_a_claim_scrolls_its_source_to_the_cited_sentence(check, page):
    Path("notes").mkdir()
    Path("notes/a.txt").write_text("Otters eat fish.")
    long = f"{FILLER}Refunds take a week.\r\n\r\n{FILLER}"
    Path("notes/b.txt").write_text(long, encoding="utf-16", newline="")
    answer = "Hello! 🎉🎉\n\nRefunds take a week. Otters eat fish. Zebras sing opera."
    ran = check("--source", "notes", "--answer", answer, "--output", "out.html", "--strict")
    assert ran.status == 3
    assert "Not supported" in ran.out
    page.goto(Path("out.html").resolve().as_uri())
    assert page.locator(".answer").text_content() == answer
    expect(page.locator(".details")).to_contain_text("No sentence of the sources comes close")
    source = page.get_by_role("region", name="Source")

    press(page.get_by_role("button", name="Refunds take a week."))
    assert marked(source) == ["Refunds take a week."]
    expect(source.locator("mark")).to_be_in_viewport()
    expect(page.locator(":focus")).to_be_in_viewport()
    expect(page.locator(".citation")).to_have_text("notes/b.txt, line 601")
    assert source.text_content() == long
    expect(source).to_have_css("white-space", "pre-wrap")

    press(page.get_by_role("button", name="Otters eat fish."), "Space")
    assert marked(source) == ["Otters eat fish."]
    press(page.get_by_role("combobox"), "ArrowDown")
    expect(source).to_contain_text("Depot 0")
    assert marked(source) == []


def test_each_verdict_has_its_own_sign_and_underline(check, page):
    check("--source", "Otters eat fish.", "--answer", "Otters eat fish.", "--output", "out.html")
    page.goto(Path("out.html").resolve().as_uri())
    looks = page.locator(".claim").evaluate(
        """claim => ["supported", "contradicted", "unsupported", "not_a_claim"].map((verdict) => {
            claim.dataset.verdict = verdict;
            const { textDecorationLine, textDecorationStyle } = getComputedStyle(claim);
            const sign = getComputedStyle(claim, "::before").content;
            return [sign, textDecorationLine + textDecorationStyle];
        })"""
    )
    signs, underlines = zip(*looks, strict=True)
    assert len(set(signs)) == len(set(underlines)) == 4


def test_a_file_of_cases_is_listed_and_markup_stays_text(check, page):
    source = f"<html><p>Otters eat fish.</p><p>{MARKUP}</p></html>"
    rows = [{"sources": source, "answer": "Otters eat fish."}] * 60
    rows.append({"id": MARKUP, "sources": source, "answer": MARKUP, "question": MARKUP})
    rows.append({"sources": [], "answer": "Zebras sing opera."})
    Path("cases.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert len(check("cases.jsonl", "--output", "out.html", "--json").lines) == 62
    page.goto(Path("out.html").resolve().as_uri())
    page.get_by_role("button", name="Show more (12 left)").press("Enter")
    expect_focus_in_view(page.locator("summary").nth(50))
    press(page.locator("summary").nth(60))
    expect(page.locator(".answer")).to_have_text(MARKUP)
    expect(page.locator(".question")).to_contain_text(MARKUP)
    expect(page.locator(".source")).to_have_text(source)
    expect(page.locator("img")).to_have_count(0)
    page.get_by_label("Show only those").press("Space")
    expect(page.locator("summary", has_text="Otters eat")).to_have_count(0)
    press(page.locator("summary").last)
    expect(page.locator(".check")).to_contain_text("There is no source.")


def test_a_page_replaces_only_an_earlier_page_and_cannot_be_resumed(check):
    Path("mine.html").write_text("<p>Otters eat fish.</p>")
    given = ("--answer", "Otters eat fish.", "--source")
    assert "also the input" in check(*given, "mine.html", "--output", "mine.html").err
    assert "would be lost" in check(*given, "Otters eat fish.", "--output", "mine.html").err
    assert Path("mine.html").read_text() == "<p>Otters eat fish.</p>"
    assert [check(*given, "mine.html", "--output", "out.html").status for _ in "12"] == [0, 0]
    assert "cannot go on with a page" in check("a.jsonl", "--output", "out.html", "--resume").err
    assert "same file" in check("a.jsonl", "--output", "out.html", "--bad-rows", "out.html").err
    assert ".html" in check(*given, "mine.html", "--output", "out.pdf").err
