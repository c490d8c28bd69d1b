"""One check of a class for a token. Its process loads this, so it imports nothing of the web server."""

import hashlib
from dataclasses import replace

from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, collection_tag
from indexer.catalog.tokens import AccessToken
from indexer.model import no_progress
from indexer.pipeline.case_evidence import CaseEvidence
from indexer.pipeline.check import check_collections
from indexer.pipeline.people.outcome import with_people
from indexer.pipeline.settings import Settings
from indexer.results import Result
from indexer.server.places import without_places
from indexer.server.visible import KeptEngines, VisibleCorpus, open_served, read_visible, stored_values
from indexer.store.location import Location


def check_class(location: Location, token: AccessToken, collection: str) -> tuple[Result, str, frozenset[str]]:
    """The result, with the state and the removals that it began from."""

    def checked(corpus: VisibleCorpus) -> tuple[Result, str, frozenset[str]]:
        state, removals = state_of(corpus, collection), removals_in(corpus.catalog)
        result = check_collections(corpus, [collection], Settings(), False, no_progress)
        _judge_recalled_rounds(result)
        return without_places(_with_its_people(result, corpus)), state, removals

    with open_served(location) as catalog:
        return read_visible(catalog, token, KeptEngines(), checked, collection)


def _judge_recalled_rounds(result: Result) -> None:
    """Evidence needs their cohorts. Left to the first case that is opened, this would hold up the server."""
    assert isinstance(result.evidence, CaseEvidence)
    for each in set(result.evidence.replayables([*result.pairs, *result.closest])):
        each.cohort(0)


def state_of(corpus: VisibleCorpus, collection: str) -> str:
    """Changes with everything that a check of the collection depends on."""
    catalog, names = corpus.catalog, list(corpus.collections())
    stored, digest = catalog.collections(), hashlib.blake2b()
    digest.update(
        repr(([stored.get(name) for name in names], corpus.skipped(collection), corpus.notes([collection]))).encode(
            errors="replace"
        )
    )
    for value in (
        *stored_values(catalog, RecordType.MANIFESTS, [collection_tag(collection)]),
        *stored_values(catalog, RecordType.MANIFESTS, [collection_tag(name, template=True) for name in names]),
        *stored_values(catalog, RecordType.PERMITS, map(collection_tag, names)),
        *stored_values(catalog, RecordType.ROSTERS),
        *stored_values(catalog, RecordType.VERSIONS),
    ):
        digest.update(value)
    return digest.hexdigest()


def _with_its_people(result: Result, corpus: VisibleCorpus) -> Result:
    """As `check` has them, but from the rosters that the token may see."""
    collections = {entry.submission.collection for entry in result.submissions}
    if len(collections) > 1 or collections & corpus.people.described:
        return with_people(result, corpus.people)
    return replace(result, scores=[])


def removals_in(catalog: Catalog) -> frozenset[str]:
    return frozenset(catalog.records.keys(RecordType.REMOVED))
