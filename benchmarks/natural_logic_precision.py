"""How often natural logic's proofs are right, with the checkpoint as its referee.

Usage: python benchmarks/natural_logic_precision.py [--write]
With --write, the counts for each kind of proof on the development data go to the EDA's
precision.toml, which gives proofs their probabilities.

The edits of real sentences are model-labelled, in natural_logic_labels.tsv, by a digest of the
pair. Only pairs that got a proof have a label. Any proof that lacks one is printed, for labelling.
The file also relabels nine MED pairs that count "no hat" as entailing "no hat or cap".
"""

import dataclasses
import json
import sys
from collections import Counter
from importlib import resources
from pathlib import Path

import eop_py
from accuracy.scoring import BASE, EVERYDAY
from eop_plugins.edas.natural_logic.probabilities import kinds, probability
from eop_plugins.edas.natural_logic.proof import Proof
from eop_py import Label, Pair
from measuring import print_table
from natural_logic_edits import digest, edited_pairs

LABELS = Path(__file__).with_name("natural_logic_labels.tsv")
PRECISION = resources.files("eop_plugins.edas.natural_logic") / "precision.toml"
HEADER = """# For each kind of proof: how many were right, and how many were measured.
# Written by benchmarks/natural_logic_precision.py.
"""
STRONG = 0.9


def labelled(pairs: list[Pair]) -> list[Pair]:
    labels = dict(line.split() for line in LABELS.read_text(encoding="utf-8").splitlines())
    return [
        dataclasses.replace(pair, label=labels.get(digest(pair.text, pair.hypothesis), pair.label))
        for pair in pairs
    ]


def judged(pairs: list[Pair], recognizer: eop_py.Recognizer) -> list[tuple[Proof, bool]]:
    """Each proof, and whether it is right."""
    found = []
    for pair, proof in zip(pairs, recognizer.eda.proofs(recognizer.analyse(pairs)), strict=True):
        if proof and pair.label is None:
            print(f"No label: {pair.id}\t{pair.text}\t{pair.hypothesis}", file=sys.stderr)
        elif proof and pair.label is Label.NON_ENTAILMENT:
            found.append((proof, proof.label is not Label.ENTAILMENT))
        elif proof:
            found.append((proof, proof.label is pair.label))
    return found


def write_precision(proofs: list[tuple[Proof, bool]]) -> None:
    measured = Counter(kind for proof, _ in proofs for kind in kinds(proof))
    right = Counter(kind for proof, is_right in proofs if is_right for kind in kinds(proof))
    lines = [f'"{kind}" = [{right[kind]}, {measured[kind]}]\n' for kind in sorted(measured)]
    Path(str(PRECISION)).write_text(HEADER + "".join(lines), encoding="utf-8")


def summary(proofs: list[tuple[Proof, bool]]) -> list[object]:
    right = sum(is_right for _, is_right in proofs)
    return [f"{len(proofs):,}", f"{right / len(proofs):.1%}" if proofs else ""]


def table(write: bool = False) -> list[list[object]]:
    """Return the header and the rows. With `write`, write precision.toml and return no rows."""
    referee = f"eda.referee={json.dumps(BASE)}"
    recognizer = eop_py.Recognizer.from_config("natural_logic.yaml", [referee])
    sets = {
        "MED, development half": labelled(eop_py.read_pairs("med:development")),
        "SICK train": eop_py.read_pairs("sick:train"),
        "Everyday pairs, development": eop_py.read_pairs(EVERYDAY),
        "Edits of real sentences, development": labelled(edited_pairs("development", recognizer)),
    }
    if write:
        write_precision([case for pairs in sets.values() for case in judged(pairs, recognizer)])
        return []
    sets["Edits of real sentences, fresh"] = labelled(edited_pairs("fresh", recognizer))
    sets["SICK test"] = eop_py.read_pairs("sick:test")
    sets["RTE-3 dev"] = eop_py.read_pairs("rte3:dev")
    rows = []
    for name, pairs in sets.items():
        proofs = judged(pairs, recognizer)
        strong = [case for case in proofs if probability(case[0]) >= STRONG]
        rows.append([name, f"{len(pairs):,}", *summary(proofs), *summary(strong)])
    return [["Data", "Pairs", "Proofs", "Right", f"Proofs from {STRONG}", "Right"], *rows]


if __name__ == "__main__":
    if sys.argv[1:] not in ([], ["--write"]):
        sys.exit(__doc__)
    if lines := table(write=len(sys.argv) > 1):
        print_table(lines[0], lines[1:])
