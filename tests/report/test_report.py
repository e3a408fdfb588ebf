import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import expect_focus_in_view, press, type_in
from eop_py import THREE_WAY, TWO_WAY, Decision, Pair, score
from eop_py.report.breakdown import break_down
from eop_py.report.results import Results
from eop_py.report.run_report import run_report
from eop_py.runtime.signature import Signature

MARKUP = "</script><!--<script><img src=x onerror=console.log(1)><b>bold</b> &amp; {{ 7*7 }}"


def report_of(pairs, guesses, labels=THREE_WAY):
    doubt = 0.2 / (len(labels) - 1)
    decisions = [
        Decision.from_row(pair.id, labels, [0.8 if own is guess else doubt for own in labels])
        for pair, guess in zip(pairs, guesses, strict=True)
    ]
    labelled = any(pair.label for pair in pairs)
    metrics = score(zip(pairs, decisions, strict=True)) if labelled else None
    results = Results(pairs, decisions, metrics, Signature({}, {}, {}, {}))
    return run_report("A run", "About it.", results, "Nothing was explained.")


def test_a_runs_report_shows_its_scores_and_explains_its_surest_errors(eop, opened):
    flags = ("--set", "knowledge=[]", "--explain-errors", 2, "--output", "out", "--json")
    scores = eop("run", "--config", "adarte_sample.yaml", *flags).json
    errors = round(scores["pairs"] * (1 - scores["accuracy"]))
    page = opened(Path("out/report.html").read_text())
    expect(page.locator(".figures b").first).to_have_text(f"{scores['accuracy']:.1%}")
    counts = [str(count) for row in scores["confusion"].values() for count in row.values()]
    expect(page.locator(".confusion [data-share]")).to_have_text(counts)
    expect(page.locator(".calibration circle")).to_have_count(len(scores["calibration"]))
    expect(page.locator("#bound")).to_contain_text(f"Only the 2 surest of the {errors}")
    expect(page.locator("code")).to_have_text(scores["signature"])
    first, third = page.locator(".entry").nth(0), page.locator(".entry").nth(2)
    first.locator("summary").click()
    expect(first.locator(".diagrams svg")).to_have_count(2)
    expect(first.locator(".sides mark").first).to_be_visible()
    third.locator("summary").click()
    expect(third).to_contain_text("Not explained")


