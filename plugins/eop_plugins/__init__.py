"""The built-in components. They are found and loaded exactly as a third party's are."""

from eop_plugins.datasets import DATASETS
from eop_plugins.readers import READERS
from eop_py import Plugin, hookimpl

_EDAS = [
    Plugin(
        "eda",
        "adarte",
        "Learns from the tree edits that turn T into H (Zanoli and Colombo 2016)",
        "eop_plugins.adarte.eda:AdArte",
    ),
    Plugin(
        "eda",
        "placeholder_kernel",
        "Learns rewrite rules with variables by tree kernels (Zanzotto et al. 2009)",
        "eop_plugins.placeholder_kernel.eda:PlaceholderKernel",
    ),
    Plugin(
        "eda",
        "transformer",
        "Any Hugging Face NLI checkpoint, as it is or trained further",
        "eop_plugins.transformer.eda:Transformer",
        extra="neural",
    ),
    Plugin(
        "eda",
        "natural_logic",
        "Proves entailment or contradiction from monotonicity, or abstains",
        "eop_plugins.natural_logic.eda:NaturalLogic",
    ),
    Plugin(
        "eda",
        "edit_distance",
        "A threshold on the weighted word edit distance",
        "eop_plugins.edit_distance:EditDistance",
    ),
    Plugin(
        "eda",
        "overlap",
        "A classifier over how much of H is covered by T",
        "eop_plugins.overlap:Overlap",
    ),
    Plugin("eda", "vote", "Several EDAs, by their votes", "eop_plugins.ensembles.vote:Vote"),
    Plugin(
        "eda",
        "stack",
        "Several EDAs, by a classifier over their out-of-fold probabilities",
        "eop_plugins.ensembles.stack:Stack",
    ),
    Plugin(
        "eda",
        "cascade",
        "Several EDAs, each seeing only the pairs that those before it were unsure of",
        "eop_plugins.ensembles.cascade:Cascade",
    ),
]

_PIPELINES = [
    Plugin(
        "pipeline",
        "spacy",
        "spaCy's tagger, parser and entity recogniser",
        "eop_plugins.spacy_pipeline.pipeline:SpacyPipeline",
    ),
    Plugin(
        "pipeline",
        "stanza",
        "Stanza, in any of its languages, with its own constituency parser",
        "eop_plugins.stanza_pipeline:StanzaPipeline",
        extra="stanza",
    ),
]

_KNOWLEDGE = [
    Plugin(
        "knowledge",
        "wordnet",
        "WordNet: synonyms, hypernyms, antonyms and more",
        "eop_plugins.wordnet.knowledge:WordNet",
    ),
    Plugin(
        "knowledge",
        "catvar",
        "CatVar: the forms of a word in other parts of speech",
        "eop_plugins.catvar:CatVar",
    ),
    Plugin(
        "knowledge",
        "verbocean",
        "VerbOcean: relations between verbs, mined from the web",
        "eop_plugins.verbocean:VerbOcean",
    ),
    Plugin("knowledge", "rules", "Your own table of word relations", "eop_plugins.rules:Rules"),
]


@hookimpl
def eop_components() -> list[Plugin]:
    return [*_EDAS, *_PIPELINES, *_KNOWLEDGE, *READERS, *DATASETS]
