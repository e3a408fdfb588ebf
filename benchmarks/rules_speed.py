"""A table of a million rules beside one of ten: python benchmarks/rules_speed.py

Both tables have the same ten rules that fire. A fifth of the other rules begin with a word of the
data, so that lookups cannot stop at the first word. Deciding is timed without parsing, which
would hide the difference.
"""

import csv
import random
import string
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import eop_py
from measuring import EOP, print_table, private_cache, process_cost

FIRING = [
    ("boy", "hypernym", "kid"),
    ("girl", "hypernym", "kid"),
    ("man", "hypernym", "person"),
    ("woman", "synonym", "lady"),
    ("slice", "entailment", "cut"),
    ("dog", "hypernym", "animal"),
    ("bike", "synonym", "bicycle"),
    ("big", "antonym", "small"),
    ("musical instrument", "hyponym", "guitar"),
    ("put on", "synonym", "apply"),
]
EDAS = ("adarte", "overlap", "edit_distance")


def write_rules(file, count, words):
    chance = random.Random(0)

    def made_up():
        return "".join(chance.choices(string.ascii_lowercase, k=9))

    with file.open("w", newline="") as table:
        writer = csv.writer(table)
        writer.writerows([("left", "relation", "right"), *FIRING])
        for number in range(count - len(FIRING)):
            real = [chance.choice(words), f"{chance.choice(words)} {made_up()}"]
            left = real[number % 10] if number % 10 < 2 else made_up()
            writer.writerow([left, chance.choice(["synonym", "hypernym"]), made_up()])


def deciding_seconds(config, eda, train, test):
    recognizer = eop_py.Recognizer.from_config(config, [f"eda={eda}"], jobs=1).fit(train)
    analysed, times = recognizer.analyse(test), []
    for _ in range(3):
        fresh = [replace(pair, memo={}) for pair in analysed]
        start = time.process_time()
        recognizer.predict(test, analysed=fresh)
        times.append(time.process_time() - start)
    return min(times)


def row(count, folder, train, test):
    words = sorted({word for pair in test for word in pair.text.lower().split() if word.isalpha()})
    write_rules(folder / f"{count}.csv", count, words)
    config = folder / f"{count}.yaml"
    config.write_text(f"eda: adarte\nknowledge: {{type: rules, path: {count}.csv}}\n")
    look_up = [EOP, "knowledge", "boy", "kid", "--config", config]
    first, later = process_cost(look_up), min(process_cost(look_up) for _ in range(3))
    deciding = [deciding_seconds(config, eda, train, test) for eda in EDAS]
    return [f"{count:,}", *first[:2], *later[:2], *deciding]


if __name__ == "__main__":
    pairs = eop_py.read_pairs("sick:trial"), eop_py.read_pairs("sick:train")[:2000]
    with tempfile.TemporaryDirectory() as scratch, private_cache():
        few, many = (row(count, Path(scratch), *pairs) for count in (10, 1_000_000))
    ratios = ["Ratio", *(large / small for small, large in zip(few[1:], many[1:], strict=True))]
    opening = ("First `eop knowledge` s", "MB", "Later s", "MB")
    print_table(("Rules", *opening, *(f"`{eda}` CPU s" for eda in EDAS)), [few, many, ratios])
