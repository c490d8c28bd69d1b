"""Canvas: `NAME[_LATE]_USER_FILEID_FILE`, or `NAMEUSER_question_QUESTION_FILEID_FILE` from a quiz.

A group carries one member's id. Its name may hold numbers, as in `team_1_4711_998877_FILE`, and so may a student's
file, so a name can have several readings. The rest of the export settles which is the platform's.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from indexer.intake.files.names import composed
from indexer.intake.layouts.identities import account, given_twice, local_id, says_team
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Node
from indexer.model import Person

_LATE = "(?i:late)_"
_ANONYMOUS = rf"(?:{_LATE})?anon_(?P<user>[^\W_]+)_(?:\d+_)?(?P<file>.+)"
_QUIZ = r"(?P<name>(?:(?!_\d+_\d+_).)*?)_?(?P<user>\d+)_question_\d+_\d+_(?P<file>.+)"
_IDS = re.compile(r"(?=_([1-9]\d*)_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)\Z)", re.DOTALL)
_SHORTEST_ID = 3
_SURE_FILE_ID = 5


class _Split(NamedTuple):
    name: str
    user: str
    file_id: str
    """Empty for a text or a link."""
    file: str


def _uploads(export: Export) -> list[Upload]:
    anonymous = export.matches(_ANONYMOUS, "anon_")
    quiz = export.matches(_QUIZ, "_question_")
    taken = {node for node, _ in (*anonymous, *quiz)}
    possible = {
        node: splits
        for node in export.children
        if "_" in node.name and node not in taken and (splits := list(_splits(composed(node.name))))
    }
    named = _settled(possible)
    if not (export.declared or _is_evident(list(named.values()), export)):
        named = {}
    are_accounts = bool(export.declared or quiz) or _are_accounts(list(named.values()), export)
    named |= {node: _Split(m["name"], m["user"], "", m["file"]) for node, m in quiz}
    shared = given_twice((split.user, split.name) for split in named.values())  # Names split at the wrong place.
    uploads = []
    for node, (name, user, _, file) in named.items():
        lasts = are_accounts and user not in shared
        owner = account("canvas", user if lasts else f"{name}_{user}", name or user, export.collection, lasts)
        uploads.append(Upload(node, owner.name, user, (owner,), file))
    for node, m in anonymous:
        owner = Person(local_id(export.collection, m["user"]), f"anon_{m['user']}")
        uploads.append(Upload(node, owner.name, m["user"], (owner,), m["file"]))
    return _without_resubmission_numbers(uploads)


def _splits(name: str) -> Iterator[_Split]:
    """From the left, and never into the student's part: past a sure pair of ids, only one that overlaps it counts."""
    last_start = len(name)
    for m in _IDS.finditer(name):
        if m.start() > last_start:
            return
        user, file_id, file = m.groups("")
        person = re.sub("(?i:_late)$", "", name[: m.start()])
        yield _Split(person, user, file_id, file)
        if len(person) < m.start():
            return
        if len(file_id) >= _SURE_FILE_ID:
            last_start = min(last_start, m.start(2) - 1)


def _settled(possible: dict[Node, list[_Split]]) -> dict[Node, _Split]:
    """Files of one assignment have ids close to each other, each its own. One name has one user id."""
    sure = [int(splits[0].file_id) for splits in possible.values() if len(splits) == 1 and splits[0].file_id]
    least, most = min(sure, default=0) / 2, max(sure, default=0) * 2
    first = [splits[0] for splits in possible.values()]
    people = {(split.name, split.user) for split in first}
    names, users = Counter(name for name, _ in people), Counter(user for _, user in people)
    prefixes = Counter(split[:3] for split in first)

    def doubts(split: _Split, is_first: bool) -> int:
        is_far = bool(sure and split.file_id) and not least <= int(split.file_id) <= most
        is_short = len(split.user) < _SHORTEST_ID or 0 < len(split.file_id) < len(split.user)
        is_cut = is_first and (
            users[split.user] > 1 or prefixes[split[:3]] > 1 or (says_team(split.name) and names[split.name] > 1)
        )
        return 2 * is_far + is_short + is_cut

    return {node: min(splits, key=lambda split: doubts(split, split is splits[0])) for node, splits in possible.items()}


def _is_evident(splits: list[_Split], export: Export) -> bool:
    """Plain files can fit too, as ann_2026_101_hw does. In an export, each person has a number of their own."""
    people = {(split.name, split.user) for split in splits}
    is_varied = len({name for name, _ in people}) > 1
    is_distinct = 4 * len({user for _, user in people}) >= 3 * len(people)
    return is_distinct and (is_varied or (_is_download(export) and _have_file_ids(splits, _SHORTEST_ID)))


def _are_accounts(splits: list[_Split], export: Export) -> bool:
    """Short numbers in a folder of another name may count off a class, and mean other people next year."""
    has_long_users = 2 * sum(len(split.user) >= _SHORTEST_ID for split in splits) >= len(splits)
    return _is_download(export) or _have_file_ids(splits, _SHORTEST_ID if has_long_users else _SURE_FILE_ID)


def _is_download(export: Export) -> bool:
    return export.folder.name.startswith("submissions")


def _have_file_ids(splits: list[_Split], digits: int) -> bool:
    return 2 * sum(not 0 < len(split.file_id) < digits for split in splits) > len(splits)


def _without_resubmission_numbers(uploads: list[Upload]) -> list[Upload]:
    """Canvas adds `-1` to a file that is handed in again. Two that differ only in that were named so by their owner."""
    bare = [re.sub(r"-\d{1,2}(?=\.\w+$)", "", upload.file or "") for upload in uploads]
    uses = Counter((upload.key, file) for upload, file in zip(uploads, bare, strict=True))
    return [
        upload._replace(file=file) if uses[upload.key, file] == 1 else upload
        for upload, file in zip(uploads, bare, strict=True)
    ]


PLATFORM = Platform("Canvas", _uploads)
