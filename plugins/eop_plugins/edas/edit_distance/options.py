"""The edit distance EDA's options."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from eop_py import EopError, Options, UserPath

Cost = Annotated[float, Field(ge=0, le=1000)]


class EditDistanceOptions(Options):
    unit: Literal["lemma", "token"] = "lemma"
    """What is compared: lemmas, or words as they are written."""
    ignore_case: bool = True
    """Whether tokens are compared in lower case. Lemmas always are."""
    content_words_only: bool = True
    """Drop punctuation and function words, by their part of speech."""
    keep_numbers: bool = True
    """Whether numbers are compared, or dropped."""
    stop_words: UserPath | None = None
    """A file of more words to drop, one a line."""
    match: Cost = 0
    """The cost of keeping a word, or of replacing it with one that it entails."""
    delete: Cost = 0
    """The cost of dropping a word of T."""
    insert: Cost = 1
    """The cost of adding a word of H."""
    substitute: Cost = 1
    """The cost of replacing a word with an unrelated one."""
    move: Cost = 0.25
    """The cost of adding a word that T has in another place, if that is less than `insert`."""
    name_weight: float = Field(2, gt=0, le=1000)
    """Multiplies the cost of every edit that produces a proper noun or a number of H."""
    normalise: Literal["cost", "length"] = "cost"
    """Divide by the cost of deleting all of T and inserting all of H, or by their length."""
    measure: Literal["accuracy", "f1"] = "accuracy"
    """The measure that training maximises with the threshold. `f1` is that of entailment."""
    threshold: float | None = Field(None, ge=0, le=1000)
    """A distance below this is entailment. If it is given, there is no training."""

    @model_validator(mode="after")
    def _check_costs(self) -> Self:
        if not (self.delete or self.insert):
            raise EopError("'delete' and 'insert' cannot both be 0, or every distance is 0.")
        return self
