"""The EOP's MaxEntClassificationEDA, for which `overlap` stands in."""

from typing import Any

from eop_py.config.eop_dialect.knowledge import verbocean, wordnet
from eop_py.config.eop_dialect.settings import Settings, meaning, no_counterpart, number
from eop_py.config.sections import Section, items

_MEASURES = {
    "BagOfWordsScoring": "words",
    "BagOfLemmasScoring": "lemmas",
    "BagOfLexesScoring": "relations",
    "BagOfDepsScoring": "triples",
    "BagOfDepsPosScoring": "tagged_triples",
    "TreeSkeletonScoring": "skeleton",
}
_RESOURCE_SETTINGS = (
    "wordNetFilesPath",
    "useFirstSenseOnlyLeft",
    "useFirstSenseOnlyRight",
    "verbOceanFilePath",
    "verbOceanThreshold",
)
"""These do not choose a resource, so they may stand without it."""


def maxent(root: Section, settings: Settings) -> dict[str, Any]:
    components = settings.require("Components")
    chosen = {meaning(components, name, _MEASURES): name for name in items(components.text)}
    eda = {"type": "overlap", "classifier": "logistic", "measures": list(chosen)}
    values: dict[str, Any] = {"knowledge": [], "eda": eda}
    for measure, name in chosen.items():
        if measure == "relations":
            scorer = Settings.of_class(root, components, name)
            values["eda"]["collapse_relations"] = scorer.flag("isCollapsed", True)
            values["knowledge"] = _knowledge(scorer)
            scorer.finish()
        elif section := root.part(name):
            Settings(section).finish()
    if given := settings.take("classifier"):
        # The solver's iterations, then how often a feature must occur to be used.
        cutoffs = [number(given, item) for item in items(given.text)][1:]
        if any(cutoff > 1 for cutoff in cutoffs):
            raise no_counterpart(given, "a feature cutoff above 1", "Set it to 1.")
    return values


def _knowledge(scorer: Settings) -> list[dict[str, Any]]:
    """A resource is chosen by the property that lists its relations."""
    named = {name.lower() for name in scorer.section.properties()}
    knowledge = []
    if "wordnetlexicalresource" in named:
        knowledge.append(wordnet(scorer, "WordnetLexicalResource", "wordNetFilesPath"))
    if "verboceanlexicalresource" in named:
        knowledge.append(
            verbocean(scorer, "VerbOceanLexicalResource", "verbOceanFilePath", "verbOceanThreshold")
        )
    for unused in _RESOURCE_SETTINGS:
        scorer.take(unused)
    return knowledge