def test_markup_stays_text_everywhere(eop, opened):
    rows = [
        {"id": f"{MARKUP}{n}", "text": MARKUP, "hypothesis": f"No {MARKUP}", "label": label}
        | {MARKUP: f"<i>{n % 2}</i>"}
        for n, label in enumerate(THREE_WAY * 2)
    ]
    Path("test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    eop("run", "--config", "adarte_sample.yaml", "--test", "test.jsonl", "--output", "<i>out")
    page = opened(Path("<i>out/report.html").read_text())
    page.locator(".entry summary").first.click()
    for place in (".entry .pair > span", ".sides p"):
        expect(page.locator(place).first).to_have_text(MARKUP)
    expect(page.locator("h1")).to_have_text("<i>out")
    expect(page.locator(".breakdowns h2")).to_have_text(f"By {MARKUP}")
    expect(page.locator("img, i, b:text-is('bold')")).to_have_count(0)


@pytest.fixture
def errors(opened):
    """A report on 300 errors, of which a third are about a late train."""
    texts = ["The train was late", "The bus didn\u2019t stop", "A cat slept"]
    pairs = [Pair(texts[n // 100], "A claim", THREE_WAY[n % 3], str(n)) for n in range(300)]
    return opened(report_of(pairs, [THREE_WAY[(n + 1) % 3] for n in range(300)]))


def test_back_forward_and_reload_keep_the_filtered_list(errors):
    def expect_filtered(open_ids):
        expect(errors.locator("#count")).to_have_text("33 of 300")
        expect(errors.get_by_label("Search")).to_have_value("train")
        expect(errors.get_by_label("Gold label")).to_have_value("contradiction")
        expect(errors.locator(".entry[open]:has(.decision) .id")).to_have_text(open_ids)

    press(errors.get_by_label("Search"), "t")
    errors.keyboard.type("rain")
    press(errors.get_by_label("Gold label"), "c")
    press(errors.locator(".entry summary").nth(1))
    expect_filtered(["4"])
    errors.go_back()
    expect_filtered([])
    errors.go_forward()
    expect_filtered(["4"])
    errors.reload()
    expect_filtered(["4"])
    for count in ("33 of 300", "100 of 300", "300"):
        errors.go_back()
        expect(errors.locator("#count")).to_have_text(count)
    errors.evaluate("location.hash = 'gold=nonsense&page=99&open=x'")
    expect(errors.locator("#position")).to_have_text("Page 12 of 12")


def test_the_label_filters_say_which_is_gold_and_which_is_predicted(errors):
    for name, key, label in [
        ("Gold label", "n", "neutral"),
        ("Predicted label", "e", "entailment"),
    ]:
        press(errors.get_by_label(name), key)
        expect(errors.get_by_label(name)).to_have_value(label)
        assert errors.locator("label", has_text=name).inner_text().startswith(name)
    expect(errors.locator("#count")).to_have_text("100 of 300")
    expect(errors.locator(".labels").first).to_have_text("gold neutral predicted entailment 80.0%")


def test_focus_follows_a_matrix_cell_and_next(errors):
    first = errors.locator(".entry summary").first
    press(errors.locator("[data-gold=neutral]"))
    expect_focus_in_view(first)
    press(errors.get_by_role("button", name="Next"))
    expect(errors.locator("#position")).to_have_text("Page 2 of 4")
    expect_focus_in_view(first)


@pytest.mark.parametrize("labels", [THREE_WAY, TWO_WAY])
def test_the_matrix_fits(opened, width, labels):
    pairs = [Pair("A text", "A claim", label, "1") for label in labels]
    page = opened(report_of(pairs, labels[::-1], labels))
    spills = "parts => parts.filter((part) => part.scrollWidth > part.clientWidth + 1).length"
    assert page.locator(".overview :is(.card, th, td)").evaluate_all(spills) == 0
    assert page.locator(".confusion").bounding_box()["width"] < width


def test_search_ignores_word_order_and_the_shape_of_apostrophes(errors):
    for query, first in [("late train", "0"), ("DIDN'T", "100"), ("250", "250")]:
        type_in(errors.get_by_label("Search"), query)
        expect(errors.locator(".entry .id").first).to_have_text(first)


@pytest.mark.parametrize("width", [1280])
def test_fifty_thousand_errors_can_be_filtered_and_paged(opened):
    pairs = [
        Pair(f"Text number x{n}x", "A claim", THREE_WAY[n % 3], str(n), {"topic": n % 5})
        for n in range(50_000)
    ]
    page = opened(report_of(pairs, [THREE_WAY[(n + 1) % 3] for n in range(50_000)]))
    count, first_id = page.locator("#count"), page.locator(".entry .id").first
    expect(count).to_have_text("50,000")
    assert page.locator("*").count() < 2000
    page.click("#next")
    expect(first_id).to_have_text("25")
    page.click("[data-gold=neutral][data-guess=entailment]")
    expect(count).to_have_text("16,666 of 50,000")
    page.click("[data-group='0:4']")
    expect(count).to_have_text("10,000 of 50,000")
    page.select_option("#order", "doubtful")
    expect(first_id).to_have_text("49999")
    page.fill("#search", "X31414x claim")
    expect(page.locator(".entry .id")).to_have_text(["31414"])
    page.select_option("#gold", "neutral")
    expect(page.locator("#entries")).to_have_text("No pair matches.")


def test_runs_with_no_errors_no_labels_or_no_pairs_have_reports(opened):
    right = [Pair("A text", "A claim", label, "1") for label in THREE_WAY]
    expect(opened(report_of(right, THREE_WAY)).locator("main")).to_contain_text("There are none.")
    page = opened(report_of([Pair("A text", "A claim", id="1")] * 3, THREE_WAY))
    page.select_option("#guess", "neutral")
    expect(page.locator("#listing h2")).to_have_text("Decisions 1 of 3")
    expect(opened(report_of([], [])).locator("h2")).to_have_text(["Signature"])


def test_columns_become_groups_or_ranges_and_free_text_is_left_out():
    extras = [
        {"task": "IE" if n < 20 else None, "score": n / 10, "note": f"n{n}", "topic": f"t{n % 40}"}
        for n in range(100)
    ]
    found = break_down(
        [Pair("t", "h", extra=extra) for extra in extras], [n < 10 for n in range(100)]
    )
    groups = {b.column: [(g.name, g.pairs, g.accuracy) for g in b.groups] for b in found}
    assert list(groups) == ["task", "score", "topic"]
    assert groups["task"] == [("(none)", 80, 0), ("IE", 20, 0.5)]
    assert groups["score"][:2] == [("0 to 1.9", 20, 0.5), ("2 to 3.9", 20, 0)]
    assert groups["topic"][-1] == ("(10 others)", 20, 0)
