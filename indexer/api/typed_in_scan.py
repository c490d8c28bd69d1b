"""What a typed case id means in a scan."""

from indexer.api.case_ids import CaseIds
from indexer.catalog.cases.ids import sides_of
from indexer.catalog.stored import party_of
from indexer.catalog.typed_ids import TypedId
from indexer.model import Submission
from indexer.results import Result


def sides_in_scan(typed: TypedId, scanned: Result, key: CaseIds) -> list[Submission]:
    """The pairs that the scan shows come first, and then any two. Empty if it means none."""
    named = {entry.name: entry.submission for entry in scanned.submissions}
    shown = {pair.id: (pair.a, pair.b) for pair in (*scanned.pairs, *scanned.closest)}
    if found := [case for case in shown if typed.begins(case) or typed.begins(key.anonymous(case))]:
        return [named[name] for name in shown[typed.only(found)]]
    halves = {party: [party] for party in map(party_of, named.values())}
    halves |= {half: [real] for half, real in key.halves.items() if real in halves}
    return (
        [side[-1] for side in sides_of(typed.only(any_two), named.values())] if (any_two := typed.among(halves)) else []
    )
