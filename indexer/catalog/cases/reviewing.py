"""Adds to the histories of cases. It takes no lock, so a case can be reviewed while the nightly job runs."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from indexer.catalog.cases.evidence import unseen
from indexer.catalog.cases.history import History, login, notes_of, signature_of
from indexer.catalog.cases.ids import unknown_case
from indexer.catalog.cases.pins import HistoryEntry
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.cases.seen import SeenWork, Work
from indexer.catalog.cases.verdict_files import SavedVerdict
from indexer.catalog.catalog import Catalog
from indexer.catalog.stored import RecordType, now, version_of
from indexer.catalog.summaries import Imported, Review, ReviewEvent
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.model import Verdict, digest_of
from indexer.phrases import counted


def review(catalog: Catalog, asked: str, verdict: Verdict, note: str | None, reviewer: str, settle: bool) -> Review:
    records = CaseRecords(catalog)
    case = records.current_ids([asked])[asked]
    histories = records.histories([case])
    if not (work := SeenWork(records, [case], histories).last_shown(case)):
        raise unknown_case(asked)
    history = histories[case]
    CaseReviewer(records, case, history, work, reviewer).decide(verdict, note, history.standing if settle else ())
    # Read again, to show what another reviewer wrote at the same moment.
    standing = _reviews(catalog, {case: records.histories([case])[case]})
    if not standing:
        raise unknown_case(asked)
    return next((each for each in standing if each.verdict is verdict), standing[0])


def withdraw(catalog: Catalog, asked: str, reviewer: str, settle: bool) -> None:
    records = CaseRecords(catalog)
    case = records.current_ids([asked])[asked]
    history = records.histories([case])[case]
    if not history.standing:
        raise InputError(f"The case {asked} has no verdict. `plagindex review` lists those that have one.")
    if not (withdrawn := history.standing if settle else history.own(reviewer)):
        raise InputError(
            f"The verdict on {asked} is by {_reviewers(history.standing)}, and you are {reviewer}. "
            "Give your name with --reviewer, or add --settle to withdraw someone else's."
        )
    CaseReviewer(records, case, history, withdrawn[-1].submissions, reviewer).withdraw(withdrawn, keep_note=False)


@frozen
class CaseReviewer:
    """One reviewer at one case. `settled` are other reviewers' verdicts that theirs takes the place of."""

    records: CaseRecords
    case: str
    history: History
    work: Work
    name: str

    def decide(self, verdict: Verdict, note: str | None, settled: Sequence[HistoryEntry]) -> None:
        note = self.history.note_by(self.name) if note is None else note
        self._add(replace(self._following([*self.history.own(self.name), *settled]), verdict=verdict, note=note))

    def withdraw(self, settled: Sequence[HistoryEntry], keep_note: bool) -> None:
        if withdrawn := [*self.history.own(self.name), *settled]:
            entry, note = self._following(withdrawn), self.history.note_by(self.name) * keep_note
            self._add(entry, *[_note_after(entry, note)] * bool(note))

    def set_note(self, note: str) -> None:
        if note != self.history.note_by(self.name):
            self._add(replace(self._following([]), note=note, is_note=True))

    def _following(self, replaced: Sequence[HistoryEntry]) -> HistoryEntry:
        own = [entry for entry in self.history.entries if entry.signature == signature_of(self.name)]
        return _entry(self.case, self.work, now(), replaced, own)

    def _add(self, *entries: HistoryEntry) -> None:
        signed = [replace(entry, reviewer=self.name, signature=signature_of(self.name)) for entry in entries]
        if not self.records.add(RecordType.HISTORY, signed):
            raise unknown_case(self.case)


def _note_after(withdrawal: HistoryEntry, note: str) -> HistoryEntry:
    later = _entry(withdrawal.case, withdrawal.submissions, withdrawal.time, [], [withdrawal])
    key = f"{withdrawal.key}.note"
    return replace(withdrawal, key=key, id=later.id, time=later.time, replaces=[], note=note, is_note=True)


def _entry(
    case: str, work: Work, time: str, replaced: Sequence[HistoryEntry], earlier: Sequence[HistoryEntry] = ()
) -> HistoryEntry:
    """It comes after what it replaces, and after the `earlier` ones, even if their clocks disagree."""
    if time <= (latest := max((entry.time for entry in (*replaced, *earlier)), default="")):
        time = (datetime.fromisoformat(latest) + timedelta(microseconds=1)).isoformat(timespec="microseconds")
    name = secrets.token_hex(8)
    replaces = list(dict.fromkeys(entry.id for entry in replaced))
    return HistoryEntry(key=f"{case}.{name}", case=case, time=time, submissions=work, id=name, replaces=replaces)


