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


def store_roster_file(index: Connections, path: str | Path, forget: bool) -> RosterStatus:
    name = os.path.abspath(os.path.expanduser(path))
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
