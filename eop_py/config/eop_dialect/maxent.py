"""Translates a config for the EOP's MaxEntClassificationEDA to our `overlap` EDA."""

from collections.abc import Callable
from functools import partial
from typing import Any

from eop_py.config.eop_dialect.knowledge import verbocean, wordnet
from eop_py.config.eop_dialect.settings import (
    Settings,
    class_section,
    meaning,
    no_counterpart,
    number,
)
from eop_py.config.sections import Section, items

_MEASURES = {
    "BagOfWordsScoring": "words",
    "BagOfLemmasScoring": "lemmas",
    "BagOfLexesScoring": "relations",
    "BagOfDepsScoring": "triples",
    "BagOfDepsPosScoring": "tagged_triples",
    "TreeSkeletonScoring": "skeleton",
}
_RESOURCES: dict[str, tuple[str, Callable[[Settings, str], dict[str, Any]]]] = {
    "WordnetLexicalResource": ("WordNet", partial(wordnet, location="wordNetFilesPath", depth=1)),
    "VerbOceanLexicalResource": (
        "VerbOcean",
        partial(verbocean, location="verbOceanFilePath", threshold="verbOceanThreshold"),
    ),
}
_RESOURCE_SETTINGS = (
    "isCollapsed",
    "wordnet-depth",
    "wordNetFilesPath",
    "useFirstSenseOnlyLeft",
    "useFirstSenseOnlyRight",
    "verbOceanFilePath",
    "verbOceanThreshold",
)
"""These settings do not select a resource, so they are allowed even when it is not used."""


def maxent(root: Section, settings: Settings) -> dict[str, Any]:
    components = settings.require("Components")
    chosen = {meaning(components, name, _MEASURES): name for name in items(components.text)}
    eda = {"type": "overlap", "classifier": "logistic", "measures": list(chosen)}
    values: dict[str, Any] = {"knowledge": [], "eda": eda}
    for measure, name in chosen.items():
        if measure == "relations":
            scorer = Settings.of_class(root, components, name)
            values["knowledge"], values["eda"]["collapse_relations"] = _knowledge(root, scorer)
        elif section := root.part(name):
            Settings(section).finish()
    if given := settings.take("classifier"):
        # The first number is the solver's iterations. The second is how often a feature must occur
        # to be used.
        cutoffs = [number(given, item) for item in items(given.text)][1:]
        if any(cutoff > 1 for cutoff in cutoffs):
            raise no_counterpart(given, "a feature cutoff above 1", "Set it to 1.")
    return values


def _knowledge(root: Section, scorer: Settings) -> tuple[list[dict[str, Any]], bool | list[str]]:
    """Return the resources, and which of them have one score for all their relations.

    The scorer selects a resource with a property that lists its relations. The resource's other
    settings are in a top-level section of the same name, or else in the scorer's section.
    """
    named = {name.lower() for name in scorer.section.properties()}
    knowledge, collapsed = [], []
    for name, (source, translate) in _RESOURCES.items():
        if name.lower() in named:
            settings = scorer.overridden_by(class_section(root, name))
            knowledge.append(translate(settings, name))
            if settings.flag("isCollapsed", True):
                collapsed.append(source)
            _finish(settings)
    _finish(scorer)
    return knowledge, len(collapsed) == len(knowledge) or collapsed or False


def _finish(settings: Settings) -> None:
    for unused in (*_RESOURCES, *_RESOURCE_SETTINGS):
        settings.take(unused)
    settings.finish()
