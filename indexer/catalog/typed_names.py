"""From what someone typed, perhaps as it was printed, to the submissions or collections that it can mean."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath

from indexer.catalog.cases.ids import case_id
from indexer.catalog.catalog import Catalog, unknown_collection
from indexer.catalog.stored import DECLARED, party_of
from indexer.errors import InputError
from indexer.intake.files.names import composed, without_archive_ending
from indexer.model import Role, Submission
from indexer.phrases import some_of

CHOICES_NAMED = 10
_SPELT_OUT = re.compile(r"\\(?:x[01789][0-9a-f]|u20(?:2[a-e]|6[6-9])|[nrt])")
_VERSION = re.compile(r"(.+)@([0-9a-f]{4,40})", re.DOTALL)


def spellings(typed: str) -> list[str]:
    """As it is; and without a shell's slash, a spreadsheet's guard and the table's way to show control characters."""
    unguarded = re.sub(r"(?:^|(?<=[;\t\n]))'(?=[\s\"]*[=+\-@＝＋－＠])", "", typed)
    plain = _SPELT_OUT.sub(lambda code: code[0].encode().decode("unicode_escape"), unguarded)
    return list(dict.fromkeys(composed(each) for each in (typed, plain, plain.strip().rstrip("/"))))


def split_version(typed: str) -> tuple[str, str]:
    """`ann@1a2b3c4d` as the name and the commit, which may be empty."""
    return (found[1], found[2]) if (found := _VERSION.fullmatch(typed)) else (typed, "")


def shown_ids(submission: Submission) -> list[str]:
    """Its owners' ids, with the rosters' aliases as their files have them."""
    alias, partners = DECLARED
    return [
        id.split(":", 2)[2] if id.startswith(alias) else id for id in submission.people if not id.startswith(partners)
    ]


def submissions_called(typed: str, submissions: Sequence[Submission], exactly: bool = False) -> list[Submission]:
    """By the most exact way that fits any. `exactly` stops short of owners' names and of differences in case."""
    wanted = set(spellings(typed))
    folded = {each.casefold() for each in wanted}

    def names(one: Submission) -> Iterator[str]:
        parts = composed(one.key).split("/")
        yield from ("/".join(parts[start:]) for start in range(len(parts)))

    def owners(one: Submission) -> list[str]:
        ids = shown_ids(one)
        return [*ids, *(id.partition(":")[2] for id in ids), *(owner.name for owner in one.owners)]

    ways: list[Callable[[Submission], bool]] = [
        lambda one: one.key == typed,
        lambda one: composed(one.key) in wanted,
        lambda one: not wanted.isdisjoint(names(one)),
        lambda one: not wanted.isdisjoint(owners(one)),
        lambda one: any(name and composed(name).casefold() in folded for name in (*names(one), *owners(one))),
        lambda one: ":" in typed[:-1] and any(id.startswith(typed) for id in shown_ids(one)),
    ]
    return next(filter(None, (list(filter(fits, submissions)) for fits in ways[: 3 if exactly else None])), [])


def only_one(typed: str, found: Sequence[Submission]) -> Submission:
    if len(found) > 1:
        choices = some_of(sorted(each.key for each in found), CHOICES_NAMED)
        raise InputError(f"{len(found)} submissions are called {typed}. Give one of these names whole: {choices}.")
    return found[0]


def in_one_assignment(
    a: list[Submission], b: list[Submission], shown: Callable[[], Container[str]]
) -> tuple[list[Submission], list[Submission]]:
    """A course's table leaves the assignment out of the names. One side may tell it, or the ids of `shown` cases."""
    common = {one.collection for one in a} & {one.collection for one in b}

    def is_one_clone(found: list[Submission]) -> bool:
        return len({(one.course, one.name) for one in found}) == 1 and bool(found[0].course)

    def narrowed(found: list[Submission]) -> list[Submission]:
        return [one for one in found if one.collection in common] if is_one_clone(found) and common else found

    if len(common) > 1 and is_one_clone(a) and is_one_clone(b):
        cases = shown()
        pairs = ((one, other) for one in a for other in b if one.collection == other.collection)
        common = {one.collection for one, other in pairs if case_id(one, other) in cases} or common
    return narrowed(a), narrowed(b)


def as_scanned(catalog: Catalog, submissions: Iterable[Submission]) -> list[tuple[Submission, Submission]]:
    """Those that `scan` puts in another collection, and so gives other ids: as it has them, and as they are indexed."""
    prefixes: dict[str, set[tuple[str, str]]] = {}
    for source in catalog.sources():
        path = PurePath(source.path)
        for collection in source.collections if source.collection and not source.template else ():
            own = {without_archive_ending(path.name), path.name.removesuffix(".git"), path.stem}
            prefixes.setdefault(collection, set()).update((source.collection or "", name) for name in own)
    found = []
    for one in submissions:
        for given, own_name in prefixes.get(one.collection, ()):
            owners = tuple(replace(each, id=each.id.replace(f":{given}", f":{own_name}", 1)) for each in one.owners)
            scanned = replace(one, collection=own_name + one.collection.removeprefix(given), owners=owners)
            if party_of(scanned) != party_of(one):
                found.append((scanned, one))
    return found


def courses_in(catalog: Catalog) -> dict[str, set[str]]:
    """Each course's collections."""
    courses: dict[str, set[str]] = defaultdict(set)
    for source in catalog.sources():
        for course, assignments in source.courses.items():
            courses[course].update(f"{course}/{name}" for name in assignments)
    return courses


def collections_called(catalog: Catalog, typed: str, role: Role | None = None) -> list[str]:
    """That collection, or a course's assignments, or the one of that ending. Those with `role` come first."""
    stored, name = catalog.collections(), typed.rstrip("/")
    if typed in stored:
        return [typed]
    course = courses_in(catalog).get(name, set()).intersection(stored)
    found = sorted(course or (each for each in stored if f"/{each}".endswith(f"/{name}")))
    found = [each for each in found if stored[each].role is role] or found
    if not found:
        raise unknown_collection(typed)
    if len(found) > 1 and not course:
        raise InputError(f"{typed} could be {len(found)} collections. Name one: {some_of(found, CHOICES_NAMED)}.")
    return found
