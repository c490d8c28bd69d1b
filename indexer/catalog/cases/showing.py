"""Notes which versions of a case were put before a reviewer, so that a verdict covers those and no later ones."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from indexer.batching import batches
from indexer.catalog.cases.applying import ShownWork
from indexer.catalog.cases.history import login
from indexer.catalog.cases.judgements import judgements_of
from indexer.catalog.cases.pins import Showing
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, now, version_of
from indexer.errors import StoreError
from indexer.model import digest_of
from indexer.results import Pair, Result

KEPT = timedelta(days=90)
"""How long versions wait for a verdict, if they were only shown."""
_RENEWED = timedelta(days=1)
_REPORTS_AT_ONCE = 200


def mark_reported(catalog: Catalog, result: Result) -> None:
    """Pins both sides of each flagged pair, and how it was judged. Call it once the output is safely written."""
    work, records = ShownWork(result), CaseRecords(catalog)
    by_class = defaultdict(list)
    for pair in result.flagged:
        by_class[work.of(pair)[0].collection].append(pair)
    for judged in batches(judgements_of(result, by_class.values()), _REPORTS_AT_ONCE):
        reports = [replace(_showing(pair, work, ""), judgement=judgement) for pair, judgement in judged]
        records.add(RecordType.REPORTED, reports)


def mark_shown(catalog: Catalog, result: Result, reader: str = "") -> None:
    """Writes only what differs from the last time. A user who may not write to the index still gets the result."""
    pairs = result.pairs if result.command == "compare" else [*result.flagged, *result.closest]
    work, user = ShownWork(result), reader or login()
    if not pairs:
        return
    with suppress(StoreError):
        records = CaseRecords(catalog)
        earlier, stale = records.showings({pair.id for pair in pairs}), _ago(_RENEWED)
        showings = (_showing(pair, work, user) for pair in pairs)
        records.add(
            RecordType.SHOWN,
            [new for new in showings if not any(o.key == new.key and o.time > stale for o in earlier[new.case][-1:])],
        )


def expire_showings(catalog: Catalog) -> None:
    limit = _ago(KEPT)
    showings = (Showing.of(record.key, record.value) for record in catalog.records.find(RecordType.SHOWN))
    if expired := [showing for showing in showings if showing.time < limit]:
        CaseRecords(catalog).delete(RecordType.SHOWN, expired)


def _showing(pair: Pair, work: ShownWork, user: str) -> Showing:
    submissions, after = work.of(pair), " ".join(opinion.time for opinion in pair.opinions if opinion.verdict)
    key = f"{pair.id}.{digest_of(user, after, *map(version_of, submissions))}"
    return Showing(key=key, case=pair.id, time=now(), submissions=submissions, login=user, after=after)


def _ago(span: timedelta) -> str:
    return (datetime.now(UTC) - span).isoformat()
