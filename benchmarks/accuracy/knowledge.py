"""docs/knowledge.md: what `eop ablate` says of the distributional resources, PPDB and wordnets."""

import tempfile
from pathlib import Path

from accuracy import figure
from accuracy.scoring import cross_validated, p_value, pairs_of, percent
from eop_py import CondaPackage, Recognizer, Resource, load_config
from eop_py.experiments.ablation import ablate
from eop_py.experiments.design import Design

SYNONYMS = "ppdb-1.0-xxxl-lexical.extended.synonyms.uniquepairs"
MWA_PPDB = Resource(
    "mwa_ppdb",
    "CC BY 3.0; the part of PPDB 1.0 that Sultan et al.'s word aligner uses",
    {SYNONYMS: "151e008bd71aa3a5f33d827ccc7c87b7144fbf037c0947fe54ff774d37a79fdd"},
    (CondaPackage("nltk_data", "2022.05.27", "lib/nltk_data/misc/mwa_ppdb", "linux-64"),),
)
HEADER = ("Coverage", "5 folds: with", "Without", "p", "Test: with", "Without", "p")
OTHER_LANGUAGES = ("overlap_rte3_it.yaml", "overlap_rte3_de.yaml")
MEASURES = "words,lemmas,relations,similarity,triples,skeleton,names,numbers,proximity,negation"


def _stand_in_for_ppdb(folder):
    """PPDB 1.0's synonyms in the lines of PPDB 2.0, all as equivalences with one score."""
    file = Path(folder, "ppdb.txt")
    with file.open("w", encoding="utf-8") as written:
        for line in (MWA_PPDB.fetch() / SYNONYMS).read_text(encoding="utf-8").split("\n")[:-1]:
            fields = ["[X]", *line.split("\t"), "PPDB2.0Score=5", "0-0", "Equivalence"]
            print(" ||| ".join(fields), file=written)
    return {"type": "ppdb", "path": str(file)}


def _ablated(config):
    """The cells of each resource, as from `eop ablate --folds 5` and from `eop ablate`."""
    recognizer = Recognizer.from_config(config)
    data = recognizer.config.data
    train, test = pairs_of(*data.train), pairs_of(*data.test)
    folded = ablate(recognizer, Design.folded(train, 5, seed=recognizer.config.seed))
    held_out = ablate(recognizer, Design.held_out(train, test))
    cells = {row.resource: [percent(row.coverage)] for row in folded.without}
    for result in (folded, held_out):
        for row in result.without:
            accuracies = percent(result.complete.accuracy), percent(row.accuracy)
            cells[row.resource] += [*accuracies, p_value(row.difference.p_value)]
    return cells


def _each_added(name, *graded, vectors="vectors"):
    """`graded` holds the settings under which the EDA reads a relation's strength."""
    with tempfile.TemporaryDirectory() as folder:
        added = {"vectors": vectors, "lin": "lin", "ppdb": _stand_in_for_ppdb(folder)}
        for kind, resource in added.items():
            config = load_config(name, () if kind == "ppdb" else graded).model_dump()
            config["knowledge"] = [*config["knowledge"], resource]
            yield f"`{name}`", f"`{kind}`", *_ablated(config)[kind]


@figure(minutes=4)
def knowledge_english():
    yield "Config", "Added", *HEADER
    wide = {"type": "vectors", "min_similarity": 0.1}
    yield from _each_added("adarte_plus_sick.yaml", "eda.features.similarity=2", vectors=wide)
    yield from _each_added("kernel_rte3.yaml")
    yield from _each_added("overlap_rte3.yaml", f"eda.measures=[{MEASURES}]")


@figure(minutes=1)
def knowledge_languages():
    yield "Config", "Resource", *HEADER
    for name in OTHER_LANGUAGES:
        for kind, cells in _ablated(name).items():
            yield f"`{name}`", f"`{kind}`", *cells


@figure(minutes=1)
def knowledge_choice():
    yield "Config", "As shipped", "No knowledge"
    for name in OTHER_LANGUAGES:
        results = cross_validated(name, [[], ["knowledge=[]"]], folds=5, repeats=4)
        yield f"`{name}`", *(percent(result.accuracy) for result in results)
