"""Translates a config for the EOP's AdArte."""

import logging
from typing import Any

from eop_py.config.eop_dialect.knowledge import aligner_knowledge
from eop_py.config.eop_dialect.settings import Settings, meaning
from eop_py.config.eop_dialect.weka import classifier
from eop_py.config.sections import Section

log = logging.getLogger(__name__)

_FORMS = {"LeastSpecificForm": "dep", "IntermediateForm": "path", "GeneralForm": "path_lemma"}
_NODE_MATCHES = {"lemma-dprel": "lemma_dep", "lemma": "lemma", "dprel": "dep"}
_TRANSFORMATIONS = {
    "match": "match",
    "replacement": "replace",
    "insertion": "insert",
    "deletion": "delete",
}


def adarte(root: Section, settings: Settings) -> dict[str, Any]:
    component = settings.require("components")
    meaning(component, component.text, {"FixedWeightTreeEditDistance": None})
    distance = Settings.of_class(root, component)
    transformations = settings.choices("transformations", _TRANSFORMATIONS)
    eda = {
        "type": "adarte",
        "classifier": classifier(
            settings.require("classifier"), settings.take("classifier-parameters")
        ),
        "node_match": distance.choice("node-match", _NODE_MATCHES, "lemma_dep"),
        "form": settings.choice("transformation-form", _FORMS, "dep"),
        "transformations": transformations or list(_TRANSFORMATIONS.values()),
        "binary": settings.flag("binary-feature", False),
        "keep_punctuation": not distance.flag("punctuation-removal", False),
    }
    if settings.flag("cross-validation", False):
        log.warning("%s: cross-validation is ignored here. Use eop cv.", root.file)
    knowledge = []
    if distance.choice("alignment-component", {"LexicalAligner": True}, False):
        knowledge = aligner_knowledge(distance.require("configuration-file"))
    distance.take("configuration-file")
    distance.finish()
    return {"knowledge": knowledge, "eda": eda}
