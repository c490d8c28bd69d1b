"""The conversation with a MOSS client. Its user id is a token."""

import asyncio
import time
from contextlib import ExitStack, closing, suppress
from functools import partial

from fastapi.concurrency import run_in_threadpool

from indexer.catalog.tokens import MOSS_DIGITS, AccessToken, TokenRole, random_number
from indexer.catalog.traces import ErasedTraces
from indexer.errors import InputError, PlagindexError
from indexer.intake.limits import spelled
from indexer.report.escaping import for_one_line
from indexer.server import limits
from indexer.server.access_log import log_request
from indexer.server.apart import run_apart
from indexer.server.moss.pages import publish
from indexer.server.moss.query import MossQuery, language_for
from indexer.server.rates import Rate
from indexer.server.replies import log, told_of
from indexer.server.service import Service

_GREETING_SECONDS = 10
_MOST_SETTINGS = 20
_CHUNK_BYTES = 1 << 16


class _Client:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self.reached_at: str = writer.get_extra_info("sockname")[0]
        self.address: str = (writer.get_extra_info("peername") or [""])[0]

    async def line(self, seconds: float = limits.IDLE_SECONDS) -> tuple[str, str]:
        """Its first word, and the rest."""
        try:
            line = await asyncio.wait_for(self._reader.readuntil(b"\n"), seconds)
        except asyncio.LimitOverrunError:
            raise InputError("A line is too long. Check that each file's size is given in bytes.") from None
        word, _, rest = line.decode("utf-8", "replace").strip().partition(" ")
        return word, rest.strip()

    async def data(self, size: int) -> bytes:
        sizes = (min(_CHUNK_BYTES, size - at) for at in range(0, size, _CHUNK_BYTES))
        return b"".join([await asyncio.wait_for(self._reader.readexactly(n), limits.IDLE_SECONDS) for n in sizes])

    async def say(self, line: str) -> None:
        """In one piece, because clients read a reply with one call."""
        self._writer.write(f"{for_one_line(line)}\n".encode())
        await self._writer.drain()

    async def hear_out(self) -> None:
        """Clients read only once they have sent everything, and closing before that would lose them the reply."""
        self._writer.write_eof()
        async with asyncio.timeout(_GREETING_SECONDS):
            while await self._reader.read(_CHUNK_BYTES):
                pass


class MossListener:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._queries = Rate(limits.MOSS_QUERIES_AN_HOUR, 3600)
        self._bad_ids = Rate(limits.MOSS_BAD_IDS_A_MINUTE, 60)
        self._id_at_hand = asyncio.Lock()
        self._conversations = 0

    async def converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        client, token, began, status = _Client(reader, writer), None, time.monotonic(), "refused"
        with closing(writer), suppress(OSError, EOFError), ExitStack() as ending:
            ending.callback(lambda: log_request(token, "MOSS", "-", status, began))
            try:
                word, secret = await client.line(_GREETING_SECONDS)
                token = await self._token_of(client, secret) if word == "moss" else None
                if not token or token.role is TokenRole.SUBMITTER:
                    return
                await client.say(await self._answer(client, token))
                status = "answered"
            except PlagindexError as error:
                if not isinstance(error, InputError):
                    status = "failed"
                    log.error("%s", error)
                if not token:
                    return
                await client.say(f"Error: {told_of(error)}")
            await client.hear_out()

    async def _token_of(self, client: _Client, secret: str) -> AccessToken | None:
        """A short id could be guessed, so none counts from an address that has sent too many wrong ones."""
        if len(secret) != MOSS_DIGITS:
            return await run_in_threadpool(self._service.token_for, secret)
        async with self._id_at_hand:  # Else many right ones at once would use up the allowance for wrong ones.
            if self._bad_ids.spend(client.address):
                return None
            if token := await run_in_threadpool(self._service.token_for, secret):
                self._bad_ids.refund(client.address)
            return token

    async def _answer(self, client: _Client, token: AccessToken) -> str:
        query = await _settings(client)
        language = await run_in_threadpool(language_for, query.language_name)
        await client.say("yes" if language else "no")
        if not language:
            raise InputError(f"The language {query.language_name[:40]} is not known.")
        if wait := self._queries.spend(token.hash):
            raise InputError(f"A token may send {limits.MOSS_QUERIES_AN_HOUR} queries an hour. Try again in {wait} s.")
        if self._conversations >= limits.MOSS_CONNECTIONS:
            raise InputError(f"{limits.MOSS_CONNECTIONS} queries are under way. Try again in a minute.")
        self._conversations += 1
        try:
            await _receive_files(client, query)
            address = self._service.address
            base = address.public_url or address.url_at(client.reached_at)
            return await asyncio.wrap_future(self._service.class_workers.submit(self._result, query, base))
        finally:
            self._conversations -= 1

    def _result(self, query: MossQuery, base: str) -> str:
        with self._service.catalog() as catalog:
            erasures, number = ErasedTraces(catalog).erasures(), random_number()
        url = f"{base}/results/0/{number}"
        return run_apart(partial(publish, query, self._service.moss_results, number, erasures, url))


async def _settings(client: _Client) -> MossQuery:
    query = MossQuery()
    for _ in range(_MOST_SETTINGS):
        match await client.line():
            case "directory", given:
                query.by_directory = bool(_number(given))
            case "maxmatches", given:
                query.most_programs = _number(given)
            case "show", given:
                query.rows = _number(given)
            case "language", given:
                query.language_name = given.lower()
                return query
            case "X", _:
                pass
            case _:
                break
    raise InputError("Expected directory, X, maxmatches, show and language, one on each line.")


async def _receive_files(client: _Client, query: MossQuery) -> None:
    received = 0
    for _ in range(limits.MOSS_FILES + 1):
        word, rest = await client.line()
        if word == "query":
            query.comment = rest.partition(" ")[2]
            return
        if word != "file" or len(parts := rest.split(" ", 3)) < 4:
            raise InputError("Expected `file ID LANGUAGE BYTES NAME`. Check that each file's size is given in bytes.")
        number, _language, size, name = parts
        if (received := received + _number(size) + len(name)) > limits.MOSS_BYTES:
            break
        sent = "_".join(name.replace("\\", "/").split()), await client.data(_number(size))
        (query.files if _number(number) else query.base_files).append(sent)
    raise InputError(f"A query may have {limits.MOSS_FILES:,} files and {spelled(limits.MOSS_BYTES)}. Send less.")


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise InputError(f"{text[:40]!r} is not a number.")
    return int(text)
