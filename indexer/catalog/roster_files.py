"""Stores what a roster file declares, and says which of its entries match nothing."""

import os
from pathlib import Path

from indexer.catalog.config import read_config
from indexer.catalog.opening import open_for_writing
from indexer.catalog.removed import Removed
from indexer.catalog.roster import Roster, fits, spelled_out, store_roster, stored_rosters
from indexer.catalog.summaries import RosterStatus
from indexer.errors import InputError
from indexer.model import Submission
from indexer.store.connections import Connections

_SPREADSHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".ods")


def store_roster_file(index: Connections, path: str | Path, forget: bool, collections: list[str]) -> RosterStatus:
    name = os.path.abspath(os.path.expanduser(path))
    if name.lower().endswith(_SPREADSHEETS) and not forget:
        return _store_class_list(index, name, collections)
    if collections:
        raise InputError("--collection is for storing a class list in CSV. A TOML roster names its own collections.")
    declared = Roster(name, {}, {}) if forget else read_config(Path(path)).roster
    with open_for_writing(index) as catalog:
        if not (declared.people or declared.partners) and all(r.name != declared.name for r in stored_rosters(catalog)):
            problem = "is not a roster of this index" if forget else "has neither [people] nor [partners]"
            raise InputError(f"{path} {problem}. `plagindex status` lists the rosters, and docs/index.md the format.")
        declared = declared.without(Removed(catalog))
        store_roster(catalog, declared)
        indexed = [manifest.read for manifest in catalog.manifests(None)]
    teams = sum(map(len, declared.partners.values()))
    return RosterStatus(len(declared.people), teams, _unmatched(declared, indexed))


def _store_class_list(index: Connections, path: str, collections: list[str]) -> RosterStatus:
    from indexer.catalog.class_lists.storing import store_class_list

    with open_for_writing(index) as catalog:
        roster, unlisted, notes = store_class_list(catalog, path, collections)
    teams = {frozenset(team) for own in roster.partners.values() for team in own}
    unmatched = [alias for alias, entries in roster.people.items() if not entries]
    described = list(roster.class_list.collections) if roster.class_list else []
    return RosterStatus(len(roster.people), len(teams), unmatched, described, unlisted, notes)


def _unmatched(declared: Roster, indexed: list[Submission]) -> list[str]:
    known = {name for submission in indexed for name in (submission.key, *submission.people)}
    collections = {submission.collection for submission in indexed}
    entries = (entry for listed in declared.people.values() for entry in listed)
    unmatched = [entry for entry in entries if known.isdisjoint(spelled_out(entry, collections))]
    for pattern, teams in declared.partners.items():
        meant = [name for name in collections if fits(pattern, name)]
        members = [member for team in teams for member in team if member not in declared.people] if meant else []
        unmatched += [m for m in members if known.isdisjoint([m, *(f"{name}/{m}" for name in meant)])]
        unmatched += [] if meant else [pattern]
    return unmatched
