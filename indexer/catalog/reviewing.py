"""Records verdicts. It takes no lock, so a case can be reviewed while the nightly job runs."""

import json
from collections.abc import Mapping
from pathlib import Path

from indexer.catalog.cases import checked_id, sides_of, versions
from indexer.catalog.catalog import Catalog
from indexer.catalog.garbage import discard
from indexer.catalog.stored import Pin, RecordType, now
from indexer.catalog.summaries import Imported, Review
from indexer.errors import InputError
from indexer.model import Verdict, digests_of

Decisions = Mapping[str, tuple[Verdict, str | None]]
"""By case id, a verdict and its note. None keeps the note that the case has."""


def record(catalog: Catalog, decisions: Decisions, repeats_count: bool = True) -> Imported:
    """A repeated dismissal covers the code as it is now; importing an old file again must not, so it may be ignored."""
    reported, earlier = (catalog.pins(kind, decisions) for kind in (RecordType.REPORTED, RecordType.VERDICTS))
    parties = {party for case in decisions for party in case.split("-")}
    indexed = catalog.submissions_by_party(parties)
    pins, unknown = [], []
    for case, (verdict, note) in decisions.items():
        report, old = reported.get(case), earlier.get(case)
        note = (old.note if old else "") if note is None else note
        reopened = report and old and report.after == old.time
        if old and (old.verdict, old.note) == (verdict, note) and not (repeats_count or reopened):
            pins.append(old)
            continue
        pinned = [submission for pin in (report, old) if pin for submission in pin.submissions]
        sides = versions([*pinned, *(submission for party in case.split("-") for submission in indexed[party])])
        if all(sides_of(case, sides)):
            pins.append(Pin(case, now(), sides, verdict, note))
        else:
            unknown.append(case)
    catalog.records.put(RecordType.VERDICTS, (pin.record() for pin in pins))
    return Imported([review_of(pin) for pin in pins], unknown)


def withdraw(catalog: Catalog, case: str) -> None:
    if not (pin := catalog.pins(RecordType.VERDICTS, [case]).get(case)):
        raise InputError(f"The case {case} has no verdict. `plagindex review` lists those that have one.")
    discard(catalog, digests_of(pin.submissions))
    catalog.records.delete(RecordType.VERDICTS, [case])


def review_of(pin: Pin) -> Review:
    a, b = sorted(side[-1].key for side in sides_of(pin.case, pin.submissions))
    return Review(pin.case, a, b, Verdict(pin.verdict), pin.note, pin.time)


def checked_verdict(word: object) -> Verdict:
    try:
        return Verdict(str(word).strip().lower())
    except ValueError:
        raise InputError(f"{str(word)[:40]!r} is not a verdict. Use confirmed or dismissed.") from None


def read_decisions(path: Path) -> Decisions:
    """From the file that the HTML report saves."""
    try:
        return {
            checked_id(entry["id"]): (checked_verdict(entry["verdict"]), _note(entry.get("note")))
            for entry in json.loads(path.read_bytes())["verdicts"]
        }
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except InputError as error:
        raise InputError(f"Nothing was imported from {path}: {error}") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path} is not a file of verdicts. Save one from the HTML report of `check`.") from error


def _note(note: str | None) -> str | None:
    return None if note is None else note.strip()
