"""Reads the file of verdicts that the HTML report saves. docs/reports.md describes it."""

import json
import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from indexer.catalog.cases.ids import checked_id
from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.model import Verdict

_LONGEST_NAME = 200
_WITHDRAWN = "withdrawn"


@frozen(slots=True)
class SavedVerdict:
    case: str
    verdict: Verdict | None
    """None for a note alone, or a withdrawal."""
    note: str | None
    """None keeps the reviewer's earlier note."""
    time: str
    """When it was marked, or else when the file was written."""
    reviewer: str = ""
    browser: str = ""
    """A random name for the browser, which stands in where its user gave none."""
    dated: bool = False
    versions: tuple[tuple[str, str], ...] | None = None
    """What the page showed, the pair first: each submission's half of the case id, and its `version_of`."""
    seen: tuple[str, ...] = ()
    """The ids of the verdicts that the page showed."""
    settles: bool = False
    withdraws: bool = False
    mark: str = ""
    """The page's random name for it, which becomes its id in the history."""


def checked_verdict(word: object) -> Verdict:
    try:
        return Verdict(str(word).strip().lower())
    except ValueError:
        raise InputError(f"{str(word)[:40]!r} is not a verdict. Use confirmed or dismissed.") from None


def checked_reviewer(name: str) -> str:
    name = " ".join(name.split())
    if len(name) > _LONGEST_NAME:
        raise InputError(f"A reviewer's name has at most {_LONGEST_NAME} characters. Give a shorter one.")
    return name


def read_verdicts(path: Path, reviewer: str) -> list[SavedVerdict]:
    """`reviewer` counts where the file names none."""
    try:
        saved, written = json.loads(path.read_bytes()), datetime.fromtimestamp(path.stat().st_mtime, UTC)
        if not isinstance(saved["verdicts"], list):
            raise TypeError
        saved["reviewer"] = saved.get("reviewer") or reviewer
        return [_saved_verdict(saved, entry, written) for entry in saved["verdicts"]]
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except InputError as error:
        raise InputError(f"Nothing was imported from {path}: {error}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8, which JSON requires. Save it as UTF-8.") from error
    except json.JSONDecodeError as error:
        raise InputError(f"{path} is not JSON: {error}. Save it again from the HTML report of `check`.") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, OverflowError) as error:
        raise InputError(f"{path} is not a file of verdicts. Save one from the HTML report of `check`.") from error


def _saved_verdict(saved: dict[str, Any], entry: dict[str, Any], written: datetime) -> SavedVerdict:
    note, marked, versions = entry.get("note"), entry.get("time"), entry.get("versions")
    withdraws, mark = entry["verdict"] == _WITHDRAWN, entry.get("mark") or ""
    if mark and not re.fullmatch("[0-9a-f]{16}", mark):
        raise ValueError
    return SavedVerdict(
        checked_id(entry["id"]),
        None if withdraws or (entry["verdict"] is None and note is not None) else checked_verdict(entry["verdict"]),
        None if note is None else note.strip(),
        (datetime.fromisoformat(marked).astimezone(UTC) if marked else written).isoformat(timespec="microseconds"),
        checked_reviewer(saved["reviewer"]),
        (saved.get("browser") or "").strip(),
        bool(marked),
        tuple((half, version) for half, version in (each.split(":") for each in versions)) if versions else None,
        tuple(each.strip() for each in entry.get("seen") or ()),
        entry.get("settles") is True,
        withdraws,
        mark,
    )
