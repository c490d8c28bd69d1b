"""What a route knows of its request: the service, the token, and what that may reach."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, HTTPException, Path, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer

from indexer.catalog.sources import checked_name
from indexer.catalog.tokens import AccessToken
from indexer.errors import InputError
from indexer.model import Role
from indexer.server.cases import VisibleCase
from indexer.server.checks import CheckJob, LatestCheck
from indexer.server.replies import not_found
from indexer.server.service import Service
from indexer.server.visible import VisibleCorpus

Answer = TypeVar("Answer")
CollectionQuery = Annotated[str, Query(min_length=1, max_length=500, examples=["cs101/2026/hw3"])]
CaseId = Annotated[str, Path(examples=["k3j5x2ab-m7qp4c5d"])]


@dataclass(frozen=True)
class Call:
    service: Service
    token: AccessToken

    def reached(self, collection: str) -> str:
        """The refusal is the same whether or not the collection exists."""
        if not self.token.reaches(name := checked_name(collection)):
            raise HTTPException(403, "This token is limited to other collections.")
        return name

    @contextmanager
    def collection(self, asked: str) -> Iterator[tuple[VisibleCorpus, str]]:
        with self.service.corpus_for(self.token, name := self.reached(asked)) as corpus:
            if name not in corpus.collections():
                raise not_found("collection")
            yield corpus, name

    @contextmanager
    def case(self, asked: str, collection: str | None = None) -> Iterator[VisibleCase]:
        with self.service.corpus_for(self.token) as corpus:
            yield VisibleCase(corpus, self.service.checks, asked, self.reached(collection) if collection else None)

    def start_check(self, collection: str) -> CheckJob:
        with self.collection(collection) as (corpus, name):
            if (role := corpus.role(name)) is not Role.CURRENT:
                raise InputError(f"{name} has the role {role}, and only current collections are checked.")
            return self.service.checks.start(corpus, name)

    async def with_check(
        self, collection: str, use: Callable[[VisibleCorpus, LatestCheck], Answer], any_age: bool = False
    ) -> Answer:
        """The check covers all that was indexed before the call, unless `any_age`. Awaiting it holds no thread."""
        name = self.reached(collection)

        def used(corpus: VisibleCorpus) -> list[Answer]:
            return [use(corpus, check)] if (check := self.service.checks.latest(corpus, name)) else []

        while True:
            if not any_age:
                await asyncio.wrap_future((await run_in_threadpool(self.start_check, name)).outcome)
            for answer in await run_in_threadpool(self.service.read, self.token, used, name):
                return answer
            any_age = False

    async def with_case(self, asked: str, collection: str | None, use: Callable[[VisibleCase], Answer]) -> Answer:
        """Checks its class first if that has not been done since the server started."""

        def located() -> tuple[str, CheckJob | None]:
            with self.case(asked, collection) as case:
                return case.collection, self.start_check(case.collection) if case.is_unchecked else None

        def used(corpus: VisibleCorpus) -> Answer:
            return use(VisibleCase(corpus, self.service.checks, asked, home))

        home, job = await run_in_threadpool(located)
        if job:
            await asyncio.wrap_future(job.outcome)
        async with self.service.turns.for_case():
            return await run_in_threadpool(self.service.read, self.token, used, home)


async def _call(request: Request, _described: Annotated[object, Depends(HTTPBearer(auto_error=False))]) -> Call:
    return Call(request.app.state.service, request.state.token)


Called = Annotated[Call, Depends(_call)]
