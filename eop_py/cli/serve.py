"""`eop serve`."""

import os
import re
from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter, validators

from eop_py.checking import checker
from eop_py.classifying import classifier
from eop_py.cli import flags
from eop_py.config.loading import find_config, load_config, shipped_folder
from eop_py.runtime.recognizer import Recognizer
from eop_py.service.settings import Limits
from eop_py.service.work import Models
from eop_py.system import progress_bars
from eop_py.system.errors import EopError, missing_extra

_DEFAULT_MODEL = "nli.yaml"
_POSITIVE = Parameter(validator=validators.Number(gt=0))
_NOT_NEGATIVE = Parameter(validator=validators.Number(gte=0))
_UP_TO_A_DAY = Parameter(validator=validators.Number(gte=0, lte=86_400))


def command(
    *,
    model: flags.Model = flags.NO_MODEL,
    check_config: str | None = None,
    classify_config: str | None = None,
    host: str = "127.0.0.1",
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 8000,
    token: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    allow_host: list[str] | None = None,
    max_body: Annotated[int, _POSITIVE] = Limits.max_body,
    max_pairs: Annotated[int, _POSITIVE] = Limits.max_pairs,
    max_tokens: Annotated[int, _POSITIVE] = Limits.max_tokens,
    max_queue: Annotated[int, _POSITIVE] = Limits.max_queue,
    body_seconds: Annotated[float, _POSITIVE] = Limits.body_seconds,
    shutdown_seconds: Annotated[float, _UP_TO_A_DAY] = Limits.shutdown_seconds,
    long_workers: Annotated[int | None, _NOT_NEGATIVE] = None,
) -> None:
    """
    Parameters
    ----------
    check_config
        The config that checks answers. By default check.yaml if the model is nli.yaml (the
        default), and otherwise the model itself.
    classify_config
        The config that classifies texts. By default classify.yaml if the model is nli.yaml, and
        otherwise the model itself.
    host
        The address to listen on. 0.0.0.0 accepts connections from other machines.
    port
        The port to listen on. 0 picks a free one.
    token
        The bearer token that requests must carry. EOP_TOKEN is safer, since ps does not show it.
    allow_host
        A name by which clients reach the service, such as a reverse proxy's.
    max_body
        The most bytes in a request's body.
    max_pairs
        The most pairs, cases or texts in a request.
    max_tokens
        The highest estimated cost of a request, in tokens.
    max_queue
        The most requests that may wait in each queue.
    body_seconds
        How long a request's body may take to arrive.
    shutdown_seconds
        How long accepted requests may go on after SIGTERM or Ctrl-C.
    long_workers
        Extra processes for long inputs, each with its own copy of the model. By default, as many
        as serve short inputs. 0 saves memory, but short requests may then wait behind long ones.
    """
    token = os.environ.get("EOP_TOKEN") if token is None else token
    # An empty token is most likely an unset shell variable, and must not open the service.
    if token is not None and not re.fullmatch(r"[!-~]+", token):
        raise EopError("The token (--token or EOP_TOKEN) is empty, or has more than visible ASCII.")
    try:
        from eop_py.service.server import serve
    except ModuleNotFoundError as error:
        raise missing_extra("eop serve", "serve") from error
    limits = Limits(
        max_body=max_body,
        max_pairs=max_pairs,
        max_tokens=max_tokens,
        max_queue=max_queue,
        body_seconds=body_seconds,
        shutdown_seconds=shutdown_seconds,
    )
    progress_bars.draw_with(None)
    if not (model.model or model.config):
        model = replace(model, config=_DEFAULT_MODEL)
    recognizer = model.open()
    # nli.yaml is tuned for pairs only, so /check and /classify get the default configs of
    # `eop check` and `eop classify`.
    if model.config and _is_default_model(model.config):
        check_config = check_config or checker.DEFAULT_CONFIG
        classify_config = classify_config or classifier.DEFAULT_CONFIG

    def judge(config: str | None) -> Recognizer:
        return Recognizer(load_config(config), recognizer.workers) if config else recognizer

    models = Models(
        recognizer,
        checker.Checker(judge(check_config)),
        classifier.ZeroShotClassifier(judge(classify_config)),
    )
    serve(models, host, port, limits, token, allow_host or (), long_workers)


def _is_default_model(config: str) -> bool:
    return find_config(config).samefile(shipped_folder() / _DEFAULT_MODEL)
