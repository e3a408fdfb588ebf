"""Generates pairs on order in time, durations and units. Their labels are computed from the values.

A wording is a pair of templates. The text's takes {when}, or {start} and {end}, or {amount}; the
hypothesis's takes {claim}. Nothing here uses the code that it tests.
"""

import calendar
import random
from collections.abc import Callable
from datetime import date, timedelta
from typing import NamedTuple

from eop_py import Label, Pair

WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Scale(NamedTuple):
    """Points in time, numbered from 0."""

    size: int
    write: Callable[[int], str]
    preposition: str
    unit: str
    goes_round: bool = False


class Order(NamedTuple):
    text: str
    hypothesis: str
    scale: Scale
    claim_scale: Scale | None = None
    relations: tuple[str, str] = ("before", "after")

    def pair(self, draw: random.Random) -> tuple[str, str, Label]:
        size = self.scale.size
        # Neither is at an end of the scale, or so far from the other that it may be the next day.
        known = draw.randrange(1, size - 1)
        claimed = draw.choice([n for n in range(1, size - 1) if 0 < abs(n - known) <= 5])
        known_side, claimed_side = draw.choice((0, 0, -1, 1)), draw.choice((-1, 1))
        if known_side == -claimed_side and abs(known - claimed) == 1:
            known_side = 0  # Whether anything lies between two neighbours depends on the scale.
        t, h = (
            {n for n in range(-1, size + 1) if (n > point) - (n < point) == side}
            for point, side in ((known, known_side), (claimed, claimed_side))
        )
        words = {0: self.scale.preposition, -1: self.relations[0], 1: self.relations[1]}
        when = f"{words[known_side]} {self.scale.write(known)}"
        claim = f"{words[claimed_side]} {(self.claim_scale or self.scale).write(claimed)}"
        label = Label.ENTAILMENT if t <= h else Label.NEUTRAL if t & h else Label.CONTRADICTION
        return self.text.format(when=when), self.hypothesis.format(claim=claim), label


class Duration(NamedTuple):
    text: str
    hypothesis: str
    scale: Scale
    relations: tuple[str, str, str] = ("less than {}", "{}", "more than {}")
    in_words: bool = False

    def pair(self, draw: random.Random) -> tuple[str, str, Label]:
        size = self.scale.size
        length = draw.randint(2, min(9, size - 2))
        start = draw.randrange(size if self.scale.goes_round else size - length)
        side, value, label = _claim(draw, length, [n for n in range(2, 13) if abs(n - length) > 1])
        claim = self.relations[side + 1].format(
            f"{WORDS[value] if self.in_words else value} {self.scale.unit}"
        )
        first, last = self.scale.write(start), self.scale.write((start + length) % size)
        return self.text.format(start=first, end=last), self.hypothesis.format(claim=claim), label


