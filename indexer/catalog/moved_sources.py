"""What a collection has from sources that are gone, which a source at another path may take over."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import Manifest
from indexer.catalog.succession import are_others
from indexer.intake.found import Found
from indexer.model import Submission

_TELLING_NAMES = 3


class LeftBehind:
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._by_source: dict[str, dict[str, Manifest]] = {}
        self._moving: set[str] = set()
        self.took_from: set[str] = set()
        """The sources that turned out to have moved."""

    @property
    def manifests(self) -> list[Manifest]:
        return [old for left in self._by_source.values() for old in left.values()]

    def expect(self, new: Mapping[str, Found], others: Mapping[str, Iterable[str]]) -> None:
        """`new` is what a source has for the first time, by name. `others` are other sources' manifest keys."""
        for source in (self._gone & others.keys()) - self._by_source.keys():
            self._by_source[source] = {old.own_name: old for old in self._catalog.manifests_at(others[source]).values()}
        self._moving = {source for source, left in self._by_source.items() if _is_same_class(left, new)}

    def claim(self, found: Submission) -> Manifest | None:
        """The one of this name, if it is this very submission."""
        for source, left in self._by_source.items():
            if old := left.get(found.name):
                same_owners = bool(found.people) and old.read.people == found.people
                with_its_class = source in self._moving and not are_others(old.read, found)
                if same_owners or with_its_class or old.read.files == found.files:
                    self.release(old)
                    return old
        return None

    def release(self, old: Manifest) -> None:
        del self._by_source[old.source][old.own_name]
        self.took_from.add(old.source)

    @cached_property
    def _gone(self) -> set[str]:
        return {
            other.key
            for other in self._catalog.sources()
            if not other.followed or (os.path.isabs(other.path) and not os.path.exists(other.path))
        }


def _is_same_class(left: Mapping[str, Manifest], new: Mapping[str, Found]) -> bool:
    """Whether most names recur. Names like `s1` and `s2` do in any class, so those need some equal work too."""
    recurring = left.keys() & new.keys()
    if len(recurring) < 2 or 2 * len(recurring) <= len(left):
        return False
    telling = {re.sub(r"(?<!\d)\d{1,3}(?!\d)", "", name) for name in recurring}
    unchanged = (left[name].read.files == new[name].load().submission.files for name in recurring)
    return len(telling) >= _TELLING_NAMES or any(unchanged)
