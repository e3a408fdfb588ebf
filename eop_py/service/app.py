"""The routes."""

import logging
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException

from eop_py import __version__
from eop_py.classifying.classifier import Text
from eop_py.runtime.prediction import Refusal
from eop_py.service import pages
from eop_py.service.gate import OPEN_PATHS, Gate
from eop_py.service.messages import (
    CheckRequest,
    CheckResponse,
    ClassifyRequest,
    ClassifyResponse,
    Fault,
    Health,
    Info,
    PredictRequest,
    PredictResponse,
    RequestError,
    as_json,
)
from eop_py.service.scheduler import Scheduler
from eop_py.service.settings import Access, Limits
from eop_py.service.work import Job, Models, Unavailable, Work
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

# Pydantic's own messages for these errors speak of Python objects.
_IN_JSON_TERMS = {
    "model_attributes_type": "Input should be a JSON object",
    "too_short": "The list is empty",
}
_FAULTS = {
    400: "The body is not JSON, or the Host header names another server",
    401: "The token is missing or wrong",
    408: "The body came too slowly",
    413: "The body is too large, or has too many pairs, cases, texts or tokens",
    415: "The Content-Type is not application/json",
    422: "A field is missing or wrong, or the model refuses a pair, a case or a text",
    429: "The queue is full",
    503: "The service is shutting down, or cannot fetch a model that the route needs",
}


def build_app(models: Models, scheduler: Scheduler, limits: Limits, access: Access) -> FastAPI:
    recognizer, neural = models.recognizer, models.has_neural_eda()
    app = FastAPI(
        title="eop-py",
        summary="Decide whether one text entails another.",
        version=__version__,
        docs_url=None,  # FastAPI's own pages load their scripts from other hosts.
        redoc_url=None,
        telemetry={"logs": False},  # These logs would quote a user's invalid input.
        exception_handlers=dict.fromkeys(
            (RequestError, RequestValidationError, HTTPException), _fault
        ),
    )
    app.add_middleware(Gate, limits=limits, access=access)
    faults: dict[int | str, dict[str, Any]] = {
        status: {"model": Fault, "description": why} for status, why in _FAULTS.items()
    }

    async def results(work: Work, field: str, http: Request) -> list[dict[str, Any]]:
        tokens = _tokens_within(limits, work, field, neural)
        # The body has been read, so the only message that can still come is the disconnection.
        outcomes = await scheduler.run(work, tokens, http.receive)
        return _records(outcomes, field)

    @app.post("/predict", response_model=PredictResponse, responses=faults)
    async def predict(request: PredictRequest, http: Request) -> Response:
        """Decide pairs. The predictions are the same as on the command line."""
        job = Job.EXPLAIN if request.explain else Job.PREDICT
        pairs = [pair.numbered(number) for number, pair in enumerate(request.pairs, 1)]
        return as_json({"predictions": await results(Work(job, pairs), "pairs", http)})

    @app.post("/check", response_model=CheckResponse, responses=faults)
    async def check(request: CheckRequest, http: Request) -> Response:
        """Check answers against their sources. The results are the same as `eop check` gives."""
        cases = []
        for index, case in enumerate(request.cases):
            try:
                cases.append(case.numbered(index + 1))
            except EopError as error:
                raise RequestError(422, str(error), f"cases[{index}]") from None
        return as_json({"results": await results(Work(Job.CHECK, cases), "cases", http)})

    @app.post("/classify", response_model=ClassifyResponse, responses=faults)
    async def classify(request: ClassifyRequest, http: Request) -> Response:
        """Sort texts into named classes. The results are the same as `eop classify` gives."""
        choice = request.choice(models.classifier.options)
        texts = [
            Text(str(number) if each.id is None else each.id, each.text, choice)
            for number, each in enumerate(request.texts, 1)
        ]
        return as_json({"results": await results(Work(Job.CLASSIFY, texts), "texts", http)})

    @app.get("/health")
    async def health() -> Health:
        """Answers as soon as the model is warm, and also while it is busy."""
        return Health(status="ok")

    @app.get("/info")
    async def info() -> Info:
        """The model that is served, and the limits."""
        config = recognizer.config
        return Info(
            version=__version__,
            eda=config.eda.type,
            language=config.language,
            labels=list(recognizer.labels),
            pipeline=config.pipeline.type if recognizer.pipeline else None,
            knowledge=[resource.type for resource in config.knowledge],
            limits=limits,
        )

    @app.get("/", include_in_schema=False)
    async def home_page() -> HTMLResponse:
        return HTMLResponse(home)

    @app.get("/docs", include_in_schema=False)
    async def reference_page() -> HTMLResponse:
        return HTMLResponse(reference)

    if access.token:
        # FastAPI caches the description until a route is added, so it can be edited in place here.
        _declare_token(app.openapi())
    home = pages.home(bool(access.token), limits.max_body)
    reference = pages.reference(app.openapi())
    return app


def _records(outcomes: list[Any], field: str) -> list[dict[str, Any]]:
    """Return the results as plain data. If any item has failed, the whole request fails."""
    for index, outcome in enumerate(outcomes):
        if isinstance(outcome, Unavailable):
            log.error("A request needs a model that is missing. %s", outcome.reason)
            raise RequestError(503, f"The server lacks a model for this. {outcome.reason}")
        if isinstance(outcome, Refusal):
            raise RequestError(422, outcome.reason, f"{field}[{index}]")
    return [outcome.to_dict() for outcome in outcomes]


def _tokens_within(limits: Limits, work: Work, field: str, neural: bool) -> list[int]:
    """Return the cost of each item. Raises `RequestError` if the request is past a limit."""
    if (count := len(work.items)) > limits.max_pairs:
        detail = f"there are {count:,}, and the limit for a request is {limits.max_pairs:,}."
        raise RequestError(413, detail, field)
    tokens = work.tokens(neural)
    if (total := sum(tokens) + work.shared_tokens()) > limits.max_tokens:
        detail = (
            f"they cost about {total:,} tokens, and the limit for a request is "
            f"{limits.max_tokens:,}. Send fewer or shorter ones, or raise --max-tokens."
        )
        raise RequestError(413, detail, field)
    return tokens


def _declare_token(description: dict[str, Any]) -> None:
    description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in description["paths"].items():
        for operation in operations.values() if path not in OPEN_PATHS else ():
            operation["security"] = [{"token": []}]


async def _fault(_: Request, error: Exception) -> Response:
    """Turn any error into a `Fault` response, which never repeats the request's texts."""
    if isinstance(error, RequestValidationError):
        return _invalid(error.errors()[0]).response()
    if isinstance(error, HTTPException):
        if error.status_code == 400:
            return RequestError(400, "it is not UTF-8, or is nested too deep.", "body").response()
        response = RequestError(error.status_code, error.detail).response()
        response.headers.update(error.headers or {})
        return response
    assert isinstance(error, RequestError)
    return error.response()


def _invalid(problem: dict[str, Any]) -> RequestError:
    _, *steps = problem["loc"]
    if problem["type"] == "json_invalid":
        detail = f"it is not JSON at character {steps[0]}: {problem['ctx']['error']}."
        return RequestError(400, detail, "body")
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step:.80}" for step in steps)
    detail = _IN_JSON_TERMS.get(problem["type"], problem["msg"]).removeprefix("Value error, ")
    return RequestError(422, f"{detail[0].lower()}{detail[1:]}.", field[1:] or "body")