def import_verdicts(catalog: Catalog, saved: list[SavedVerdict], key_secrets: Mapping[str, str]) -> Imported:
    """Each verdict is written whole and only once, so an interrupted import can be run again."""
    records = CaseRecords(catalog)
    ids = records.current_ids(each.case for each in saved)
    cases = dict.fromkeys(ids.values())
    histories = records.histories(cases)
    seen = SeenWork(records, cases, histories)
    entries: dict[str, HistoryEntry] = {}
    repeats = 0
    for each in saved:
        case = ids[each.case]
        if _is_recorded(each, histories[case]):
            repeats += 1
        elif work := seen.named(case, each.versions, key_secrets) if each.versions else seen.before(case, each.time):
            entries |= {entry.key: entry for entry in _imported(each, case, work, histories[case])}
    added = records.add(RecordType.HISTORY, list(entries.values()))
    histories = records.histories(cases)
    unknown = [asked for asked, case in ids.items() if not histories[case].entries]
    outdated = sum(entry not in histories[entry.case].current for entry in added if entry.verdict)
    notes = [f"{counted(repeats, 'verdict')} had been recorded before, and changed nothing."] * bool(repeats)
    if outdated:
        notes.append(
            f"Kept {counted(outdated, 'verdict')} only in the history, as the same reviewer has decided again since. "
            "If the file is someone else's, import it with --reviewer."
        )
    return Imported(_reviews(catalog, {case: histories[case] for case in cases}), unknown, notes)


def _fingerprint(saved: SavedVerdict) -> str:
    said = saved.verdict or "withdrawn" * saved.withdraws
    return saved.mark or digest_of(signature_of(saved.reviewer), saved.time * saved.dated, said, saved.note or "")


def _is_recorded(saved: SavedVerdict, history: History) -> bool:
    """Without a time, a verdict cannot be told from an earlier one that says the same."""
    if saved.dated or saved.mark or not saved.verdict:
        return any(entry.key.endswith(_fingerprint(saved)) for entry in history.entries)
    return any(
        entry.verdict == saved.verdict
        and saved.note in (None, entry.note)
        and signature_of(saved.reviewer) in ("", signature_of(entry.reviewer))
        for entry in history.entries
    )


def _imported(saved: SavedVerdict, case: str, work: Work, history: History) -> list[HistoryEntry]:
    """It replaces only what its page showed. A file that names nobody is presumed to be the importer's."""
    reviewer = saved.reviewer or login()
    open_to_it = history.entries if saved.settles else history.own(reviewer)
    is_note = not (saved.verdict or saved.withdraws)
    replaced = [entry for entry in open_to_it if entry.id in saved.seen and not (is_note or entry.is_note)]
    signature = signature_of(saved.reviewer) or (saved.browser and f"\0{saved.browser}")
    entry = _entry(case, work, min(saved.time, now()), replaced)
    entry = replace(
        entry,
        key=f"{case}.{_fingerprint(saved)}",
        id=saved.mark or entry.id,
        reviewer=reviewer,
        signature=signature * saved.dated,
    )
    if saved.withdraws:
        return [entry, *[_note_after(entry, saved.note or "")] * bool(saved.note)]
    note = history.note_by(reviewer) if saved.note is None else saved.note
    return [replace(entry, verdict=saved.verdict or "", note=note, is_note=is_note)]


def standing_reviews(catalog: Catalog) -> list[Review]:
    return sorted(_reviews(catalog, CaseRecords(catalog).histories()), key=lambda each: (each.time, each.id))


def _reviews(catalog: Catalog, histories: Mapping[str, History]) -> list[Review]:
    """One for each case, and for a disputed case one for each verdict."""
    indexed = catalog.submissions_by_party({party for case in histories for party in case.split("-")})
    reviews = []
    for case, history in histories.items():
        attempts = [one for party in case.split("-") for one in indexed[party]]
        for verdict in dict.fromkeys(entry.verdict for entry in history.standing):
            entries = [entry for entry in history.standing if entry.verdict == verdict]
            a, b = sorted(side.key for side in entries[-1].submissions[:2])
            changed = all(unseen(entry, attempts) for entry in entries)
            said = Verdict(verdict), notes_of(entries), entries[-1].time, _reviewers(entries)
            reviews.append(Review(case, a, b, *said, history.disputed, changed))
    return reviews


def _reviewers(entries: Iterable[HistoryEntry]) -> str:
    return ", ".join(dict.fromkeys(entry.reviewer for entry in entries if entry.reviewer))


def events(catalog: Catalog, asked: str | None) -> list[ReviewEvent]:
    records = CaseRecords(catalog)
    histories = records.histories(None if asked is None else list(records.current_ids([asked]).values()))
    found = [_event(entry, entry in history.current) for history in histories.values() for entry in history.entries]
    return sorted(found, key=lambda event: (event.time, event.id))


def _event(entry: HistoryEntry, stands: bool) -> ReviewEvent:
    a, b = sorted(side.key for side in entry.submissions[:2])
    versions = [(one.key, version_of(one)) for one in entry.submissions if one.files]
    verdict = Verdict(entry.verdict) if entry.verdict else None
    return ReviewEvent(
        entry.case, a, b, verdict, entry.note, entry.time, entry.reviewer, stands, versions, entry.is_note
    )
