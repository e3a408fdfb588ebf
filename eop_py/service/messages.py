"""The bodies of requests and responses, from which the OpenAPI description is made."""

from typing import Annotated, Any

from fastapi import Response
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    StrictBool,
    ValidationInfo,
    field_validator,
)

from eop_py.checking.cases import MAX_ANSWER_LENGTH, Case
from eop_py.checking.results import CheckResult
from eop_py.classifying.classes import MAX_NAME_LENGTH, Choice, TextClass, parse_classes
from eop_py.config.model import Classify, check_template
from eop_py.contracts.options import OneOrMore
from eop_py.core.explanation import Explanation
from eop_py.core.labels import Label
from eop_py.core.pairs import MAX_TEXT_LENGTH, Pair, check_string, check_text
from eop_py.io.writing import json_line
from eop_py.service.settings import Limits
from eop_py.system.errors import EopError


class _Message(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class GivenPair(_Message):
    text: str = Field(json_schema_extra={"maxLength": MAX_TEXT_LENGTH})
    """What is taken to be true."""
    hypothesis: str = Field(json_schema_extra={"maxLength": MAX_TEXT_LENGTH})
    """What may or may not follow from it."""
    id: str | None = Field(None, coerce_numbers_to_str=True)
    """Comes back with the prediction. By default the pair's place in the request, from 1."""
    extra: dict[str, str] = Field(default_factory=dict)
    """What a file's other columns would hold, for a model that reads them."""

    @field_validator("text", "hypothesis")
    @classmethod
    def _usable(cls, text: str, info: ValidationInfo) -> str:
        check_text(str(info.field_name), text)
        return text

    def numbered(self, number: int) -> Pair:
        name = str(number) if self.id is None else self.id
        return Pair(self.text, self.hypothesis, id=name, extra=self.extra)


class PredictRequest(_Message):
    pairs: list[GivenPair] = Field(min_length=1, fail_fast=True)
    """The pairs to decide."""
    explain: StrictBool = False
    """Whether to give the evidence behind each decision."""


class Prediction(_Message):
    id: str
    """The pair's id."""
    label: Label
    """The most probable label."""
    probabilities: dict[Label, float]
    """Each of the model's labels with its probability. They sum to 1."""
    abstained: bool
    """Whether the model abstained. If so, the label is only its best guess."""
    explanation: Explanation | None = None
    """Present only if asked for."""


class PredictResponse(_Message):
    predictions: list[Prediction]
    """One for each pair, in the request's order."""


class GivenCase(_Message):
    model_config = ConfigDict(extra="ignore")  # so that a file's rows can be sent as they are

    sources: Annotated[list[str], OneOrMore]
    """The texts that the answer should rest on: plain text, Markdown, HTML, JSON or CSV."""
    answer: str = Field(json_schema_extra={"maxLength": MAX_ANSWER_LENGTH})
    """The text to check."""
    question: str | None = None
    """What was asked. A short answer is read with it."""
    id: str | None = Field(None, coerce_numbers_to_str=True)
    """Comes back with the result. By default the case's place in the request, from 1."""

    def numbered(self, number: int) -> Case:
        name = str(number) if self.id is None else self.id
        return Case(self.sources, self.answer, self.question, id=name)


class CheckRequest(_Message):
    cases: list[GivenCase] = Field(min_length=1, fail_fast=True)
    """The answers to check."""


class CheckResponse(_Message):
    results: list[CheckResult]
    """One for each case, in the request's order."""


class GivenText(_Message):
    model_config = ConfigDict(extra="ignore")  # so that a file's rows can be sent as they are

    text: str = Field(json_schema_extra={"maxLength": MAX_TEXT_LENGTH})
    """The text to classify. One without a word gets no label."""
    id: str | None = Field(None, coerce_numbers_to_str=True)
    """Comes back with the result. By default the text's place in the request, from 1."""

    @field_validator("text")
    @classmethod
    def _usable(cls, text: str) -> str:
        check_string("text", text, MAX_TEXT_LENGTH)
        return text


class GivenClass(_Message):
    # This only describes the form in OpenAPI. `parse_classes` reads it.
    name: str
    """The class's name. The model reads card_arrival as "card arrival", but results keep it."""
    description: str | None = None
    """What belongs in the class."""
    examples: list[str] = Field(default_factory=list)
    """A few texts that belong in it."""


def _as_object(given: object) -> object:
    if not isinstance(given, str | dict):
        raise ValueError("input should be a string, or an object with 'text'")
    return {"text": given} if isinstance(given, str) else given


_TextOrString = Annotated[
    GivenText, BeforeValidator(_as_object, json_schema_input_type=str | GivenText)
]
_Classes = Annotated[
    list[TextClass],
    PlainValidator(
        parse_classes, json_schema_input_type=list[str | GivenClass] | dict[str, str | list[str]]
    ),
]
_Template = Annotated[str, Field(max_length=MAX_NAME_LENGTH), AfterValidator(check_template)]


class ClassifyRequest(_Message):
    texts: list[_TextOrString] = Field(min_length=1, fail_fast=True)
    """The texts to classify."""
    classes: _Classes
    """A list of classes, or an object from each name to its description or its examples."""
    template: _Template | None = None
    """The hypothesis, with {} in the class's place. By default the config's."""
    multi: StrictBool = False
    """Whether to score each class by itself, so that a text can have several."""
    threshold: float | None = Field(None, ge=0, le=1, strict=True)
    """The least probability that a class fits, for it to be a label. By default the config's."""

    def choice(self, options: Classify) -> Choice:
        try:
            return Choice.of(self.classes, options, self.template, self.multi, self.threshold)
        except EopError as error:
            raise RequestError(422, f"{error}.", "classes") from None


class ClassifiedText(_Message):
    id: str
    """The text's id."""
    label: str | None
    """The best class, or null if the text fits none."""
    scores: dict[str, float]
    """Each class's probability. They sum to 1, unless each class is scored by itself."""
    labels: list[str] | None = None
    """Every class that it fits, the best first. Present only with `multi`."""


class ClassifyResponse(_Message):
    results: list[ClassifiedText]
    """One for each text, in the request's order."""


class Health(_Message):
    status: str
    """Always "ok"."""


class Info(_Message):
    version: str
    """The version of eop-py."""
    eda: str
    """The entailment decision algorithm."""
    language: str
    """The language that the texts should be in."""
    labels: list[Label]
    """The labels that the model chooses between."""
    pipeline: str | None
    """The linguistic pipeline, if the algorithm needs one."""
    knowledge: list[str]
    """The lexical resources."""
    limits: Limits
    """The limits on requests."""


class Fault(_Message):
    detail: str
    """What is wrong, and how to mend it."""
    field: str | None
    """The part of the body that is at fault, such as pairs[2].text."""


class RequestError(Exception):
    """Becomes a response with a `Fault`."""

    def __init__(self, status: int, detail: str, field: str | None = None) -> None:
        self.status, self.detail, self.field = status, detail, field

    def response(self) -> Response:
        detail = f"{self.field}: {self.detail}" if self.field else self.detail
        response = as_json({"detail": detail, "field": self.field}, self.status)
        response.headers.update(_HEADERS_BY_STATUS.get(self.status, {}))
        return response


_HEADERS_BY_STATUS = {
    401: {"WWW-Authenticate": "Bearer"},
    429: {"Retry-After": "1"},
    503: {"Retry-After": "1"},
}


def as_json(value: Any, status: int = 200) -> Response:
    return Response(json_line(value), status, media_type="application/json")
