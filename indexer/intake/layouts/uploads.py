"""From what each person handed in to one submission for each attempt."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from indexer.intake.sources.tree import Node, Refused
from indexer.intake.unread import PlacedNode, UnreadSubmission, whole
from indexer.model import Person


class Upload(NamedTuple):
    """A file or folder whose owner is known."""

    node: Node
    name: str
    key: str
    """Tells apart people of one name."""
    owners: tuple[Person, ...]
    file: str | None = ""
    """Its name as it was handed in. Empty: as it is now. None: the platform wrote it, or it is a second copy."""
    attempt: str = ""
    """Sorts by time."""
    submitted: str = ""
    within: Node | None = None
    """The child of the export that holds the node, if that is not the node itself."""


def nothing_in(node: Node, reason: str = "nothing was handed in") -> Refused:
    return Refused(node.name, node.place, reason)


def submissions_of(collection: str, uploads: Iterable[Upload]) -> list[UnreadSubmission]:
    """One for each attempt. The first has the person's bare name, so that a later one renames nothing."""
    people: dict[tuple[str, str], dict[str, list[Upload]]] = defaultdict(lambda: defaultdict(list))
    for upload in uploads:
        people[upload.name, upload.key][upload.attempt].append(upload)
    namesakes = Counter(name for name, _ in people)
    submissions = []
    for (name, key), attempts in people.items():
        person = name if namesakes[name] == 1 else f"{name} ({key})"
        for number, attempt in enumerate(sorted(attempts, key=_natural)):
            first = attempts[attempt][0]
            parts = tuple(_placed(upload) for upload in attempts[attempt] if upload.file is not None)
            parts = parts or (whole(nothing_in(first.node, "only the platform's receipt")),)
            label = re.sub(r"(?<=\d)T(?=\d)", " ", attempt)
            unique = f"{person} ({label})" if number else person
            submissions.append(UnreadSubmission(collection, unique, parts, first.owners, first.submitted))
    return submissions


def _placed(upload: Upload) -> PlacedNode:
    return PlacedNode(upload.file, upload.node) if upload.file else whole(upload.node)


def _natural(text: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(12), text)
