"""PrairieLearn: `UID_INSTANCE_QID_VARIANT_NUMBER_SUBMISSION_FILE`, or `UID_UIN_QID_SUBMISSION_FILE` for manual grading.

A group's name stands for UID. A question's id may hold slashes, which make folders in the download.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from indexer.intake.files.names import composed
from indexer.intake.layouts.identities import account
from indexer.intake.layouts.platforms.autolab import EMAIL
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Folder, Node, listed

_START = rf"{EMAIL}_.+|.+?_\d{{1,2}}_[^\W\d_].*"
_OF_ALL_SUBMISSIONS = r"_\d{1,2}_(?P<question>%s.*?)_\d+_\d+_(?P<submission>\d+)_(?P<file>.+)"
_NAMES = (
    rf"(?P<user>{EMAIL})" + _OF_ALL_SUBMISSIONS % ".",
    rf"(?P<user>{EMAIL})_(?!\d{{1,3}}_)[^_]*_(?P<question>.+?)_(?P<submission>\d{{3,}})_(?P<file>.+)",
    r"(?P<user>(?:(?!_\d{3,}_\d{3,}_)[^@/])+?)" + _OF_ALL_SUBMISSIONS % r"[^\W\d_]",
)
_DEEPEST_QUESTION = 4


def _uploads(export: Export) -> list[Upload]:
    matches = []
    for child, _ in export.matches(_START, "_"):
        found = [(child, node, _parsed(path)) for path, node in _paths(child, composed(child.name), 0)]
        if found and all(m for _, _, m in found):
            matches += [(child, node, m) for child, node, m in found if m]
        elif not matches and isinstance(child, Folder) and not export.declared:
            return []  # Walking every folder of a plain class would be slow.
    submissions: dict[tuple[str, str], set[int]] = defaultdict(set)
    for _, _, m in matches:
        submissions[m["user"], m["question"]].add(int(m["submission"]))
    answers = Counter(question for _, question in submissions)
    # Plain names fit a group's too, as hw_1_alee_2026_10_12_final does. In an export, groups answer the same question.
    if not (export.declared or any("@" in user or answers[question] > 1 for user, question in submissions)):
        return []
    uploads = []
    for child, node, m in matches:
        user = m["user"].lower() if "@" in m["user"] else m["user"]
        owner = account("prairielearn", user, user, export.collection, "@" in user)
        # A person's second attempt is their second answer to each question.
        attempt = sorted(submissions[m["user"], m["question"]]).index(int(m["submission"])) + 1
        file = f"{m['question']}/{m['file']}" if len(answers) > 1 else m["file"]
        uploads.append(Upload(node, user, "", (owner,), file, str(attempt), within=child))
    return uploads


def _parsed(path: str) -> re.Match[str] | None:
    return next(filter(None, (re.fullmatch(name, path, re.DOTALL) for name in _NAMES)), None)


def _paths(node: Node, path: str, depth: int) -> Iterator[tuple[str, Node]]:
    if isinstance(node, Folder) and depth < _DEEPEST_QUESTION and not _parsed(path):
        for child in listed(node):
            yield from _paths(child, f"{path}/{composed(child.name)}", depth + 1)
    else:
        yield path, node


PLATFORM = Platform("PrairieLearn", _uploads)
