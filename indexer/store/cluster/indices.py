"""The indices that make up one store. All are named `NAME.something`, and are reached through aliases."""

import json
import secrets
from importlib.resources import files
from typing import Any

from indexer.errors import StoreError
from indexer.store.cluster.failures import Refusal
from indexer.store.cluster.server import Server
from indexer.store.cluster.settings import spread

_DEFAULT_SPREAD = {"number_of_shards": 1, "auto_expand_replicas": "0-1"}


def definition_of(part: str) -> dict[str, Any]:
    definition: dict[str, Any] = json.loads(files("indexer.mappings").joinpath(f"{part}.json").read_bytes())
    return definition


class Indices:
    def __init__(self, server: Server) -> None:
        self._server = server
        self._name = server.address.name
        self.records, self.search, self.locks = (f"{self._name}.{part}" for part in ("records", "search", "locks"))

    def create_store(self) -> None:
        """The records come last, since they are what says that the store exists."""
        settings = _DEFAULT_SPREAD | spread()
        if not self._search_indices():
            self._create("search", self.search, f"{self.search}.first", settings)
        elif self._server.request("GET", f"/{self.search}.*/_count")["count"] and not self.exists(self.records):
            raise StoreError(
                f"The records of {self._server.address.url} are gone, but its search index is not. "
                f"Restore {self.records}.* from a snapshot, or delete {self._name}.* to start afresh."
            )
        self._create("records", self.records, f"{self.records}.first", settings)

    def exists(self, alias: str) -> bool:
        return bool(self._server.request("GET", f"/{alias}/_settings/index.uuid?ignore_unavailable=true"))

    def restore(self, part: str) -> None:
        """Puts an empty index in the place of a missing one that holds nothing lasting."""
        self._create(part, f"{self._name}.{part}", f"{self._name}.{part}.first", self._inherited_spread())

    def create_following(self) -> str:
        """Returns the alias of an empty search index that readers do not see."""
        token = secrets.token_hex(4)
        alias = f"{self._name}.rebuild.{token}"
        self._create("search", alias, f"{self.search}.{token}", self._inherited_spread())
        return alias

    def swap_in(self, alias: str) -> bool:
        """In one step, shows readers the index behind `alias` and deletes the old one. False if there is none."""
        aliases = self._search_indices()
        following = [index for index in aliases if alias in aliases[index]]
        if not following:
            return False
        actions: list[object] = [
            {"add": {"index": following[0], "alias": self.search}},
            {"remove": {"index": following[0], "alias": alias}},
            *({"remove_index": {"index": index}} for index in aliases if index not in following),
        ]
        self._server.request("POST", "/_aliases", {"actions": actions})
        return True

    def show_all_writes(self) -> None:
        """A writer that died may have left some that no search sees yet."""
        self._server.request("POST", f"/{self.records}.*,{self.search}.*/_refresh")

    def remove_unfinished(self, only: str | None = None) -> None:
        """Deletes the indices of rebuilds: all, or `only` the one behind that alias."""
        for index, aliases in self._search_indices().items():
            if self.search not in aliases and (only is None or only in aliases):
                self._server.request("DELETE", f"/{index}?ignore_unavailable=true")

    def _search_indices(self) -> dict[str, set[str]]:
        listing = self._server.request("GET", f"/{self.search}.*/_alias?expand_wildcards=all")
        return {index: set(entry["aliases"]) for index, entry in listing.items()}

    def _inherited_spread(self) -> dict[str, object]:
        listing = self._server.request("GET", f"/{self.search if self.exists(self.search) else self.records}/_settings")
        present = next(iter(listing.values()))["settings"]["index"]
        return {name: present[name] for name in (*_DEFAULT_SPREAD, "number_of_replicas") if name in present} | spread()

    def _create(self, part: str, alias: str, index: str, settings: dict[str, object]) -> None:
        definition = definition_of(part)
        definition["aliases"] = {alias: {}}
        definition["settings"]["index"] = settings | definition["settings"]["index"]
        try:
            self._server.request("PUT", f"/{index}", definition)
        except Refusal as refusal:
            if refusal.kind != "resource_already_exists_exception":  # Another machine was faster.
                raise
