"""Adds its people to a result, and narrows a result to some of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from dataclasses import replace
from functools import cache

from indexer.catalog.cases.ids import case_id
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.class_lists.listed import squashed
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.roster import People
from indexer.errors import InputError
from indexer.model import Submission, Verdict
from indexer.people import CloseAssignment, RecurringPair, Student
from indexer.phrases import some_of
from indexer.pipeline.people.linking import Author, authors_of
from indexer.pipeline.people.rankings import ranked_assignments
from indexer.pipeline.people.recurrence import Ranking, Recurrence, Two, recurrences
from indexer.pipeline.people.students import students_of, with_listed
from indexer.results import Pair, Result

_FEW_HOLDERS = 0.2
"""Of a class. A file that more have was given to them."""


def dismissed_cases(corpus: IndexCorpus) -> set[str]:
    histories = CaseRecords(corpus.catalog).histories()
    return {case for case, history in histories.items() if history.verdict is Verdict.DISMISSED}


def with_people(
    result: Result, people: People, dismissed: Container[str] = (), authors: Sequence[Author] | None = None
) -> Result:
    """`dismissed` are case ids. `authors` are linked from the result's own submissions, unless they are given."""
    submissions = [entry.submission for entry in result.submissions]
    checked = {entry.submission.collection for entry in result.submissions if entry.under_check}
    if authors is None:
        authors = with_listed(authors_of(submissions, checked), people, checked)
    names: dict[str, list[str]] = defaultdict(list)
    for entry in result.submissions:
        names[entry.submission.work_key].append(entry.name)
    students = students_of(authors, people, names, checked)
    recurring = _recurring(result, authors, students, dismissed) if len(checked) > 1 else []
    return replace(result, people=students, recurring=recurring, scores=[])


def _recurring(
    result: Result, authors: Sequence[Author], students: Sequence[Student], dismissed: Container[str]
) -> list[RecurringPair]:
    entries = {entry.submission.key: entry for entry in result.submissions if entry.under_check}
    owners: dict[str, set[int]] = defaultdict(set)
    for number, author in enumerate(authors):
        for submission in author.submissions:
            owners[submission.key].add(number)
    work = {key: (entry.submission, frozenset(owners[key])) for key, entry in entries.items() if owners[key]}
    assignments = ranked_assignments(result.scores, work)
    collections = {each.ranking: name for name, each in assignments.items()}
    flagged = {pair.id for pair in result.flagged}

    def collection_of(ranking: Ranking) -> str:
        return collections[ranking.whole or ranking]

    def sides(two: Two, ranking: Ranking) -> tuple[Submission, Submission]:
        return assignments[collection_of(ranking)].closest[two]

    def is_excused(two: Two, ranking: Ranking) -> bool:
        if two in assignments[collection_of(ranking)].unalike:
            return True
        return (case := case_id(*sides(two, ranking))) in dismissed and case not in flagged

    @cache
    def rare_files(collection: str) -> set[str]:
        members = [one for one, _ in work.values() if one.collection == collection]
        holders = Counter(digest for one in members for digest in {file.digest for file in one.files})
        return {digest for digest, count in holders.items() if count <= max(_FEW_HOLDERS * len(members), 2)}

    def is_carried(two: Two, one: Ranking, other: Ranking) -> bool:
        rare = rare_files(collection_of(one)) & rare_files(collection_of(other))
        return all(
            rare.intersection(file.digest for file in then.files).intersection(file.digest for file in now.files)
            for then, now in zip(sides(two, one), sides(two, other), strict=True)
        )

    def shown(found: Recurrence) -> RecurringPair:
        step = 1 if students[found.two[0]].name < students[found.two[1]].name else -1
        close = []
        for ranking in found.close:
            a, b = sides(found.two, ranking)[::step]
            case, names = case_id(a, b), (entries[a.key].name, entries[b.key].name)
            place = ranking.ranks[found.two], ranking.pairs
            close.append(CloseAssignment(a.collection, *names, case, *place, case in flagged))
        together = tuple(name for ranking, name in collections.items() if found.two in ranking.together)
        one, other = (students[number].name for number in found.two[::step])
        figures = found.compared, found.tried, found.chance
        return RecurringPair(one, other, tuple(close), *figures, together, found.close[0].whole is not None)

    return list(map(shown, recurrences(list(collections), is_excused, is_carried)))


def in_sections(result: Result, sections: Collection[str]) -> Result:
    """A pair stays if either side is in one of them: copies cross sections. Everyone was compared as before."""
    known = sorted({section for student in result.people for section in student.sections})
    wanted = {_section(typed, known) for typed in sections}
    members = [student for student in result.people if wanted.intersection(student.sections)]
    return narrowed(replace(result, options={**result.options, "section": ", ".join(sorted(wanted))}), members)


def _section(typed: str, known: list[str]) -> str:
    if not known:
        raise InputError("--section needs sections. Give a class list that has a column headed Section.")
    if typed in known:
        return typed
    # A platform's name for a section is long, and mostly the course's.
    ending = [name for name in known if squashed(typed) in map(squashed, (name, name.split()[-1], name.split("-")[-1]))]
    if len(ending) != 1:
        problem = "could be several sections" if ending else "is no section"
        raise InputError(f"{typed} {problem}. Give one of: {some_of(ending or known, 20)}.")
    return ending[0]


def narrowed(result: Result, members: Sequence[Student]) -> Result:
    """Only the pairs of these people, and only their work under check.

    Everyone else stays in the result, so that a case file still knows which names to leave out.
    """
    own, people = {name for student in members for name in student.submissions}, {each.name for each in members}

    def theirs(pairs: list[Pair]) -> list[Pair]:
        return [pair for pair in pairs if pair.a in own or pair.b in own]

    others = [replace(each, missing=(), unlisted=False) for each in result.people if each.name not in people]
    everyone = {entry.name for entry in result.submissions}
    return replace(
        result,
        pairs=theirs(result.pairs),
        closest=theirs(result.closest),
        recurring=[pair for pair in result.recurring if pair.a in people or pair.b in people],
        groups=[group for group in result.groups if own.intersection(group.members)],
        people=[*members, *others],
        submissions=[each if each.name in own else replace(each, under_check=False) for each in result.submissions],
        skipped=[item for item in result.skipped if item.owner in own or item.owner not in everyone],
    )
