"""The service's pages in real Chromium, with the default config, and by keyboard."""

import json
import os
import re
import subprocess

import pytest
from playwright.sync_api import expect

from browsing import marked, press, type_in

TOM = "Tom has three children.", "Tom has five children."
ARTICLE = (
    "The town council approved a new library on Tuesday. The building will stand beside the river "
    "and open next autumn. A regional grant will pay for most of the work. The mayor said that the "
    "old library would become a youth centre. Builders will start to clear the site in March."
)
FESTIVAL = (
    "The festival opened with a parade through the old town 🎉. Thousands of visitors lined the "
    "streets despite the rain. Stalls sold grilled fish and honey cakes until midnight. A brass "
    "band played on the main square. Children raced paper boats down the canal. "
)
DELIVERY = "Delivery is free on orders over 50 euros."
POLICY = "# Shop 🛒\n\n" + "🚚 Our staff pack each parcel by hand.\n\n" * 30 + DELIVERY
HUB = "The hub supports up to 128 devices."
ANSWER = (
    "Sure! 🎉🎉\n\nOur staff pack parcels by hand. Delivery is free. The hub supports 256 devices."
)


@pytest.fixture
def home(page, default):
    page.set_default_timeout(120_000)
    page.goto(default.url)
    type_in(page.get_by_label("Token"), default.token)
    return page


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def submit_pair(page, text, hypothesis):
    type_in(box(page, "Text"), text)
    type_in(box(page, "Hypothesis"), hypothesis)
    page.keyboard.press("Control+Enter")


def decide(page, text, hypothesis):
    """Returns the marked copies of the text and the hypothesis."""
    submit_pair(page, text, hypothesis)
    page.locator("#pair-view .result:not(.stale) .sides").wait_for()
    return page.locator(".sides p").all()


def open_check_view(page):
    press(page.get_by_role("link", name="Check an answer"))
    expect(box(page, "Answer")).to_be_visible()