class Units(NamedTuple):
    text: str
    hypothesis: str
    large: str
    small: str
    factor: int
    relations: tuple[str, str, str] = ("less than {}", "{}", "more than {}")

    def pair(self, draw: random.Random) -> tuple[str, str, Label]:
        count = draw.randint(2, 9)
        others = [n for n in range(2, 13) if n != count]
        side, value, label = _claim(draw, count, others)
        if draw.random() < 0.5:
            amount, claim = f"{count * self.factor:,} {self.small}", f"{value} {self.large}"
        else:
            extra = draw.randrange(self.factor // 2) if side else 0
            amount, claim = f"{count} {self.large}", f"{value * self.factor + extra:,} {self.small}"
        claim = self.relations[side + 1].format(claim)
        return self.text.format(amount=amount), self.hypothesis.format(claim=claim), label


def _claim(draw: random.Random, truth: int, others: list[int]) -> tuple[int, int, Label]:
    """Draw a claim about `truth`: its relation (-1 less, 0 equal, 1 more), value and label."""
    side = draw.choice((-1, 0, 1))
    value = truth if side == 0 and draw.random() < 0.5 else draw.choice(others)
    holds = (truth > value) - (truth < value) == side
    return side, value, Label.ENTAILMENT if holds else Label.CONTRADICTION


def generate(wordings: list[Order | Duration | Units], each: int) -> list[Pair]:
    draw = random.Random(0)
    return [
        Pair(text[0].upper() + text[1:], hypothesis, label, extra={"kind": type(wording).__name__})
        for wording in wordings
        for text, hypothesis, label in (wording.pair(draw) for _ in range(each))
    ]


def twelve_hour(template: str, halves: tuple[str, str]) -> Scale:
    return Scale(24, lambda n: template.format(n % 12 or 12, halves[n // 12]), "at", "hours", True)


def days_from(first: date, template: str) -> Scale:
    """The template takes the date as {0} and its day of the month as {1}."""

    def write(n: int) -> str:
        day = first + timedelta(n)
        return template.format(day, day.day)

    return Scale(24, write, "on", "days")


HOURS = twelve_hour("{} {}", ("AM", "PM"))
HOURS_24 = Scale(24, "{:02}:00".format, "at", "hours", True)
WEEKDAYS = Scale(7, calendar.day_name.__getitem__, "on", "days", True)
MONTHS = Scale(12, lambda n: calendar.month_name[n + 1], "in", "months", True)
SHORT_MONTHS = MONTHS._replace(write=lambda n: calendar.month_abbr[n + 1])
YEARS = Scale(60, lambda n: str(1950 + n), "in", "years")
MONTHS_OF_YEARS = Scale(30, lambda n: f"{MONTHS.write(n % 12)} {2011 + n // 12}", "in", "months")
DATES = days_from(date(2019, 12, 20), "{1} {0:%B %Y}")

DEVELOPMENT = [
    Order("He left his job {when}.", "He left his job {claim}.", YEARS),
    Order("The concert starts {when}.", "The concert starts {claim}.", HOURS),
    Order("The parcel arrived {when}.", "The parcel arrived {claim}.", HOURS_24, HOURS),
    Order("They will marry {when}.", "They will marry {claim}.", MONTHS),
    Order("{when}, she sold the car.", "She sold the car {claim}.", WEEKDAYS),
    Order("The law was passed {when}.", "The law was approved {claim}.", DATES),
    Order("We moved to Leeds {when}.", "We relocated to Leeds {claim}.", SHORT_MONTHS, MONTHS),
    Order("The museum opened {when}.", "The museum was opened {claim}.", MONTHS_OF_YEARS),
    Duration("The meeting lasted from {start} to {end}.", "The meeting lasted for {claim}.", HOURS),
    Duration("The fair ran from {start} to {end}.", "The fair lasted {claim}.", WEEKDAYS),
    Duration("The war lasted from {start} to {end}.", "The war lasted for {claim}.", YEARS),
    Duration("I worked there from {start} until {end}.", "I worked there for {claim}.", MONTHS),
    Duration(
        "The exam began at {start} and ended at {end}.", "The exam lasted for {claim}.", HOURS_24
    ),
    Duration(
        "The tour started in {start}. It finished in {end}.",
        "The tour took {claim}.",
        MONTHS_OF_YEARS,
        in_words=True,
    ),
    Duration("The road was closed from {start} to {end}.", "The road was shut for {claim}.", DATES),
    Duration("The train left at {start} and arrived at {end}.", "The journey took {claim}.", HOURS),
    Units(
        "The store will close in {amount}.",
        "The store will close {claim}.",
        *("hours", "minutes", 60),
        ("before {}", "in {}", "after {}"),
    ),
    Units("The lease lasts {amount}.", "The lease lasts {claim}.", "years", "months", 12),
    Units("The repair took {amount}.", "The repair needed {claim}.", "weeks", "days", 7),
    Units("The rope is {amount} long.", "The rope is {claim} long.", "metres", "cm", 100),
    Units("The box weighs {amount}.", "The weight of the box is {claim}.", "kg", "grams", 1000),
    Units("She waited for {amount}.", "Her wait lasted {claim}.", "minutes", "seconds", 60),
    Units("The tank holds {amount}.", "The tank holds {claim}.", "litres", "ml", 1000),
    Units("The storm raged for {amount}.", "The storm went on for {claim}.", "days", "hours", 24),
]

DOTTED = twelve_hour("{} {}", ("a.m.", "p.m."))
HALF_PAST = twelve_hour("{}:30{}", ("am", "pm"))
SPOKEN = Scale(
    24,
    lambda n: {0: "midnight", 12: "noon"}.get(
        n, f"{WORDS[n % 12]} in the {'morning' if n < 12 else 'afternoon' if n < 18 else 'evening'}"
    ),
    *("at", "hours", True),
)
AMERICAN_DATES = days_from(date(2023, 2, 15), "{0:%B} {1}, {0:%Y}")
ISO_DATES = days_from(date(2023, 2, 15), "{0:%Y-%m-%d}")
DAYS_OF_SUMMER = days_from(date(2023, 6, 20), "{0:%b} {1}")
OLD_YEARS = YEARS._replace(write=lambda n: str(1790 + n))
PRIOR, EARLIER = ("prior to", "later than"), ("earlier than", "sometime after")

HELD_OUT = [
    Order(
        "According to the log, the backup job failed {when}.",
        "The backup failed {claim}.",
        *(HALF_PAST, DOTTED, PRIOR),
    ),
    Order("It was {when} that the dam burst.", "The dam burst {claim}.", OLD_YEARS, None, EARLIER),
    Order(
        "Nurses gave the patient her last dose {when}, and she slept well.",
        "The patient received her last dose {claim}.",
        *(SPOKEN, DOTTED),
    ),
    Order("Our ferry is due to dock {when}.", "Our ferry is due to dock {claim}.", DOTTED, SPOKEN),
    Order(
        "Invoice 4471 was settled {when} by bank transfer.",
        "Payment of the invoice happened {claim}.",
        *(ISO_DATES, AMERICAN_DATES, PRIOR),
    ),
    Order(
        "The swallows came back {when} this year.",
        "This year the swallows returned {claim}.",
        *(MONTHS, None, EARLIER),
    ),
    Order("Maya's visa runs out {when}.", "Maya's visa expires {claim}.", DAYS_OF_SUMMER),
    Order(
        "Thieves broke into the depot {when}, police said.",
        "Police said the depot was burgled {claim}.",
        *(WEEKDAYS, None, PRIOR),
    ),
    Duration(
        "Power was out between {start} and {end}.",
        "The outage lasted {claim}.",
        *(DOTTED, ("under {}", "exactly {}", "over {}")),
    ),
    Duration(
        "From {start} till {end}, Okoro chaired the council.",
        "Okoro spent {claim} as chair of the council.",
        OLD_YEARS,
        in_words=True,
    ),
    Duration(
        "Surgeons commenced the operation at {start} and completed it at {end}.",
        "The operation took {claim}.",
        *(HALF_PAST, ("under {}", "{}", "longer than {}")),
    ),
    Duration(
        "Night shift: {start} - {end}.",
        "The night shift is {claim} long.",
        HALF_PAST,
        in_words=True,
    ),
    Duration(
        "We checked in on {start} and checked out on {end}.",
        "Our stay was {claim}.",
        *(AMERICAN_DATES, ("shorter than {}", "{}", "longer than {}")),
    ),
    Duration(
        "Filming got under way in {start} and wrapped up in {end}.",
        "Filming went on for {claim}.",
        *(MONTHS, ("fewer than {}", "{}", "more than {}"), True),
    ),
    Duration(
        "The hikers set out at {start}. They reached the hut at {end}.",
        "It took the hikers {claim} to reach the hut.",
        SPOKEN,
    ),
    Duration(
        "The strike, which stretched from {start} to {end}, halted all trams.",
        "Trams were halted for {claim}.",
        DAYS_OF_SUMMER,
    ),
    Units(
        "At {amount}, the pumpkin won first prize.",
        "The winning pumpkin weighed {claim}.",
        *("lb", "ounces", 16, ("under {}", "{}", "over {}")),
    ),
    Units(
        "Rescuers dug for {amount} before they found him.",
        "The rescuers spent {claim} digging.",
        *("hrs", "mins", 60),
    ),
    Units(
        "The trench has a depth of {amount}.",
        "The trench is {claim} deep.",
        *("feet", "inches", 12, ("not even {}", "exactly {}", "in excess of {}")),
    ),
    Units(
        "Results will be ready in {amount}.",
        "You will have the results {claim}.",
        *("days", "hours", 24, ("in under {}", "in {}", "in more than {}")),
    ),
    Units(
        "Her commute covers {amount} each way.",
        "She travels {claim} to get to work.",
        *("kilometres", "metres", 1000),
    ),
    Units(
        "The dynasty endured for {amount}.",
        "The dynasty survived {claim}.",
        *("centuries", "years", 100, ("fewer than {}", "for {}", "for upwards of {}")),
    ),
    Units(
        "The turbine's output peaked at {amount}.",
        "Peak output of the turbine was {claim}.",
        *("MW", "kW", 1000, ("below {}", "{}", "above {}")),
    ),
    Units(
        "A judge jailed him for {amount} on Friday.",
        "He got a prison sentence of {claim}.",
        *("years", "months", 12),
    ),
]
