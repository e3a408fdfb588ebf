"""What `edit_distance` and `overlap` cost beyond parsing, on RTE-3's test set."""

import os
from functools import partial

import spacy

import eop_py
from measuring import best_seconds, print_table

PAIRS = 400


def main() -> None:
    os.environ["EOP_CACHE_MB"] = "0"
    training, test = (eop_py.read_pairs(f"rte3:{split}")[:PAIRS] for split in ("dev", "test"))
    texts = list({text for pair in test for text in (pair.text, pair.hypothesis)})
    rows = []
    for name, unused in (("edit_distance", ["parser", "ner"]), ("overlap", [])):
        recognizer = eop_py.Recognizer.from_config(f"{name}_rte3.yaml", jobs=1).fit(training)
        fetched = [resource.fetch() for resource in recognizer.pipeline.resources()]
        parser = spacy.load(fetched[0] if fetched else "en_core_web_sm", exclude=unused)
        floor = best_seconds(lambda parser=parser: list(parser.pipe(texts, batch_size=256)), 2)
        ours = best_seconds(partial(recognizer.predict, test), 2)
        rows.append([name, len(test) / ours, ours / floor])
    print_table(["EDA", "pairs a second", "time over the bare spaCy pipeline"], rows)


if __name__ == "__main__":
    main()