def drop(page, **files):
    transfer = page.evaluate_handle(
        """files => {
            const transfer = new DataTransfer();
            for (const [name, bytes] of files) transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",  # noqa: E501
        [[name.replace("_", "."), list(content)] for name, content in files.items()],
    )
    page.dispatch_event("body", "drop", {"dataTransfer": transfer})


def test_the_deciding_members_evidence_is_marked_with_a_legend(home):
    text, hypothesis = decide(home, "🎬 She <b>loved</b> the film.", "🎬 She hated the film.")
    expect(text).to_have_text("🎬 She <b>loved</b> the film.")
    assert "loved" in marked(text)
    assert marked(hypothesis) == ["hated"]
    expect(hypothesis.locator("mark")).to_be_in_viewport()
    expect(home.get_by_role("list", name="Legend")).to_be_visible()
    expect(home.locator(".summary")).to_contain_text("The text contradicts the hypothesis.")
    expect(home.get_by_role("heading", name="Member")).to_have_count(0)
    press(home.get_by_text("What each member said"))
    expect(home.locator(".part")).to_have_count(4)
    expect(home.locator("#model")).to_contain_text("cascade")


def test_only_the_numbers_that_differ_are_marked(home):
    assert list(map(marked, decide(home, *TOM))) == [["three"], ["five"]]
    press(home.get_by_role("button", name="Swap"))
    expect(home.locator(".sides mark")).to_have_text(["five", "three"])


def test_the_false_sentence_of_a_hypothesis_is_named(home):
    false = "The old library will be demolished."
    claims = f"The council approved a library. {false} Work starts in March."
    text, hypothesis = decide(home, ARTICLE, claims)
    expect(home.locator(".summary")).to_contain_text(f"sentence 2 of 3: “{false}”")
    assert marked(hypothesis) == [false]
    assert marked(text) == ["The mayor said that the old library would become a youth centre."]


def test_the_one_sentence_of_a_long_article_is_marked_and_in_view(home):
    fact = "The keeper painted the lighthouse green."
    text, _ = decide(home, f"{FESTIVAL * 12}{fact} {FESTIVAL * 2}", "The lighthouse is red.")
    assert marked(text) == [fact]
    expect(text.locator("mark").first).to_be_in_viewport()


def test_a_verdict_dims_while_the_pair_differs_from_the_one_decided(home):
    decide(home, *TOM)
    verdict, note = home.locator("#pair-view .drawn"), home.locator("#pair-view .outdated")
    home.keyboard.type("!")
    expect(verdict).to_have_css("opacity", "0.4")
    expect(note).to_be_visible()
    home.keyboard.press("Backspace")
    expect(verdict).to_have_css("opacity", "1")
    expect(note).to_be_hidden()


def test_a_hung_request_shows_progress_can_be_cancelled_and_times_out(home):
    home.clock.install()
    held = []
    home.route("**/predict", lambda route: held.append(route))
    submit_pair(home, *TOM)
    home.clock.fast_forward(5_000)
    expect(home.get_by_role("progressbar")).to_be_visible()
    expect(home.get_by_text(re.compile(r"\d+ s of at most 60"))).to_be_visible()
    with home.expect_event("requestfailed"):
        press(home.get_by_role("button", name="Cancel"))
    expect(home.get_by_role("alert")).to_have_text("Cancelled.")
    expect(home.get_by_role("progressbar")).to_be_hidden()
    expect(home.get_by_role("button", name="Decide")).to_be_focused()
    home.keyboard.press("Enter")
    expect(home.get_by_role("progressbar")).to_be_visible()
    home.clock.fast_forward(61_000)
    expect(home.get_by_role("alert")).to_contain_text("no answer within 60 seconds")
    for route in held:
        route.abort()


def test_the_texts_are_kept_in_this_tab_only(home, default):
    type_in(box(home, "Text"), "A 🐕 runs.")
    open_check_view(home)
    type_in(box(home, "Source 1"), "One.\n\nTwo.")
    type_in(box(home, "Answer"), "Three.")
    home.reload()
    expect(box(home, "Source 1")).to_have_value("One.\n\nTwo.")
    expect(box(home, "Answer")).to_have_value("Three.")
    press(home.get_by_role("link", name="API"))
    home.wait_for_url("**/docs")
    press(home.get_by_role("link", name="Decide a pair"))
    expect(box(home, "Text")).to_have_value("A 🐕 runs.")
    other = home.context.new_page()
    other.goto(default.url)
    expect(box(other, "Text")).to_have_value("")


def test_each_failure_gives_its_cause_in_plain_words(home, default):
    alert = home.get_by_role("alert")
    submit_pair(home, " ", "A dog moves.")
    expect(alert).to_have_text(re.compile("^The text is empty"))
    for token, cause in [
        (f"“{default.token}”", "curly quotation mark"),
        ("guess", "The token is wrong"),
    ]:
        type_in(home.get_by_label("Token"), token)
        submit_pair(home, *TOM)
        expect(alert).to_contain_text(cause)
    for status, cause in [(502, "down or cannot be reached"), (200, "not from the service")]:
        home.route("**/predict", lambda r, _, s=status: r.fulfill(status=s, body="<h1>Proxy</h1>"))
        home.keyboard.press("Control+Enter")
        expect(alert).to_contain_text(cause)
    home.route("**/predict", lambda route: route.abort())
    home.keyboard.press("Control+Enter")
    expect(alert).to_contain_text("The service does not answer")
    submit_pair(home, "word " * 250_000, "A word.")
    expect(alert).to_contain_text("too long: 1.25 MB, and this service takes at most 1.05 MB")
    expect(alert).to_be_in_viewport()


def test_the_probabilities_of_a_real_decision_sum_to_100(home):
    decide(home, "A man is playing a guitar.", "A musician is on a stage.")
    figures = home.locator(".probability b").all_text_contents()
    assert len(figures) == 3
    assert sum(int(re.sub(r"\D", "", figure)) for figure in figures) == 1000


def test_the_api_page_has_a_working_request_to_copy_for_each_route(page, default):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{default.url}/docs")
    paths = default.http.get("/openapi.json").json()["paths"]
    for path, copy in zip(paths, page.locator(".request button").all(), strict=True):
        press(copy)
        expect(copy).to_have_text("Copied")
        command = page.evaluate("navigator.clipboard.readText()")
        assert command.startswith(f"curl '{default.url}{path}'")
        variables = {"PATH": os.environ["PATH"], "EOP_TOKEN": default.token}
        ran = subprocess.run(["sh", "-c", f"{command} --fail"], env=variables, capture_output=True)
        assert ran.returncode == 0, (path, ran.stderr)
        assert json.loads(ran.stdout)


def test_an_answer_is_checked_against_pasted_and_dropped_sources(home):
    open_check_view(home)
    type_in(box(home, "Source 1"), POLICY)
    drop(home, hub_html=f"<html><h1>Hub</h1><p>{HUB}</p></html>".encode("utf-16"))
    expect(box(home, "hub.html")).to_be_visible()
    type_in(box(home, "Answer"), ANSWER)
    press(home.get_by_role("button", name="Check"))
    home.locator(".check").wait_for()
    assert home.locator(".answer").text_content() == ANSWER
    source = home.get_by_role("region", name="Source")
    for claim, cited in [
        ("contradicted: The hub supports 256 devices.", HUB),
        ("unsupported: Delivery is free.", DELIVERY),
    ]:
        press(home.get_by_role("button", name=claim))
        expect(source.locator("mark.current")).to_have_text(cited)
        expect(source.locator("mark.current")).to_be_in_viewport()
    assert source.text_content() == POLICY
    press(home.get_by_role("button", name="Remove hub.html"))
    expect(home.locator("#check-view .outdated")).to_be_visible()


def test_files_are_decoded_or_refused_with_the_reason(home):
    text = "Grüße 🎉\n\n# Title"
    drop(
        home,
        plain_md=text.encode(),
        marked_txt=text.encode("utf-8-sig"),
        big_txt=f"\ufeff{text}".encode("utf-16-be"),
        paper_pdf=b"%PDF-1.7",
        photo_png=b"\x89PNG\r\n\x1a\n\0",
        zeros_bin=b"abc\0\0\0",
    )
    for name in ("plain.md", "marked.txt", "big.txt"):
        expect(box(home, name)).to_have_value(text)
    faults = "paper.pdf is a PDF file.*photo.png is not a text file.*zeros.bin is not a text file"
    expect(home.get_by_role("alert")).to_have_text(re.compile(faults, re.DOTALL))
    with home.expect_file_chooser() as chooser:
        press(home.get_by_role("button", name="Add files"))
    chooser.value.set_files({"name": "own.txt", "mimeType": "text/plain", "buffer": b"Mine."})
    expect(box(home, "own.txt")).to_have_value("Mine.")
    expect(home.locator(".source-box")).to_have_count(4)
    expect(home.get_by_role("alert")).to_have_count(0)


def test_the_default_service_checks_as_the_default_command_does(default, eop):
    sources = [POLICY, HUB]
    expected = eop("check", "--source", POLICY, "--source", HUB, "--answer", ANSWER, "--json").json
    body = {"cases": [{"sources": sources, "answer": ANSWER}]}
    response = default.http.post(
        "/check", json=body, headers={"Authorization": f"Bearer {default.token}"}
    )
    (result,) = response.json()["results"]
    for claim, wanted in zip(result["claims"], expected["claims"], strict=True):
        assert claim == wanted | {"score": pytest.approx(wanted["score"], abs=0.005)}


def test_a_trained_model_with_no_token_has_the_same_page(page, adarte):
    page.goto(adarte.url)
    expect(page.get_by_label("Token")).to_have_count(0)
    expect(page.locator("#model")).to_contain_text("adarte")
    text, _ = decide(page, "<img src=x> A dog runs", "A dog moves")
    expect(text).to_have_text("<img src=x> A dog runs")
    expect(page.locator(".diagrams svg")).to_have_count(2)
