"""`compare --case`: a case of the index, as it was pinned."""

from dataclasses import replace

from indexer.catalog.cases.applying import apply_verdicts
from indexer.catalog.cases.evidence import pinned_pair
from indexer.catalog.cases.ids import checked_id
from indexer.catalog.cases.judgements import as_reported, report_on
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.stored import party_of
from indexer.pipeline.compare import compare_indexed
from indexer.results import Result

ONE_OWNER = "These two have since turned out to be the same person's or team's work, so their likeness means nothing."


def compare_pinned(corpus: IndexCorpus, case: str) -> Result:
    records = CaseRecords(corpus.catalog)
    [current] = records.current_ids([checked_id(case)]).values()
    sides = pinned_pair(records, current)
    report = report_on(records.reports([current])[current], *sides)
    result = compare_indexed(corpus, *(report.submissions[:2] if report else sides))
    if report:
        result = as_reported(result, report)
    if len({party_of(records.renames.current(side)) for side in sides}) == 1:
        pairs = [replace(pair, flagged=False) for pair in result.pairs]
        result = replace(result, pairs=pairs, notes=[*result.notes, ONE_OWNER])
    return apply_verdicts(corpus, result)
