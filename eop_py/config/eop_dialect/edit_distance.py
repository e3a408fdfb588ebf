"""Translates a config for the EOP's EditDistanceEDA."""

from pathlib import Path
from typing import Any

from eop_py.config.eop_dialect.knowledge import wordnet
from eop_py.config.eop_dialect.settings import Settings, existing, meaning, no_counterpart, number
from eop_py.config.sections import INSTANCE, Section, items

_UNITS = {"FixedWeightLemmaEditDistance": "lemma", "FixedWeightTokenEditDistance": "token"}
_COSTS = {"match": 0, "delete": 0, "insert": 1, "substitute": 1}
_REMOVALS = {"POS": "tag", "LIST": "list", "true": "tag", "false": None}


def edit_distance(root: Section, settings: Settings) -> dict[str, Any]:
    component = settings.require("components")
    if len(items(component.text)) > 1:
        raise no_counterpart(component, "a list of distances", "Choose one.")
    unit = meaning(component, component.text, _UNITS)
    distance = Settings.of_class(root, component)
    if unit == "lemma":
        distance.only("ignoreCase", "true", "Lemmas are in lower case")
    costs = {name: settings.number(name, usual) for name, usual in _COSTS.items()}
    eda = {
        "type": "edit_distance",
        "unit": unit,
        "ignore_case": distance.flag("ignoreCase", unit == "lemma"),
        **_stop_words(distance),
        **costs,
        "move": costs["insert"],  # the EOP has neither moves nor weights for names
        "name_weight": 1,
        "normalise": distance.choice(
            "normalizationType", {"default": "cost", "long": "length"}, "cost"
        ),
        "measure": settings.choice("measure", {"accuracy": "accuracy", "f1": "f1"}, "accuracy"),
    }
    knowledge = _knowledge(distance)
    distance.finish()
    return {"knowledge": knowledge, "eda": eda}


def stored_threshold(file: Path) -> float | None:
    """Return the threshold that the EOP's training wrote into this config, if there is one."""
    model = Section.read(file).part("model")
    given = Settings(model).take("threshold") if model else None
    return number(given, given.text) if given else None


def _stop_words(distance: Settings) -> dict[str, Any]:
    removals = distance.choices("stopWordRemoval", _REMOVALS)
    options: dict[str, Any] = {
        "content_words_only": "tag" in removals,
        "keep_numbers": "tag" not in removals,
    }
    if "list" in removals:
        given = distance.require("pathStopWordFile")
        if not (file := existing(given)):
            raise given.fault(
                f"{given.text} is not here. Copy it, or set stopWordRemoval to POS alone."
            )
        options["stop_words"] = str(file)
    distance.take("pathStopWordFile")
    return options


def _knowledge(distance: Settings) -> list[dict[str, Any]]:
    """Return the knowledge. In this EDA's configs, a subsection's name selects the resource."""
    choices = filter(None, map(distance.section.own_properties.get, INSTANCE))
    table = {"basic": False, "wordnet": True}
    wanted = [meaning(given, name, table) for given in choices for name in items(given.text)]
    return [wordnet(distance, "entailing-relations", "path", depth=3)] if any(wanted) else []
