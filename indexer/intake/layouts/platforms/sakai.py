"""Sakai: `NAME(LOGIN)/Submission attachment(s)/`, beside a time stamp and the instructor's feedback."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from indexer.intake.files.names import FileType
from indexer.intake.layouts.identities import account, says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload, nothing_in
from indexer.intake.sources.tree import Folder, Leaf, Node, Unreadable, listed

_TIME_STAMP = "timestamp.txt"
_ATTACHMENTS = "Submission attachment(s)"
_GRADES = ("grades.csv", "grades.xls", "grades.xlsx")
_FEEDBACK = re.compile(
    "feedback|comment|comentari|komment|retroali|rückmeld|retour|terugkop|återkop|フィードバック|反馈|回饋"
)


def _uploads(export: Export) -> list[Upload]:
    people = [
        (node, m, listed(node)) for node, m in export.matches(r"(.+?) ?\(([^()]+)\)", "(") if isinstance(node, Folder)
    ]
    marked = sum(any(child.name in (_TIME_STAMP, _ATTACHMENTS) for child in inside) for _, _, inside in people)
    has_grades = any(node.name in _GRADES for node in export.children)
    have_logins = len({m[2] for _, m, _ in people if ", " in m[1]}) == len(people)
    if not (marked or (has_grades and have_logins) or export.declared):
        return []
    uploads = []
    for folder, m, inside in people:
        name, login = m.groups()
        owners = (account("sakai", login.lower(), name, export.collection, login != name and not says_team(login)),)
        time = _time(next((child for child in inside if child.name == _TIME_STAMP), None))
        work = [child for child in inside if child.name != _TIME_STAMP and not _is_feedback(child)]
        uploads += [Upload(node, name, login, owners, "", "", time, folder) for node in work or [nothing_in(folder)]]
    return uploads


def _is_feedback(node: Node) -> bool:
    """It often holds the model solution, and its names are translated. A student's own class may be `Comment`."""
    is_code = node.type is FileType.CODE and not node.name.endswith(".html")
    return not is_code and bool(_FEEDBACK.search(node.name.lower()))


def _time(stamp: Node | None) -> str:
    with suppress(Unreadable, ValueError):
        if isinstance(stamp, Leaf) and len(digits := stamp.head(14)) == 14:
            return datetime.strptime(digits.decode(), "%Y%m%d%H%M%S").replace(tzinfo=UTC).isoformat()
    return ""


PLATFORM = Platform("Sakai", _uploads, own_files=_GRADES)
