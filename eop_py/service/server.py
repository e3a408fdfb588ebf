"""Runs the service on uvicorn, from binding the port to shutdown."""

import asyncio
import gc
import ipaddress
import logging
import math
import os
import signal
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import uvicorn

from eop_py.service.app import build_app
from eop_py.service.replicas import warm_replicas
from eop_py.service.scheduler import Scheduler
from eop_py.service.settings import Access, Limits
from eop_py.service.work import Models, service_task, warm_up_work
from eop_py.system.errors import EopError

log = logging.getLogger(__name__)

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def serve(
    models: Models,
    host: str,
    port: int,
    limits: Limits,
    token: str | None,
    allowed_hosts: Sequence[str],
    long_workers: int | None,
) -> None:
    """Serve until a signal arrives. The port is bound first, but listens only after warm-up."""
    recognizer, checker, classifier = models
    if checker.recognizer.config.check:
        checker.prepare()  # Download every judge now, so that no request waits for one.
    if classifier.recognizer.config.classify:
        classifier.prepare()
    task, warm_up = service_task(models), warm_up_work(recognizer)
    with (
        _bound(host, port) as listener,
        warm_replicas(recognizer.workers, task, warm_up, long_workers) as replicas,
    ):
        scheduler = Scheduler(replicas, limits.max_queue)
        address, port = listener.getsockname()[:2]
        local = ipaddress.ip_address(address).is_loopback
        names = frozenset(map(str.lower, (host, address, *_LOOPBACK_NAMES, *allowed_hosts)))
        access = Access(token=token, hosts=names if local or allowed_hosts else None)
        config = uvicorn.Config(
            build_app(models, scheduler, limits, access),
            access_log=False,  # A URL can hold a user's text.
            log_level="error",
            server_header=False,
            proxy_headers=False,
            ws="none",
            # This only affects slow clients. The model's work is cancelled earlier.
            timeout_graceful_shutdown=math.ceil(limits.shutdown_seconds) + 1,
        )
        server = _Server(config, scheduler, limits.shutdown_seconds)
        if not (local or token):
            log.warning(
                "Whoever can reach this port can use the model. Set EOP_TOKEN to stop that."
            )
        gc.freeze()  # The model is never freed, so the collector need not scan it.
        with _stopping_on_signals(server):
            listener.listen()
            log.info("Serving on http://%s:%d", f"[{address}]" if ":" in address else address, port)
            server.run([listener])
    if scheduler.busy:
        os._exit(0)  # Python would wait for the step's thread, and a thread cannot be killed.


class _Server(uvicorn.Server):
    """At the shutdown deadline, answers unfinished requests with 503. uvicorn would drop them."""

    def __init__(self, config: uvicorn.Config, scheduler: Scheduler, seconds: float) -> None:
        super().__init__(config)
        self._scheduler, self._seconds = scheduler, seconds

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(self._seconds, self._scheduler.close)
        await super().shutdown(sockets)


@contextmanager
def _bound(host: str, port: int) -> Iterator[socket.socket]:
    with ExitStack() as stack:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            # The lowest address family is IPv4, which is preferred.
            family, kind, protocol, _, address = min(found, key=lambda entry: entry[0])
            # asyncio turns off Nagle's delay only on sockets that name their protocol.
            listener = stack.enter_context(socket.socket(family, kind, protocol))
            if os.name == "posix":  # On Windows this would let two servers share the port.
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
        except (OSError, UnicodeError) as error:
            raise EopError(
                f"Cannot listen on '{host}', port {port}: {error}. Choose another --host or --port."
            ) from error
        yield listener


@contextmanager
def _stopping_on_signals(server: uvicorn.Server) -> Iterator[None]:
    """Handle signals ourselves. uvicorn re-raises them after shutdown, which would kill us."""

    def stop(*_: object) -> None:
        server.should_exit = True

    earlier = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
