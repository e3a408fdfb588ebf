import pytest

from eop_py.toolkit.languages import is_english_pair, is_foreign, may_be_foreign

FOREIGN = [
    "Der Laden ist am Sonntag geschlossen.",
    "Les retours sont gratuits pendant trente jours.",
    "El envío es gratuito para todos los pedidos nacionales.",
    "Кошка не ест рыбу.",
    "这家商店星期天不营业。",
    "Gestern haben wir im Kino The Hobbit gesehen, und er hat uns allen sehr gut gefallen.",
]
ENGLISH = [
    "The shop is closed on Sundays.",
    "Returns are free.",
    "Giuseppe paid Mariana.",
    "He sang.",
    "Yes",
    "Price: 12 EUR",
    "She ordered a crème brûlée at the Café de la Paix.",
    "12 345",
    "😀",
    "",
]


@pytest.mark.parametrize("text", FOREIGN)
def test_another_language_is_foreign(text):
    assert is_foreign(text)
    assert may_be_foreign(text)


@pytest.mark.parametrize("text", ENGLISH)
def test_english_and_wordless_texts_are_not(text):
    assert not is_foreign(text)
    assert not may_be_foreign(text)


def test_a_short_text_is_in_doubt():
    assert (is_foreign("Er ist tot."), may_be_foreign("Er ist tot.")) == (False, True)


def test_the_expected_language_can_be_another():
    assert not is_foreign(FOREIGN[0], "de")
    assert is_foreign("The shop is closed on Sundays and on public holidays.", "de")
    assert not is_foreign(FOREIGN[0], "tlh")


def test_a_pair_is_english_only_if_neither_side_is_foreign():
    english = "The shop is closed on Sundays and on public holidays."
    assert is_english_pair(english, "Tom came.")
    assert not is_english_pair(english, FOREIGN[0])
    assert not is_english_pair(FOREIGN[0], english)
    assert not is_english_pair("Er ist nicht tot.", "Er ist tot.")
