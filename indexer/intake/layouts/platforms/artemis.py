"""Artemis: `COURSE-TITLE-PARTICIPATION-LOGIN`, as a folder or a zip. For practice, `practice-` goes before it."""

import re
from collections import defaultdict

from indexer.intake.files.names import composed, without_archive_ending
from indexer.intake.layouts.identities import local_id, personal_logins
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Node, is_container
from indexer.model import Person

_PRACTICE = "practice-"
_ANONYMOUS = "student-submission"
_PARTICIPATION = re.compile(r"(?=-(\d+)-((?!\d{1,4}(?:-|$)).+))", re.DOTALL)


def _splits(name: str) -> list[tuple[str, str, str]]:
    """Each exercise, participation and login that it may mean: a title and a login can both hold numbers."""
    name = without_archive_ending(composed(name)).removesuffix(".git").removeprefix(_PRACTICE)
    return [(name[: m.start()], m[1], m[2]) for m in _PARTICIPATION.finditer(name) if "-" in name[: m.start()]]


def _uploads(export: Export) -> list[Upload]:
    by_exercise: dict[str, dict[Node, tuple[str, str]]] = defaultdict(dict)
    for node in export.children:
        if node.name.count("-") >= 3 and is_container(node):
            for exercise, number, login in _splits(node.name):
                by_exercise[exercise][node] = number, login
    ranked = sorted(by_exercise.items(), key=lambda item: (len({number for number, _ in item[1].values()}), item[0]))
    repositories = {node: ids for _, some in (ranked if export.declared else ranked[-1:]) for node, ids in some.items()}
    people = {number if login == _ANONYMOUS else login for number, login in repositories.values()}
    numbers = {number for number, _ in repositories.values()}
    graded = len({without_archive_ending(node.name) for node in repositories if not node.name.startswith(_PRACTICE)})
    if not (export.declared or (len(people) > 1 and len(people) >= graded and len(numbers) >= len(people))):
        return []
    logins = {node: login.removeprefix(_PRACTICE) for node, (_, login) in repositories.items()}
    personal = personal_logins(logins.values())
    practising = {node for node, (_, login) in repositories.items() if _PRACTICE in (node.name[:9], login[:9])}
    with_attempts = {logins[node] for node in practising}
    uploads = []
    for node, (number, _) in repositories.items():
        login = logins[node]
        if login == _ANONYMOUS:
            owner = Person("", f"student-{number}")
        elif login in personal:
            owner = Person(f"artemis:{login.lower()}", login)
        else:
            owner = Person(local_id(export.collection, login) if login in with_attempts else "", login)
        attempt = "practice" if node in practising else number
        uploads.append(Upload(node, owner.name, "", (owner,), attempt=attempt))
    return uploads


PLATFORM = Platform("Artemis", _uploads)
