"""`person`: one person's cases, in all assignments and terms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

from indexer.catalog.cases.applying import apply_verdicts
from indexer.catalog.cases.records import CaseRecords
from indexer.catalog.near_names import did_you_mean
from indexer.catalog.reading import IndexCorpus
from indexer.catalog.roster import People
from indexer.catalog.stored import party_of
from indexer.catalog.typed_names import CHOICES_NAMED, spellings, split_version, submissions_called
from indexer.errors import InputError
from indexer.model import Progress, Role, Submission
from indexer.phrases import some_of
from indexer.pipeline.check import check_collections
from indexer.pipeline.evidence_by_case import EvidenceByCase
from indexer.pipeline.people.linking import Author, authors_of, issuer_of
from indexer.pipeline.people.outcome import dismissed_cases, narrowed, with_people
from indexer.pipeline.people.students import students_of, with_listed
from indexer.pipeline.pinned_case import compare_pinned
from indexer.pipeline.settings import Settings, options_shown
from indexer.results import Entry, Result, Standing

Elsewise = Callable[[str], list[Submission]]
"""What a name that fits nobody may still mean."""


def person_in_index(
    corpus: IndexCorpus, people: People, typed: str, elsewise: Elsewise, everyone: list[Submission], progress: Progress
) -> Result:
    """What `check` shows of them today, and the cases that were reported or reviewed before."""
    roles = corpus.collections()
    authors = with_listed(authors_of(everyone, roles), people, roles)
    meant = _meant(typed, authors, people, elsewise)
    own = {one.key: one for author in meant for one in author.submissions}
    parts = []
    if Role.CURRENT in roles.values():
        parts.append(apply_verdicts(corpus, check_collections(corpus, [], Settings(), False, progress)))
    records = CaseRecords(corpus.catalog)
    histories, parties = records.histories(), set(map(party_of, own.values()))
    kept = records.reported_cases().union(case for case, history in histories.items() if history.standing)
    earlier = sorted(kept.difference(pair.id for part in parts for pair in part.pairs))
    parts += [compare_pinned(corpus, case) for case in earlier if parties.intersection(case.split("-"))]
    result = _joined(parts, options_shown(None, index=corpus.catalog.name))
    named = {entry.name for entry in result.submissions}
    rest = [one for one in everyone if one.key not in named]
    entries = [Entry(one.key, one, roles[one.collection], Standing.NOT_CHECKED, 0, 0, False) for one in rest]
    result = replace(result, submissions=[*result.submissions, *entries])
    return _about(result, people, authors, meant, dismissed_cases(corpus))


def person_in_scan(scanned: Result, people: People, typed: str, elsewise: Elsewise) -> Result:
    checked = {entry.submission.collection for entry in scanned.submissions if entry.under_check}
    authors = authors_of([entry.submission for entry in scanned.submissions], checked)
    authors = with_listed(authors, people, checked)
    return _about(scanned, people, authors, _meant(typed, authors, people, elsewise), set())


def _about(result: Result, people: People, authors: list[Author], meant: list[Author], dismissed: set[str]) -> Result:
    result = with_people(result, people, dismissed, authors)
    students = [
        replace(student, asked=True) for author, student in zip(authors, result.people, strict=True) if author in meant
    ]
    roles = {entry.name: entry.role for entry in result.submissions}
    students.sort(key=lambda student: all(roles[name] is not Role.CURRENT for name in student.submissions))
    result = narrowed(result, students)
    own = {name for student in students for name in student.submissions}
    skipped = [item for item in result.skipped if item.owner in own]
    closest = [pair for pair in result.closest if pair.reason and pair.reason.is_lead]
    return replace(result, command="person", skipped=skipped, closest=closest, groups=[])


def _meant(typed: str, authors: list[Author], people: People, elsewise: Elsewise) -> list[Author]:
    """Several only if they have one name, and nothing tells whether they are one person."""
    everyone = list({one.key: one for author in authors for one in author.submissions}.values())
    students = students_of(authors, people, {}, ())
    wanted = {each.casefold() for each in spellings(typed)}

    def holding(submissions: Sequence[Submission]) -> list[Author]:
        keys = {one.key for one in submissions}
        holders = [author for author in authors if any(one.key in keys for one in author.submissions)]
        return [author for author in holders if any(one.key in keys for one in author.own_submissions)] or holders

    def known_as(fits: Callable[[str], bool]) -> list[Author]:
        return [
            author
            for author, student in zip(authors, students, strict=True)
            if any(name and fits(name.casefold()) for name in (student.name, student.full_name, *student.ids))
        ]

    found = (
        holding(submissions_called(typed, everyone, exactly=True))
        or known_as(wanted.__contains__)
        or holding(submissions_called(typed, everyone) or submissions_called(split_version(typed)[0], everyone))
    )
    is_name = bool(found) and ":" not in typed
    if not (found := found or holding(elsewise(typed))):
        offer = did_you_mean(typed, (name for student in students for name in (student.name, student.full_name)))
        advice = offer or " Give a name as `check` or `scan` prints it, or a platform's id."
        raise InputError(f"Nobody is called {typed}.{advice}")
    if len(found) > 1 and not (is_name and all(_may_be_one(*two) for two in combinations(found, 2))):
        choices = sorted(student.name for author, student in zip(authors, students, strict=True) if author in found)
        raise InputError(f"{typed} could be {len(found)} people. Name one: {some_of(choices, CHOICES_NAMED)}.")
    return found


def _may_be_one(a: Author, b: Author) -> bool:
    def places(author: Author) -> set[tuple[str, str]]:
        kinds = {("id", issuer_of(id)) for id in author.ids}
        return kinds | {("collection", one.collection) for one in author.submissions}

    return places(a).isdisjoint(places(b))


def _joined(parts: list[Result], options: Mapping[str, str]) -> Result:
    """One result, in which every name has its collection. Only a check's submissions are under check."""
    entries: dict[str, Entry] = {}
    texts: dict[str, str] = {}
    joined = Result("person", options, [], [], [], [], EvidenceByCase(sources := {}), texts=texts)
    for part in parts:
        keys = {entry.name: entry.submission.key for entry in part.submissions}
        for entry in part.submissions:
            is_checked = entry.under_check and part.command == "check"
            entries.setdefault(keys[entry.name], replace(entry, name=keys[entry.name], under_check=is_checked))
        for pairs, own in (joined.pairs, part.pairs), (joined.closest, part.closest):
            pairs += [replace(pair, a=keys[pair.a], b=keys[pair.b]) for pair in own]
            sources.update({pair.id: (part.evidence, pair) for pair in own})
        joined.skipped.extend(replace(item, owner=keys.get(item.owner, item.owner)) for item in part.skipped)
        joined.scores.extend(part.scores if part.command == "check" else ())
        texts.update(part.texts)
    return replace(
        joined,
        pairs=sorted(joined.pairs, key=lambda pair: (-pair.score, pair.a, pair.b)),
        submissions=list(entries.values()),
        starter_texts=tuple(dict.fromkeys(text for part in parts for text in part.starter_texts)),
    )
