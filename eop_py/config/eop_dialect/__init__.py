"""The Java EOP's own configs, translated onto our components."""

import logging
from typing import Any

from eop_py.config.eop_dialect.adarte import adarte
from eop_py.config.eop_dialect.counterparts import GERMAN_WORDNET, HOW_TO_ADD
from eop_py.config.eop_dialect.edit_distance import edit_distance
from eop_py.config.eop_dialect.maxent import maxent
from eop_py.config.eop_dialect.settings import Settings, class_name, no_counterpart
from eop_py.config.sections import Property, Section

log = logging.getLogger(__name__)

_EDAS = {"AdArte": adarte, "EditDistanceEDA": edit_distance, "MaxEntClassificationEDA": maxent}


def take_java_names(root: Section, platform: dict[str, Property]) -> dict[str, Any]:
    """Remove the properties that name Java classes from `platform`, and translate them."""
    values: dict[str, Any] = {}
    if (eda := platform.get("eda")) and _is_java(eda, root):
        translate = _EDAS.get(class_name(eda.text))
        if translate is None:
            instead = f"The EOP's {', '.join(_EDAS)} run here; `eop plugins` lists our own."
            raise no_counterpart(eda, eda.text, instead)
        settings = Settings.of_class(root, platform.pop("eda"))
        values = translate(root, settings)
        settings.finish()
        language = platform.get("language")
        uses_wordnet = any(resource["type"] == "wordnet" for resource in values["knowledge"])
        if language and language.text.lower() == "de" and uses_wordnet:
            instead = f"{GERMAN_WORDNET} {HOW_TO_ADD}"
            raise no_counterpart(language, "the German wordnet, GermaNet,", instead)
    if (lap := platform.get("pipeline")) and _is_java(lap, root):
        log.warning("%s: using our default pipeline in place of %s.", lap, class_name(lap.text))
        del platform["pipeline"]
    return values


def _is_java(given: Property, root: Section) -> bool:
    """Whether a property names a Java class. Our plugins are lower case, or `module:Class`."""
    if ":" in given.text or not class_name(given.text)[:1].isupper():
        return False
    section = root.part(given.text)
    return not (section and "type" in section.own_properties)
