"""Stores each round's findings in the index, and recalls them for as long as its inputs are the same."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from indexer.catalog.reading import IndexCorpus
from indexer.catalog.stored import RecordType, manifest_key, packed, round_key
from indexer.errors import StoreError
from indexer.forks import on_all_cores
from indexer.model import Submission, digest_of
from indexer.pipeline.by_evidence import Outsiders, outsiders_of, templates_across
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.rounds.replaying import KeptRound, KeptRounds
from indexer.pipeline.rounds.round import Round
from indexer.pipeline.rounds.stored_files import StoredFiles
from indexer.pipeline.rounds.stored_findings import Stored, findings_json, restore
from indexer.pipeline.settings import Settings
from indexer.shelf import boxed
from indexer.store.contract import Record

_SMALL_CLASS = 1_000_000
"""In bytes of analyses. A larger one can use several cores by itself, and is alone in memory."""
_ROUNDS_WORTH_A_FORK, _MOST_WAITING = 8, 128


class _Waiting(NamedTuple):
    key: str
    kept: KeptRound
    record: Stored
    """Without findings until it is judged."""
    is_changed: bool
    into: Findings


class RememberedRounds:
    """Stands in for `by_evidence`, and gives the same findings once it has settled."""

    def __init__(self, corpus: IndexCorpus, classes: int) -> None:
        self._has_many = 2 * classes >= _ROUNDS_WORTH_A_FORK
        self._waiting: list[_Waiting] = []
        self.kept = KeptRounds()
        self._corpus, self._state = corpus, corpus.state()
        self._outsiders: dict[str, Submission] = {}
        """By the key of its manifest. Many classes nominate the same."""
        self._templates: dict[str, list[Submission]] = {}
        self._unsaved: list[Record] = []

    def among_classmates(self, checked: CheckedClass, settings: Settings, findings: Findings) -> None:
        key = self._key(checked, "classmates")
        inputs = Round(checked.name, checked.submissions, checked.templates, settings)
        self._run(inputs, checked, findings, key, self._stored(key), {})

    def among_others(self, checked: CheckedClass, settings: Settings, findings: Findings) -> None:
        """Any change to the index means a new search. Only other nominees mean a new judgement."""
        key = self._key(checked, f"others in {type(self._corpus).__name__}")
        stored, inputs = self._stored(key), Round(checked.name, checked.submissions, checked.templates, settings)
        searched = self._state and digest_of(self._state, inputs.fingerprint())
        outsiders = self._recalled(stored["search"], checked) if searched and stored.get("state") == searched else None
        outsiders = outsiders or self._shared(outsiders_of(checked), checked)
        number = {one.key: place for place, one in enumerate(outsiders.submissions)}
        search = {
            "outsiders": list(map(_key_of, outsiders.submissions)),
            "nominated": [sorted(number[key] for key in keys) for keys in outsiders.nominated.values()],
            "unseen": outsiders.unseen,
        }
        findings.templates.update({name: list(given) for name, given in outsiders.templates.items()})
        self._run(
            replace(inputs, outsiders=outsiders), checked, findings, key, stored, {"state": searched, "search": search}
        )

    def settle(self) -> None:
        """Small rounds wait for this, to be judged side by side. Findings are added in the order of their rounds."""
        waiting, self._waiting = self._waiting, []
        due = [each for each in waiting if "findings" not in each.record]

        def judged(batch: list[tuple[int, StoredFiles]]) -> list[tuple[Stored, bytes]]:
            [(number, files)] = batch
            kept = due[number].kept
            cohorts = kept.take(fresh := files.judge(kept.round))
            return [(findings_json(fresh, kept.round.everyone), boxed(cohorts))]

        read = (StoredFiles.read(self._corpus.catalog, each.kept.round.digests()) for each in due)
        batches = ([item] for item in enumerate(read))
        for (number, _), (found, cohorts) in on_all_cores(judged, batches, len(due) >= _ROUNDS_WORTH_A_FORK):
            due[number].record["findings"] = found
            self.kept.put_away(due[number].kept, cohorts)
        for key, kept, record, is_changed, findings in waiting:
            if is_changed:
                self._unsaved.append(Record(key, zlib.compress(packed(record), 1)))
            # Fresh findings come this way too, so the two cannot differ.
            restore(record["findings"], kept.round.everyone, kept, findings)

    def save(self) -> None:
        """A user who may not write still gets the result. `remove` marks first and deletes these later."""
        records = self._corpus.catalog.records
        with suppress(StoreError):
            if self._unsaved:
                records.put(RecordType.CHECKS, self._unsaved)
                if self._corpus.is_overtaken():
                    records.delete(RecordType.CHECKS, [record.key for record in self._unsaved])

    def _run(
        self, inputs: Round, checked: CheckedClass, findings: Findings, key: str, stored: Stored, search: Stored
    ) -> None:
        kept, fingerprint = KeptRound(inputs, self.kept), inputs.fingerprint()
        current: Stored = stored | search | {"inputs": fingerprint}
        if stored.get("inputs") != fingerprint:
            current.pop("findings", None)
            if not self._has_many or sum(len(each.data) for each in checked.analyses.values()) > _SMALL_CLASS:
                self.kept.admit(kept, kept.take(fresh := inputs.judge(checked, findings.texts)))
                current["findings"] = findings_json(fresh, inputs.everyone)
        self._waiting.append(_Waiting(key, kept, current, current != stored, findings))
        if "findings" in self._waiting[0].record or len(self._waiting) >= _MOST_WAITING:
            self.settle()

    def _key(self, checked: CheckedClass, scope: str) -> str:
        return round_key(checked.name, scope + " with versions" * any(one.version for one in checked.submissions))

    def _stored(self, key: str) -> Stored:
        value = self._corpus.catalog.records.get(RecordType.CHECKS, [key]).get(key)
        stored: Stored = json.loads(zlib.decompress(value)) if value else {}
        return stored

    def _recalled(self, search: Stored, checked: CheckedClass) -> Outsiders | None:
        if unread := [key for key in search["outsiders"] if key not in self._outsiders]:
            self._outsiders |= self._corpus.submissions_at(unread)
        if not all(key in self._outsiders for key in unread):
            return None
        everyone = [self._outsiders[key] for key in search["outsiders"]]
        keys = ([everyone[number].key for number in numbers] for numbers in search["nominated"])
        nominated = dict(zip((one.key for one in checked.submissions), keys, strict=True))
        return Outsiders(everyone, nominated, self._starter_code(checked, everyone), search["unseen"])

    def _shared(self, found: Outsiders, checked: CheckedClass) -> Outsiders:
        """With each submission in memory once."""
        everyone = [self._outsiders.setdefault(_key_of(one), one) for one in found.submissions]
        keys = {one.key: one.key for one in everyone}
        nominated = {asker: sorted(keys[key] for key in its) for asker, its in found.nominated.items()}
        return Outsiders(everyone, nominated, self._starter_code(checked, everyone), found.unseen)

    def _starter_code(self, checked: CheckedClass, everyone: Iterable[Submission]) -> dict[str, list[Submission]]:
        def of(name: str) -> list[Submission]:
            if name not in self._templates:
                self._templates[name] = self._corpus.templates(name)
            return self._templates[name]

        return templates_across(checked, everyone, of)


def _key_of(submission: Submission) -> str:
    return manifest_key(submission.collection, submission.name, template=False)
