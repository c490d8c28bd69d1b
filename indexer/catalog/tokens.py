"""The tokens that a server accepts. Only their hashes are stored."""

import hashlib
import json
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from enum import StrEnum

from indexer.catalog.cases.history import signature_of
from indexer.catalog.cases.verdict_files import checked_reviewer
from indexer.catalog.catalog import Catalog
from indexer.catalog.opening import READY, open_catalog, set_state, versions_of
from indexer.catalog.stored import RecordType, now, packed
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.store.connections import Connections
from indexer.store.contract import Record
from indexer.store.location import Location

_DIGITS = 40
MOSS_DIGITS = 9
"""As many as MOSS's own user ids have, which clients keep in 32 bits."""


def random_number(digits: int = _DIGITS) -> str:
    """MOSS clients format their user id as a number, and expect one in a result's address."""
    return str(10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1)))


class TokenRole(StrEnum):
    REVIEWER = "reviewer"
    SUBMITTER = "submitter"
    MOSS = "moss"
    """It is short, so it opens nothing of the index: it can only have the files compared that it sends."""


@frozen
class AccessToken:
    hash: str
    name: str
    role: TokenRole
    collections: tuple[str, ...]
    """Names, or beginnings of names that end in `*`. With none, it is not limited."""
    platform: str
    """The platform whose ids it may give for the people that it submits for."""
    created: str
    revoked: str = ""

    def reaches(self, collection: str) -> bool:
        return not self.collections or any(_matches(limit, collection) for limit in self.collections)

    def record(self) -> Record:
        return Record(self.hash, packed(asdict(self)))

    @classmethod
    def of(cls, value: bytes) -> "AccessToken":
        stored = json.loads(value)
        return cls(**stored | {"role": TokenRole(stored["role"]), "collections": tuple(stored["collections"])})


def _matches(limit: str, collection: str) -> bool:
    return collection.startswith(limit[:-1]) if limit.endswith("*") else collection == limit


def _hash_of(secret: str) -> str:
    """A slow hash would add nothing: a secret that opens the index has over 130 random bits."""
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


@contextmanager
def open_or_create(location: Location | Connections) -> Iterator[Catalog]:
    """A server may be where a course's first work arrives. Only a new index needs the writer's lock."""
    with open_catalog(location, create=True) as catalog:
        if not versions_of(catalog):
            with catalog.store.lock("\0new"):
                set_state(catalog, READY)
        yield catalog


def stored_tokens(catalog: Catalog) -> list[AccessToken]:
    found = (AccessToken.of(record.value) for record in catalog.records.find(RecordType.TOKENS))
    return sorted(found, key=lambda token: token.created)


def token_for(catalog: Catalog, secret: str) -> AccessToken | None:
    found = map(AccessToken.of, catalog.records.get(RecordType.TOKENS, [_hash_of(secret)]).values())
    return next((token for token in found if not token.revoked), None)


def add_token(catalog: Catalog, name: str, role: TokenRole, collections: Iterable[str] = (), platform: str = "") -> str:
    """Returns the secret, which is not kept."""
    from indexer.catalog.sources import checked_name

    if not (name := checked_reviewer(name)) or not name.isprintable():
        raise InputError("A token needs a name that can be printed. Give the reviewer's, or the platform's.")
    if _in_use(catalog, name):
        raise InputError(f"There is a token called {name}. Choose another name, or revoke that one first.")
    limits = tuple(dict.fromkeys(map(checked_name, collections)))
    if any("*" in limit[:-1] for limit in limits):
        raise InputError("A * can only end a collection's name, as in cs101/2026/*.")
    if platform and (not (platform.isascii() and platform.isalnum()) or platform in ("roster", "partners", "token")):
        raise InputError(f"{platform[:40]!r} cannot name a platform. Give what its ids begin with, such as canvas.")
    if role is TokenRole.MOSS and (limits or platform):
        raise InputError("A moss token reaches nothing in the index. Leave out --collection and --platform.")
    taken = {token.hash for token in stored_tokens(catalog)}
    while _hash_of(secret := random_number(MOSS_DIGITS if role is TokenRole.MOSS else _DIGITS)) in taken:
        pass
    catalog.records.put(
        RecordType.TOKENS, [AccessToken(_hash_of(secret), name, role, limits, platform, now()).record()]
    )
    return secret


def doubts_about(catalog: Catalog, secret: str) -> Iterator[str]:
    """What suggests a slip. It refuses nothing, since a token may be made before the work arrives."""
    names, token = list(catalog.collections()), token_for(catalog, secret)
    if not names:
        yield f"The token is for the index at {catalog.name}, which has no collections yet."
    for limit in token.collections if token and names else ():
        if not any(_matches(limit, name) for name in names):
            is_course = any(name.startswith(f"{limit}/") for name in names)
            advice = f" For all that begin so, revoke the token and give '{limit}/*'." * is_course
            yield f"No collection matches {limit} yet.{advice}"


def revoke_token(catalog: Catalog, name: str) -> None:
    if not (tokens := _in_use(catalog, name)):
        raise InputError(f"No token in use is called {name}. `plagindex token list` shows them.")
    catalog.records.put(RecordType.TOKENS, [replace(token, revoked=now()).record() for token in tokens])


def _in_use(catalog: Catalog, name: str) -> list[AccessToken]:
    return [one for one in stored_tokens(catalog) if not one.revoked and signature_of(one.name) == signature_of(name)]
