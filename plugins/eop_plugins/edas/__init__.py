"""The entailment decision algorithms."""

from eop_py import Plugin

EDAS = [
    Plugin(
        "eda",
        "adarte",
        "Learns from the tree edits that turn T into H (Zanoli and Colombo 2016)",
        f"{__name__}.adarte.eda:AdArte",
    ),
    Plugin(
        "eda",
        "placeholder_kernel",
        "Learns rewrite rules with variables by tree kernels (Zanzotto et al. 2009)",
        f"{__name__}.placeholder_kernel.eda:PlaceholderKernel",
    ),
    Plugin(
        "eda",
        "transformer",
        "Any Hugging Face NLI checkpoint, as it is or trained further",
        f"{__name__}.transformer.eda:Transformer",
        extra="neural",
    ),
    Plugin(
        "eda",
        "natural_logic",
        "Proves entailment or contradiction from monotonicity, or abstains",
        f"{__name__}.natural_logic.eda:NaturalLogic",
    ),
    Plugin(
        "eda",
        "qualifiers",
        "Vetoes an entailment where H drops a condition, hedge or attribution, or abstains",
        f"{__name__}.qualifiers:Qualifiers",
    ),
    Plugin(
        "eda",
        "quantities",
        "Compares numbers, measures, dates and times by arithmetic, or abstains",
        f"{__name__}.quantities.eda:Quantities",
    ),
    Plugin(
        "eda",
        "edit_distance",
        "A threshold on the weighted word edit distance",
        f"{__name__}.edit_distance.eda:EditDistance",
    ),
    Plugin(
        "eda",
        "overlap",
        "A classifier over how much of H is covered by T",
        f"{__name__}.overlap.eda:Overlap",
    ),
    Plugin("eda", "vote", "Combines several EDAs by voting", f"{__name__}.ensembles.vote:Vote"),
    Plugin(
        "eda",
        "stack",
        "Combines several EDAs with a classifier over their out-of-fold probabilities",
        f"{__name__}.ensembles.stack:Stack",
    ),
    Plugin(
        "eda",
        "cascade",
        "Runs several EDAs in turn, each on the pairs that the earlier ones were unsure of",
        f"{__name__}.ensembles.cascade:Cascade",
    ),
]
