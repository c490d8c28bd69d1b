"""Listens, and serves until it is told to stop."""

import asyncio
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass

import uvicorn

from indexer.catalog.cases.history import login
from indexer.catalog.tokens import TokenRole, add_token, open_or_create, stored_tokens
from indexer.errors import InputError
from indexer.server.access_log import access_log
from indexer.server.address import ServerAddress, checked_url, with_port
from indexer.server.app import application
from indexer.server.memory import prepare_for_a_long_run
from indexer.server.moss.protocol import MossListener
from indexer.server.service import Service
from indexer.store.connections import Connections
from indexer.store.location import Location

_GRACE_SECONDS = 5


@dataclass(frozen=True)
class Listening:
    address: ServerAddress
    moss: str
    """Its host and port, if it speaks the MOSS protocol."""
    sign_in_link: str
    """Only where there has never been a reviewer's token."""


def serve(
    location: Location, host: str, port: int, moss_port: int | None, url: str, announce: Callable[[Listening], None]
) -> None:
    """A port of 0 is any free one."""
    public_url = url and checked_url(url)
    with ExitStack() as stack:
        web = stack.enter_context(_listening(host, port, "--port"))
        moss = None if moss_port is None else stack.enter_context(_listening(host, moss_port, "--moss-port"))
        connections = stack.enter_context(closing(Connections(location)))
        address = ServerAddress(host, web.getsockname()[1], public_url)
        token = _first_token(connections)
        prepare_for_a_long_run()
        service = Service(connections, address)
        logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z", level=logging.WARNING)
        access_log.setLevel(logging.INFO)
        for chatty in "elastic_transport", "python_multipart":  # What they warn of is retried, or told to the caller.
            logging.getLogger(chatty).setLevel(logging.ERROR)
        # A lookup lets go of the interpreter's lock hundreds of times, and must get it back from an upload each time.
        sys.setswitchinterval(0.0005)
        config = uvicorn.Config(
            application(service),
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        service.inbox.start()
        stack.callback(service.stop)
        link = token and f"{public_url or address.own_url}/#token={token}"
        announce(Listening(address, with_port(host, moss.getsockname()[1]) if moss else "", link))
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(uvicorn.Server(config), web, MossListener(service), moss))


async def _run(server: uvicorn.Server, web: socket.socket, listener: MossListener, moss: socket.socket | None) -> None:
    with ExitStack() as stack:
        if moss:
            stack.enter_context(closing(await asyncio.start_server(listener.converse, sock=moss)))
        await server.serve([web])


def _listening(host: str, port: int, option: str) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise InputError(
            f"Cannot listen on {with_port(host, port)}: {cause}. Give another {option} or --host."
        ) from error
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # Else each reply waits 40 ms for an ACK.
    return listening


def _first_token(connections: Connections) -> str:
    with open_or_create(connections) as catalog:
        tokens = stored_tokens(catalog)
        if any(token.role is TokenRole.REVIEWER for token in tokens):
            return ""
        return add_token(catalog, "reviewer" if any(t.name == login() for t in tokens) else login(), TokenRole.REVIEWER)
