"""What is indexed, and whether anything needs attention."""

from dataclasses import asdict

from indexer.catalog.cases.applying import dispute_notes
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.catalog import Catalog
from indexer.catalog.opening import versions_of
from indexer.catalog.reading import out_of_step
from indexer.catalog.roster import stored_rosters
from indexer.catalog.stored import FORMAT
from indexer.catalog.summaries import CollectionStatus, SourceStatus, Status


def status_of(catalog: Catalog) -> Status:
    stored = catalog.collections()
    warnings = [
        f"The search index of {name} is lost or stale. Run `plagindex reindex`."
        for name in out_of_step(catalog, stored)
    ]
    warnings += [
        f"An update of {name} is under way or was cut short. `plagindex reindex` finishes it."
        for name, collection in stored.items()
        if collection.pending is not None
    ]
    records = CaseRecords(catalog)
    reviewed = {case: history for case, history in records.histories().items() if history.standing}
    warnings += dispute_notes([case for case, history in reviewed.items() if history.disputed])
    collections = [CollectionStatus(name, c.role, **asdict(catalog.counts(c))) for name, c in stored.items()]
    sources = [
        SourceStatus(each.path, each.template, each.collections, each.followed, each.updated, each.problem)
        for each in catalog.sources()
    ]
    return Status(
        index=catalog.name,
        format=FORMAT,
        analyser=int(versions_of(catalog).get("analyser", 0)),
        submissions=sum(collection.submissions for collection in collections),
        files=sum(collection.files for collection in collections),
        reported=len(records.reported_cases()),
        reviewed=len(reviewed),
        collections=collections,
        sources=sources,
        rosters=[each.name for each in stored_rosters(catalog)],
        warnings=warnings,
    )
