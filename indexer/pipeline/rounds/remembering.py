"""Stores each round's findings in the index, and recalls them for as long as its inputs are the same."""

import json
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from indexer.catalog.reading import IndexCorpus
from indexer.catalog.stored import RecordType, manifest_key, packed, round_key
from indexer.errors import StoreError
from indexer.model import Submission, digest_of
from indexer.pipeline.by_evidence import Outsiders, outsiders_of, templates_across
from indexer.pipeline.classes import CheckedClass
from indexer.pipeline.findings import Findings
from indexer.pipeline.rounds.replaying import KeptRound, KeptRounds
from indexer.pipeline.rounds.round import Round
from indexer.pipeline.rounds.stored_findings import Stored, findings_json, restore
from indexer.pipeline.settings import Settings
from indexer.store.contract import Record


class RememberedRounds:
    """Stands in for `by_evidence`, and gives the same findings."""

    def __init__(self, corpus: IndexCorpus) -> None:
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
            kept.take(fresh := inputs.judge(checked, findings.texts))
            current["findings"] = findings_json(fresh, inputs.everyone)
        if current != stored:
            self._unsaved.append(Record(key, zlib.compress(packed(current), 1)))
        # Fresh findings come this way too, so the two cannot differ.
        restore(current["findings"], inputs.everyone, kept, findings)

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
