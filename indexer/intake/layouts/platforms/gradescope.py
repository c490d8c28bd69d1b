"""Gradescope: `submission_NUMBER/`, with the people in `submission_metadata.yml`."""

import re
from typing import Any

from indexer.intake import limits
from indexer.intake.files.decoding import decode
from indexer.intake.files.names import GRADESCOPE_METADATA, composed, without_archive_ending
from indexer.intake.layouts.identities import account
from indexer.intake.layouts.platforms.export import Export, Platform, iso_time
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Leaf, Node, Refused, Unreadable
from indexer.model import Person

_SHORTEST_STUDENT_NUMBER = 5


def _uploads(export: Export) -> list[Upload]:
    metadata = next((node for node in export.children if node.name == GRADESCOPE_METADATA), None)
    if not isinstance(metadata, Leaf):
        return []
    import yaml

    try:
        # Ruby ends the document after an output that ends in blank lines, and then goes on with it.
        text = re.sub(r"(?m)^(\.\.\.|---) *$", "", decode(metadata.read(limits.DOCUMENT_BYTES)))
        # This loader makes only strings, lists and maps, whatever Ruby tags the file has.
        records = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        children = {without_archive_ending(node.name): node for node in export.children}
        return [_upload(export, children, name, _unmarked(record)) for name, record in records.items()]
    except (Unreadable, yaml.YAMLError, AttributeError, TypeError):
        return []


def _upload(export: Export, children: dict[str, Node], folder: str, record: dict[str, Any]) -> Upload:
    owners = []
    for submitter in map(_unmarked, record.get("submitters") or ()):
        key = submitter.get("email", "").lower() or submitter.get("sid")
        name = composed(submitter.get("name") or key or folder)
        owners.append(account("gradescope", key, name, export.collection, lasts(key)) if key else Person("", name))
    missing = Refused(folder, f"{export.folder.place}/{folder}", f"named in {GRADESCOPE_METADATA}, but not there")
    time = iso_time(record.get("created_at", ""))
    name = " & ".join(sorted(owner.name for owner in owners)) or folder
    key = folder.removeprefix("submission_")
    return Upload(children.get(without_archive_ending(folder), missing), name, key, tuple(owners), submitted=time)


def lasts(key: str) -> bool:
    """The address is the account. Instructors type the student number, and a short one only counts off a class."""
    return "@" in key or len(key) >= _SHORTEST_STUDENT_NUMBER


def _unmarked(record: dict[str, Any]) -> dict[str, Any]:
    return {key.lstrip(":"): value for key, value in record.items()}


PLATFORM = Platform("Gradescope", _uploads, own_files=(GRADESCOPE_METADATA,), unmistakable=True)
