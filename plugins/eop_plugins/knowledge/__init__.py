"""The lexical resources."""

from eop_py import Plugin

KNOWLEDGE = [
    Plugin(
        "knowledge",
        "wordnet",
        "WordNet, in many languages: synonyms, hypernyms, antonyms and more",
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
    Plugin(
        "knowledge",
        "ppdb",
        "PPDB 2.0: paraphrases with their entailment relations",
        f"{__name__}.ppdb:Ppdb",
    ),
    Plugin(
        "knowledge",
        "lin",
        "Lin's thesaurus: words that occur in similar contexts",
        f"{__name__}.lin:Lin",
    ),
    Plugin(
        "knowledge",
        "vectors",
        "Word vectors: spaCy's, word2vec, GloVe or fastText",
        f"{__name__}.vectors.knowledge:Vectors",
    ),
    Plugin("knowledge", "rules", "Your own table of word relations", f"{__name__}.rules:Rules"),
]
