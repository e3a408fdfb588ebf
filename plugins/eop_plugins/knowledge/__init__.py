"""The lexical resources."""

from eop_py import Plugin

KNOWLEDGE = [
    Plugin(
        "knowledge",
        "wordnet",
        "WordNet: synonyms, hypernyms, antonyms and more",
        f"{__name__}.wordnet.knowledge:WordNet",
    ),
    Plugin(
        "knowledge",
        "catvar",
        "CatVar: the forms of a word in other parts of speech",
        f"{__name__}.catvar:CatVar",
    ),
    Plugin(
        "knowledge",
        "verbocean",
        "VerbOcean: relations between verbs, mined from the web",
        f"{__name__}.verbocean:VerbOcean",
    ),
    Plugin("knowledge", "rules", "Your own table of word relations", f"{__name__}.rules:Rules"),
]
