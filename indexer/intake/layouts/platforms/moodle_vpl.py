"""Moodle's Virtual Programming Lab: `NAME NUMBER LOGIN/TIME/`, with the grader's output in `TIME.ceg/`."""

import re

from indexer.intake.layouts.identities import account, says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload, nothing_in
from indexer.intake.sources.tree import Folder, listed

_TIME = re.compile(r"(\d{4}-\d\d-\d\d)-(\d\d)-(\d\d)-(\d\d)")


def _uploads(export: Export) -> list[Upload]:
    # A group has no login.
    people = [(node, m) for node, m in export.matches(r"(.+) (\d+) ?(\S*)", " ") if isinstance(node, Folder)]
    uploads = []
    for folder, m in people:
        name, number, login = m[1].strip(), m[2], m[3]
        if login.isdigit() and says_team(name):
            name, number, login = f"{name} {number}", login, ""
        lasts = bool(login) and not says_team(login)
        owners = (account("moodle-vpl", login.lower() if lasts else number, name, export.collection, lasts),)
        inside = [child for child in listed(folder) if not child.name.endswith(".ceg")]
        for child in inside or [nothing_in(folder)]:
            time = _TIME.sub(r"\1T\2:\3:\4", child.name) if _TIME.fullmatch(child.name) else ""
            uploads.append(Upload(child, name, number, owners, "", time, time, folder))
    return uploads if export.declared or 2 * sum(bool(upload.attempt) for upload in uploads) > len(uploads) else []


PLATFORM = Platform("Moodle VPL", _uploads, own_files=("Report.txt",))
