"""GitHub Classroom: `SLUG-submissions/SLUG-LOGIN/`. A team's name stands for LOGIN."""

import re

from indexer.intake.files.names import composed, without_archive_ending
from indexer.intake.layouts.identities import personal_logins
from indexer.intake.layouts.platforms.export import Export, Platform, shared_start
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Folder
from indexer.model import Person


def _uploads(export: Export) -> list[Upload]:
    folders = [node for node in export.children if isinstance(node, Folder)]
    named = re.fullmatch(r"(.+?)-(submissions|\d\d-\d\d-\d{4}(-\d\d){3})", without_archive_ending(export.folder.name))
    prefix = f"{named[1]}-" if named else ""
    evident = bool(named) and 2 * sum(folder.name.startswith(prefix) for folder in folders) > len(folders)
    if not evident:
        prefix = shared_start([folder.name for folder in folders], "-") + "-"
        if not export.declared and (len(folders) < 2 or not all(folder.is_repository() for folder in folders)):
            return []
    logins = {f: composed(f.name[len(prefix) :]).removesuffix(".git") for f in folders if f.name.startswith(prefix)}
    if not export.declared and 2 * sum(login.isdigit() for login in logins.values()) > len(logins):
        return []
    # A guessed prefix may have eaten part of each login, or the word "team".
    personal = personal_logins(logins.values()) if evident or export.declared else set()
    return [
        Upload(
            folder, login, folder.name, (Person(f"github:{login.lower()}" if _lasts(login, personal) else "", login),)
        )
        for folder, login in logins.items()
        if login
    ]


def _lasts(login: str, personal: set[str]) -> bool:
    return login in personal and not (login.isdigit() or len(login) == 1)


PLATFORM = Platform("GitHub Classroom", _uploads)
