"""Out-of-fold predictions: a member's answers on training pairs that it was not trained on."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from eop_plugins.edas.ensembles.base import EnsembleOptions
from eop_plugins.edas.ensembles.members import Member, expressed
from eop_py import AnalysedPair, EopError, Label, Probabilities, Targets, progress, suggest
from eop_py.toolkit.folds import Split, grouped_folds, held_out_folds, numbered


class HeldOutOptions(EnsembleOptions):
    folds: int = Field(5, ge=2, le=100)
    """The number of folds that give the members' out-of-fold probabilities."""
    group_by: str | None = None
    """A column of the data, such as `topic`. Pairs that share its value stay in one fold."""

    def split(self, pairs: Sequence[AnalysedPair], targets: Targets, seed: int) -> list[Split]:
        if self.group_by is None:
            return held_out_folds(targets, self.folds, seed)
        if lacking := next((pair for pair in pairs if self.group_by not in pair.extra), None):
            raise EopError(
                f"group_by names the column '{self.group_by}', which a training pair lacks. "
                f"{suggest(self.group_by, lacking.extra)} Set it to null for no grouping."
            )
        groups = numbered(pair.extra[self.group_by] for pair in pairs)
        folds = grouped_folds(targets, groups, self.folds, np.random.default_rng(seed))
        if any(len(set(targets[kept])) < 2 for kept, _ in folds):
            raise EopError(
                f"With one value of '{self.group_by}' held out, fewer than two labels are left "
                "to train on. Group by another column, or set group_by to null."
            )
        return folds


def fit_out_of_fold(
    member: Member, pairs: Sequence[AnalysedPair], gold: Sequence[Label], folds: list[Split]
) -> Probabilities:
    """Train the member on all pairs, and give its out-of-fold answers over its own labels.

    A pair in no fold counts as an abstention.
    """
    if not member.eda.needs_training:
        return member.eda.predict_checked(pairs)
    member.eda.precompute(pairs)
    found = []
    with progress(f"Cross-validating {member.name}", len(folds)) as advance:
        for kept, held in folds:
            member.eda.fit_labelled([pairs[row] for row in kept], [gold[row] for row in kept])
            found.append(
                (held, member.eda.predict_checked([pairs[row] for row in held]), member.eda.labels)
            )
            advance(1)
    member.eda.fit_labelled(pairs, gold)
    answers = np.full((len(pairs), len(member.eda.labels)), np.nan)
    for held, rows, labels in found:
        answers[held] = expressed(rows, labels, member.eda.labels)
    return answers
