"""The linguistic pipelines."""

from eop_py import Plugin

PIPELINES = [
    Plugin(
        "pipeline",
        "spacy",
        "spaCy's tagger, parser and entity recogniser",
        f"{__name__}.spacy_pipeline.pipeline:SpacyPipeline",
    ),
    Plugin(
        "pipeline",
        "stanza",
        "Stanza, in any of its languages, with its own constituency parser",
        f"{__name__}.stanza_pipeline:StanzaPipeline",
        extra="stanza",
    ),
]
