"""ILIAS: `SHEET/SUBMISSIONS/[Team NUMBER/]LAST_FIRST_LOGIN_USER/`. The middle folder's name is translated."""

import re

from indexer.intake.files.names import composed
from indexer.intake.layouts.identities import says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.shapes import is_named_like_a_class
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Folder, Node, listed
from indexer.model import Person

_PERSON = re.compile(r"(?P<name>.+_.+)_(?P<login>[^_]+)_(?P<user>[1-9]\d*)", re.DOTALL)
_SHORTEST_ID = 3


def _uploads(export: Export) -> list[Upload]:
    uploads = []
    for folder, _ in export.matches(_PERSON.pattern, "_"):
        if owner := _person(folder):
            uploads.append(Upload(folder, owner.name, owner.id.partition(":")[2], (owner,)))
    teams = export.matches(r"\D+\d+", "") if export.wrapped or export.declared or _is_named(export) else []
    for team, m in teams:
        members = listed(team) if isinstance(team, Folder) and says_team(m[0]) else []
        owners = tuple(filter(None, map(_person, members)))
        if owners and len(owners) == sum(isinstance(member, Folder) for member in members):
            uploads += [Upload(member, m[0], "", owners, within=team) for member in members]
    return uploads if export.declared or _is_evident(export, uploads) else []


def _person(node: Node) -> Person | None:
    m = _PERSON.fullmatch(composed(node.name)) if isinstance(node, Folder) else None
    return Person(f"ilias:{m['user']}", m["name"].replace("_", " ")) if m else None


def _is_named(export: Export) -> bool:
    return is_named_like_a_class(export.folder) or any(says_team(child.name) for child in export.children[:3])


def _is_evident(export: Export, uploads: list[Upload]) -> bool:
    """Folders such as lee_ann_hw_1 fit too. In an export each person has a login and a number of their own."""
    people = [m for upload in uploads if (m := _PERSON.fullmatch(upload.node.name))]
    are_distinct = len({m["user"] for m in people}) == len({m[0] for m in people})
    have_logins = 2 * len({m["login"] for m in people}) > len(people)
    are_long = 2 * sum(len(m["user"]) >= _SHORTEST_ID for m in people) > len(people)
    have_names = len({m["name"] for m in people}) == len({m["login"] for m in people}) == len(people) > 1
    is_named = is_named_like_a_class(export.folder) or any(upload.within for upload in uploads)
    return are_distinct and have_logins and (is_named or (export.wrapped and (are_long or have_names)))


PLATFORM = Platform("ILIAS", _uploads)
