"""The people of a result, with what the class lists say of them."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain

from indexer.catalog.class_lists.listed import squashed
from indexer.catalog.roster import People
from indexer.people import Student
from indexer.pipeline.people.linking import Author, plain_name


def with_absentees(authors: Sequence[Author], people: People, checked: Collection[str]) -> list[Author]:
    """Adds those on the class lists of these collections who have no submission of their own."""
    present = {id for author in authors for id in author.ids}
    everyone = list(authors)

    def traits(id: str) -> list[tuple[str, str]]:
        """By which a row of another list is the same person's."""
        row = people.listed[id]
        return [(squashed(row.name), each.casefold()) for each in row.ids]

    known = {trait: author for author in authors for id in author.ids & people.listed.keys() for trait in traits(id)}
    for id in people.listed:
        if id not in present and any(name in checked for name in people.expected[id]):
            if not (author := next((known[trait] for trait in traits(id) if trait in known), None)):
                everyone.append(author := Author())
            author.ids.add(id)
            known.update(dict.fromkeys(traits(id), author))
    return everyone


def students_of(
    authors: Sequence[Author], people: People, names: Mapping[str, Sequence[str]], checked: Collection[str]
) -> list[Student]:
    """In the authors' order. `names` has, by key, what the result calls a submission and its other versions."""
    students = [_student(author, people, names, checked) for author in authors]
    for rename in (_first_id, _first_key, _numbered):
        uses = Counter(student.name for student in students)
        students = [
            replace(student, name=rename(author, student, number)) if uses[student.name] > 1 else student
            for number, (author, student) in enumerate(zip(authors, students, strict=True), 1)
        ]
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
