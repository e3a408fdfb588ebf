"""The checker's speed on WiCE against a cross-encoder, and its growth with a source's length.

The peer is sentence-transformers' CrossEncoder on the base checkpoint in bfloat16, reading each
claim against every 400-word chunk of its source, with the better of two batch sizes.
"""

import argparse
import json
import random
import tempfile
from pathlib import Path

import eop_py
from eop_py import Case, Checker
from measuring import EOP, best_seconds, print_table, process_cost

CHECKPOINT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
CONFIGS = ("check.yaml", "check_base.yaml")
CHUNK_WORDS = 400


def peer_seconds(cases: list[Case]) -> float:
    from sentence_transformers import CrossEncoder

    model = CrossEncoder(CHECKPOINT, max_length=512, model_kwargs={"dtype": "bfloat16"})
    pairs = [
        (" ".join(words[start : start + CHUNK_WORDS]), case.answer)
        for case in cases
        for words in [case.sources[0].text.split()]
        for start in range(0, len(words), CHUNK_WORDS)
    ]

    def seconds(some: list[tuple[str, str]], size: int) -> float:
        return best_seconds(lambda: model.predict(some, batch_size=size), 1)

    seconds(pairs[:4], 4)
    return seconds(pairs, min((1, 8), key=lambda size: seconds(pairs[:8], size)))


def our_seconds(config: str, cases: list[Case], warm_up: list[Case]) -> float:
    checker = Checker.from_config(config)
    list(checker.stream(warm_up))
    return best_seconds(lambda: list(checker.stream(cases)), 1)


def manual_case(cases: list[Case], words: int) -> dict[str, str]:
    """Ten claims against web pages that are joined until they have this many words."""
    lines, count = [], 0
    for line in (line for case in cases for line in case.sources[0].text.splitlines()):
        if (count := count + len(line.split())) > words:
            break
        lines.append(line)
    return {"sources": "\n\n".join(lines), "answer": "\n\n".join(c.answer for c in cases[:10])}


def growth(cases: list[Case]) -> list[list[object]]:
    checker, rows = Checker.from_config("check_base.yaml"), []
    checker.check(cases[-1].sources[0].text, cases[-1].answer)
    for words in (10_000, 100_000):
        case = manual_case(cases, words)
        warm = best_seconds(lambda case=case: checker.check(**case), 1)
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "case.jsonl")
            file.write_text(json.dumps(case))
            cost = process_cost([EOP, "check", file, "--config", "check_base.yaml", "--json"])
        rows.append([f"{words:,}", warm, cost.seconds, round(cost.megabytes)])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=60)
    count = parser.parse_args().claims
    cases = list(eop_py.stream_cases("wice"))
    drawn = random.Random(0).sample(cases, count + 10)
    timed, warm_up = drawn[:count], drawn[count:]
    peer = peer_seconds(timed)
    rows = [["CrossEncoder", count / peer, 1.0]]
    for config in CONFIGS:
        seconds = our_seconds(config, timed, warm_up)
        rows.append([config, count / seconds, peer / seconds])
    print_table(["WiCE", "Claims/s", "Times the peer"], rows)
    print_table(["Words", "Warm, s", "`eop check`, s", "Peak MB"], growth(cases))


if __name__ == "__main__":
    main()
