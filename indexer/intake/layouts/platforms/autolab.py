"""Autolab: `EMAIL_VERSION_FILE`, for all versions."""

from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.model import Person

EMAIL = r"[^@\s]+@[^@_\s]+"
"""A domain has no underscore, so the first one after it ends the address."""


def _uploads(export: Export) -> list[Upload]:
    return [
        Upload(node, m[1].lower(), "", (Person(f"autolab:{m[1].lower()}", m[1].lower()),), m[3], m[2])
        for node, m in export.matches(rf"({EMAIL})_(\d{{1,3}})_(.+)", "@")
    ]


PLATFORM = Platform("Autolab", _uploads)
