"""Which store a location names."""

import os
import re
from pathlib import Path

from indexer.errors import InputError
from indexer.model import digest_of
from indexer.store.contract import Store

Location = str | Path | None
"""A folder, a cluster's URL, or None for `PLAGINDEX_INDEX` or else the user's data directory."""


def is_url(location: Location) -> bool:
    return isinstance(location, str) and re.match(r"[a-zA-Z][\w+.-]+://", location) is not None


def resolve(location: Location) -> str | Path:
    """A URL, or an absolute folder."""
    location = location or os.environ.get("PLAGINDEX_INDEX")
    if not location:
        from platformdirs import user_data_path

        return user_data_path("plagindex") / "index"
    if not is_url(location):
        return Path(os.path.abspath(os.path.expanduser(location)))
    scheme, rest = str(location).split("://", 1)
    if scheme.lower() not in ("http", "https"):
        raise InputError(f"An index cannot be at {scheme}://. Give a folder, or http(s)://host:port/name.")
    return f"{scheme.lower()}://{rest}"


def shown(location: Location) -> str:
    """For messages: without any credentials."""
    return re.sub(r"(?<=://)[^/]*@", "", str(resolve(location)))


def has_index(location: Location) -> bool:
    """Whether one was named, or the default one exists."""
    return bool(location or os.environ.get("PLAGINDEX_INDEX")) or os.path.exists(resolve(None))


def open_store(location: Location, create: bool = False) -> Store:
    place = resolve(location)
    if isinstance(place, str):
        from indexer.store.cluster.store import open_cluster

        return open_cluster(place, create)
    from indexer.store.embedded.store import open_embedded

    return open_embedded(place, create)


def mirrors_of(location: Location) -> Path:
    """Where this machine keeps its clones of the index's remote sources. They can always be fetched again."""
    place = resolve(location)
    if isinstance(place, Path):
        return place / "mirrors"
    from platformdirs import user_cache_path

    return user_cache_path("plagindex") / "mirrors" / digest_of(shown(place).rstrip("/"))
