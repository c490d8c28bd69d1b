"""Finds a class that is indexed twice, as after its folder was renamed, and joins each person's two copies."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import islice

from indexer.catalog.catalog import Catalog
from indexer.catalog.roster import Roster, store_roster
from indexer.catalog.stored import Manifest, Source, collection_tag, version_of
from indexer.model import digest_of

_SAMPLE = 20


def are_one_class(equal_versions: Set[str], size: int) -> bool:
    """By the work that two have under the same names. Untouched starter code is only one version."""
    return len(equal_versions) > 1 and 3 * len(equal_versions) >= size


def join_twins(catalog: Catalog, source: Source, collection: str) -> list[str]:
    """Returns notes on what it joined. The two share their names and much of their work, file for file."""
    paths = {each.key: each.path for each in (*catalog.sources(), source)}
    sample = list(islice((one for one in _manifests(catalog, collection, source.key) if one.read.files), _SAMPLE))
    works = {(one.own_name, version_of(one.read)) for one in sample}
    twins: dict[tuple[str, str], set[str]] = defaultdict(set)
    for holder in catalog.manifests({max(one.digests) for one in sample}):
        # Within one source, only two downloads from a platform can be twins.
        is_download = holder.read.collection != collection and holder.read.people and not holder.read.course
        is_other = holder.source in paths and (holder.source != source.key or is_download)
        if is_other and (holder.own_name, version := version_of(holder.read)) in works:
            twins[holder.source, holder.read.collection].add(version)
    notes = []
    for (other, its_collection), versions in sorted(twins.items()):
        if not are_one_class(versions, len(sample)):
            continue
        theirs = {one.own_name: one.read for one in _manifests(catalog, its_collection, other)}
        people = {
            digest_of(one.read.key)[:8]: [one.read.key, twin.key]
            for one in _manifests(catalog, collection, source.key)
            if (twin := theirs.get(one.own_name)) and twin.people.isdisjoint(one.read.people)
        }
        store_roster(catalog, Roster(f"{source.path} in {collection} = {paths[other]}", people, {}))
        notes.append(
            f"This is the class that {its_collection} already has from {paths[other]}. Nobody is compared with "
            "their own copy, but each case is listed for both until you `remove` one of them."
        )
    return notes


def _manifests(catalog: Catalog, collection: str, source: str) -> Iterator[Manifest]:
    return (one for one in catalog.manifests([collection_tag(collection)]) if one.source == source)
