"""In real Chromium."""

from playwright.sync_api import expect


def decide(page, text, hypothesis):
    page.get_by_role("textbox", name="Text").fill(text)
    page.get_by_role("textbox", name="Hypothesis").fill(hypothesis)
    with page.expect_response("**/predict") as response:
        page.get_by_role("button", name="Decide").click()
    return response.value


def test_a_pair_gets_its_decision_probabilities_and_explanation(page, adarte):
    page.goto(adarte.url)
    response = decide(page, "A man drives a red car", "A man drives a vehicle")
    (prediction,) = response.json()["predictions"]
    shown = page.locator("#decision")
    expect(shown.locator(".chip").first).to_have_text(prediction["label"])
    for share in prediction["probabilities"].values():
        expect(shown).to_contain_text(f"{share:.1%}")
    expect(shown).to_contain_text(prediction["explanation"]["evidence"][0]["description"])
    with page.expect_request("**/predict") as request:
        page.get_by_role("button", name="Swap").click()
    assert request.value.post_data_json["pairs"][0]["text"] == "A man drives a vehicle"
    page.get_by_role("link", name="API").click()
    expect(page.get_by_role("heading", name="POST /predict")).to_be_visible()
    assert all(address.startswith(adarte.url) for address in page.addresses)


def test_markup_stays_text_and_faults_are_shown(page, adarte):
    page.goto(adarte.url)
    decide(page, "<img src=x> A <b>dog</b> runs 🐕", "A dog moves")
    expect(page.locator("#decision")).to_contain_text("<img src=x> A <b>dog</b> runs 🐕")
    assert page.locator("#decision img").count() == 0
    decide(page, " ", "A dog moves")
    expect(page.get_by_role("alert")).to_contain_text("the text is empty")
    expect(page.locator("#decision")).to_be_hidden()


def test_the_page_asks_for_the_token(page, start):
    page.goto(start("--token", "sesame").url)
    decide(page, "a", "bbb")
    expect(page.get_by_role("alert")).to_contain_text("token")
    page.get_by_label("Token").fill("sesame")
    decide(page, "a", "bbb")
    expect(page.locator("#decision")).to_contain_text("75.0%")
