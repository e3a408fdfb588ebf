"""The EOP's lexical resources, and the LexicalAligner's file that lists them."""

from pathlib import PureWindowsPath
from typing import Any

from eop_py.config.eop_dialect.settings import Settings, existing, meaning
from eop_py.config.sections import Property, Section

_WORDNET = {
    "SYNONYM": "synonym",
    "HYPERNYM": "hypernym",
    "INSTANCE_HYPERNYM": "instance_hypernym",
    "HYPONYM": "hyponym",
    "ENTAILMENT": "entailment",
    "ANTONYM": "antonym",
    "DERIVATIONALLY_RELATED": "derivation",
    "PART_HOLONYM": "part_of",
    "MEMBER_HOLONYM": "member_of",
    "SIMILAR_TO": "similar",
}
_VERBOCEAN = {
    "Similar": "similar",
    "StrongerThan": "stronger_than",
    "CanResultIn": "can_result_in",
    "OppositeOf": "opposite_of",
    "HappensBefore": "happens_before",
}


def wordnet(settings: Settings, relations: str, location: str, depth: int = 0) -> dict[str, Any]:
    """`relations` and `location` name properties: each of the EOP's components has its own.

    `depth` is the longest chain that the component follows by default, with 0 for any.
    """
    chosen = settings.choices(relations, _WORDNET) or ["synonym", "hypernym"]
    left = settings.flag("useFirstSenseOnlyLeft", False)
    right = settings.flag("useFirstSenseOnlyRight", False)
    return {
        "type": "wordnet",
        "relations": chosen,
        "phrases": False,
        "max_depth": settings.number("wordnet-depth", depth) or None,
        "max_senses": 1 if left else None,
        "max_senses_right": None if left == right else 1 if right else "all",
    } | settings.location(location, "WordNet")


def verbocean(settings: Settings, relations: str, location: str, threshold: str) -> dict[str, Any]:
    chosen = settings.choices(relations, _VERBOCEAN)
    return (
        {"type": "verbocean", "min_score": settings.number(threshold, 0)}
        | ({"relations": chosen} if chosen else {})
        | settings.location(location, "VerbOcean")
    )


def _catvar(settings: Settings) -> dict[str, Any]:
    return {"type": "catvar"} | settings.location("catver-file-name", "CatVar")


_ALIGNED = {
    "WordnetLexicalResource": lambda given: wordnet(given, "entailing-relations", "wordnet-dir"),
    "VerbOceanLexicalResource": lambda given: verbocean(
        given, "allowedRelations", "file", "threshold"
    ),
    "CatvarLexicalResource": _catvar,
}


def aligner_knowledge(named: Property) -> list[dict[str, Any]]:
    beside = named.file.parent / PureWindowsPath(named.text).name
    file = existing(named) or beside
    if not file.is_file():
        raise named.fault(
            f"{named.text} is not here, and it says which resources to use. Copy it to {beside}."
        )
    root = Section.read(file)
    if section := root.part("GeneralParameters"):
        general = Settings(section)
        general.only("maxPhraseLength", "1", "AdArte aligns single words")
        general.finish()
    listed = root.part("LexicalResources")
    if listed is None:
        raise root.fault("there is no section 'LexicalResources'.")
    knowledge = []
    for resource in listed.properties().values():
        translate = meaning(resource, resource.text, _ALIGNED)
        settings = Settings.of_class(root, resource, resource.name)
        settings.only("useLemma", "true", "Words are looked up by their lemmas")
        knowledge.append(translate(settings))
        settings.finish()
    return knowledge
