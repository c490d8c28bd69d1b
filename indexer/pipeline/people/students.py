"""The people of a result, with what the class lists say of them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, compress

from indexer.catalog.class_lists.listed import squashed
from indexer.catalog.roster import People
from indexer.groups import connected
from indexer.people import Student
from indexer.pipeline.people.linking import Author, plain_name


def with_listed(authors: Sequence[Author], people: People, checked: Collection[str]) -> list[Author]:
    """Adds who is on these collections' class lists and has no submission, and joins the rows of several lists."""
    present = {id for author in authors for id in author.ids}
    expected = (id for id in people.listed if any(name in checked for name in people.expected[id]))
    everyone = [*authors, *(Author(ids={id}) for id in expected if id not in present)]
    first: dict[tuple[str, str], Author] = {}
    links = [
        (author, first.setdefault((squashed(people.listed[id].name), listed_id.casefold()), author))
        for author in everyone
        for id in author.ids & people.listed.keys()
        for listed_id in people.listed[id].ids
        if people.listed[id].name or not listed_id.isdigit()
    ]
    joined = {}
    for group in connected(links):
        submissions = {one.key: one for author in group for one in author.submissions}
        whole = Author(list(submissions.values()), {id for author in group for id in author.ids})
        joined.update(dict.fromkeys(group, whole))
    return list(dict.fromkeys(joined.get(author, author) for author in everyone))


def students_of(
    authors: Sequence[Author], people: People, names: Mapping[str, Sequence[str]], checked: Collection[str]
) -> list[Student]:
    """In the authors' order. `names` has, by key, what the result calls a submission and its other versions."""
    students = [_student(author, people, names, checked) for author in authors]
    is_checked = [any(one.collection in checked for one in author.submissions) for author in authors]
    for rename in (_first_id, _first_key, _numbered):
        # Work under check keeps its plain name, as it does in pairs.
        uses, first_claims = (
            Counter(one.name for one in students),
            Counter(one.name for one in compress(students, is_checked)),
        )
        for number, (author, student) in enumerate(zip(authors, students, strict=True)):
            if (first_claims if is_checked[number] else uses)[student.name] > 1:
                students[number] = replace(student, name=rename(author, student, number + 1))
    return students


def _student(author: Author, people: People, names: Mapping[str, Sequence[str]], checked: Collection[str]) -> Student:
    rows = [people.listed[id] for id in sorted(author.ids) if id in people.listed]
    # A folder such as monday/ann names a section.
    folders = (one.name.rpartition("/")[0] for one in author.submissions if "/" in plain_name(one))
    is_described = any(one.collection in people.described for one in author.submissions)
    # One list may know of a team that handed in for them, and another not.
    covered = {one.collection for one in author.submissions}.union(
        *(set(people.expected[id]).difference(people.listed[id].missing) for id in author.ids & people.listed.keys())
    )
    return Student(
        name=_name(author, rows[0].name or rows[0].alias if rows else ""),
        submissions=tuple(dict.fromkeys(name for one in author.submissions for name in names.get(one.work_key, ()))),
        full_name=next((row.name for row in rows if row.name), ""),
        ids=tuple(dict.fromkeys(chain(author.platform_ids, *(row.ids for row in rows)))),
        sections=tuple(dict.fromkeys(chain(*(row.sections for row in rows)))) or tuple(dict.fromkeys(folders)),
        missing=tuple(sorted({name for row in rows for name in row.missing if name in checked} - covered)),
        unlisted=is_described and not rows,
    )


def _name(author: Author, listed: str) -> str:
    """What most of their own submissions are called. A team's name is not theirs."""
    own = Counter(one.name for one in author.own_submissions)
    if own:
        return min(own, key=lambda name: (-own[name], len(name), name))
    owners = (owner.name for one in author.submissions for owner in one.owners if owner.id in author.ids)
    return listed or next(owners, "") or author.submissions[0].name


def _first_id(author: Author, student: Student, number: int) -> str:
    return student.ids[0] if student.ids else student.name


def _first_key(author: Author, student: Student, number: int) -> str:
    return next((one.key for one in author.own_submissions), student.name)


def _numbered(author: Author, student: Student, number: int) -> str:
    return f"{student.name} #{number}"
