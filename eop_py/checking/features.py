"""The head's features: the judges' probabilities, and a fact's word overlap with the sources."""

import math
from collections.abc import Mapping

from eop_py.checking.evidence import has_phrase
from eop_py.checking.facts import Fact
from eop_py.toolkit.documents import Selection, content_terms, terms
from eop_py.toolkit.quantities import find_quantities, unstated_quantities

_MIN_PROBABILITY = 1e-4
_USUAL_WORDS = 16
"""The length of a fact for which the feature `length` is 0."""


def word_features(fact: Fact, evidence: Selection) -> dict[str, float]:
    """Features that need no judge. A name with "*" is the product of two others."""
    index, statement = fact.index, fact.statement
    claimed = set(index.claim_terms(statement))
    best = index.segments[evidence.cited[0]].reading if evidence.cited else ""
    in_best = claimed.intersection(content_terms(best, index.language))
    missing = _missing_terms(fact)
    features = {
        "bias": 1.0,
        "in best segment": len(in_best) / max(1, len(claimed)),
        "situation": float(bool(fact.givens.situation)),
        "calculated": float(bool(fact.givens.equations)),
        "verbatim": float(has_phrase(evidence.reading, statement, index.language)),
        "missing names": math.log1p(len(_missing_names(fact, missing))),
        "missing numbers": min(2, len(_missing_numbers(fact, evidence, missing))),
        "length": math.log(len(statement.split()) / _USUAL_WORDS),
        # A long source has most words by chance, so a missing word is stronger evidence there.
        "unread": 1 - len(evidence.chosen) / len(index.segments),
    }
    scaled = ("in best segment", "missing names", "missing numbers")
    return features | {f"{name} * unread": features[name] * features["unread"] for name in scaled}


def judge_features(
    number: int, entailment: float, contradiction: float, words: Mapping[str, float]
) -> dict[str, float]:
    """Return the features from the judge of look `number`.

    One is scaled by the fact's length, because judges are too strict with long facts.
    """
    log_odds = _log_odds(entailment)
    return {
        f"entailment {number}": log_odds,
        f"entailment {number} * length": log_odds * words["length"],
        # Scaled to about the range of the log odds, since all weights get the same penalty.
        f"contradiction {number}": 4 * contradiction,
        f"contradiction {number}, log odds": _log_odds(contradiction),
    }


def _log_odds(probability: float) -> float:
    probability = min(max(probability, _MIN_PROBABILITY), 1 - _MIN_PROBABILITY)
    return math.log(probability / (1 - probability))


def unstated_words(fact: Fact, evidence: Selection) -> list[str]:
    """The fact's quantities that the evidence does not imply, and its names that no source has."""
    is_english = fact.index.language == "en"
    quantities = unstated_quantities(fact.premise(evidence), fact.statement) if is_english else []
    names = _missing_names(fact, _missing_terms(fact))
    return [*(quantity.text for quantity in quantities), *names]


def _missing_terms(fact: Fact) -> set[str]:
    """The fact's terms that are in neither a source nor its givens."""
    known = {*content_terms(fact.givens.text), *fact.givens.asked}
    claimed = fact.index.claim_terms(fact.statement)
    return {term for term in claimed if term not in fact.index and term not in known}


def _missing_names(fact: Fact, missing: set[str]) -> list[str]:
    index = fact.index
    words = (word for part in fact.statement.split(": ") for word in part.split()[1:])
    names = (word.strip(".,;:!?()\"'") for word in words if word[0].isupper())
    return [name for name in dict.fromkeys(names) if missing.intersection(index.claim_terms(name))]


def _missing_numbers(fact: Fact, evidence: Selection, missing: set[str]) -> set[str]:
    """Return the numbers that no source has or implies. "24 months" implies "2 years"."""
    numbers = {term for term in missing if term[0].isdigit()}
    if numbers and fact.index.language == "en":
        unstated = unstated_quantities(evidence.reading, fact.statement)
        for quantity in find_quantities(fact.statement):
            if quantity not in unstated:
                numbers -= set(terms(quantity.text))
    return numbers
