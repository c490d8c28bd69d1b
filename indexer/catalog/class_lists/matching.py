"""Finds the row of a class list for each submission. Where two could be meant, it takes neither."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from indexer.catalog.class_lists.listed import ClassList, ListedStudent, Work, squashed
from indexer.catalog.roster import Roster
from indexer.catalog.stored import party_of
from indexer.errors import InputError
from indexer.intake.files.names import without_archive_ending, without_code_ending
from indexer.intake.layouts.identities import is_lasting
from indexer.model import Submission
from indexer.phrases import counted

_LARGEST_TEAM = 8
"""More are a tutorial group, and exempting them from each other would hide the likeliest copies."""


class MatchedList(NamedTuple):
    roster: Roster
    unlisted: list[str]
    """The keys of submissions that no row fits."""
    notes: list[str]


def matched(path: str, listed: ClassList, submissions: Iterable[Submission]) -> MatchedList:
    """`submissions` are all those of the collections that the list describes."""
    classes: dict[str, list[Submission]] = defaultdict(list)
    for submission in submissions:
        classes[submission.collection].append(submission)
    finder = _Finder(listed.students)
    matches = {name: _ClassMatch(finder, name, members, len(classes) == 1) for name, members in sorted(classes.items())}
    fitting = {name: match for name, match in matches.items() if match.entries}
    erased, students, people = set(listed.erased), [], {}
    for student in listed.students:
        entries = list(dict.fromkeys(e for match in fitting.values() for e in match.entries.get(student.alias, ())))
        if entries or erased.isdisjoint(student.marks()):
            lacking = (name for name, match in fitting.items() if student.alias not in match.accounted_for)
            missing = [name for name in lacking if erased.isdisjoint(student.marks(name))]
            students.append(replace(student, missing=missing))
            people[student.alias] = entries
    partners = {
        name: [[alias for alias in team if alias in people] for team in match.teams]
        for name, match in fitting.items()
        if match.teams
    }
    times = {key: time for match in fitting.values() for key, time in match.times.items()}
    roster = Roster(path, people, partners, times, replace(listed, students=students, collections=list(fitting)))
    unlisted = [key for match in matches.values() for key in match.unlisted]
    return MatchedList(roster, unlisted, list(_notes(matches, len(partners))))


def fits_nobody(path: str) -> InputError:
    return InputError(
        f"No row of the class list {path} fits a submission. Check that it is this class's, and that it has the names, "
        "logins or ids that --dry-run shows."
    )


def _notes(matches: "dict[str, _ClassMatch]", with_teams: int) -> Iterator[str]:
    if unfit := sum(not match.entries for match in matches.values()):
        yield f"The class list fits nobody in {counted(unfit, 'collection')}, and is not used there."
    if large := len({team for match in matches.values() for team in match.too_large}):
        yield f"The class list has {counted(large, 'team')} of more than {_LARGEST_TEAM}, whose members are compared."
    if any(match.is_by_section for match in matches.values()):
        yield "The class list's team names recur in several sections, so a team is taken to be within its section."
    if with_teams > 1 and not any(match.by_assignment for match in matches.values()):
        yield (
            f"Team-mates are not compared with each other in any of the {with_teams} assignments. "
            "To narrow that, give the class list an Assignment column."
        )


def _plain_id(value: str) -> str:
    """Spreadsheets drop leading zeros."""
    return value.lstrip("0") if value.isdigit() else value.casefold()


def _orders(name: str) -> set[str]:
    """Given names first or last, wherever the family name begins."""
    words = [word for word in map(squashed, name.split()) if word]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def _team_key(name: str) -> str:
    """`Team 1-1` is the repository `team-1-1`, and not `Team 11`."""
    return "-".join(map(squashed, re.split(r"(?<=\d)[\W_]+(?=\d)", name)))


def _within_sections(teams: dict[str, list[str]], students: Sequence[ListedStudent]) -> dict[str, list[str]]:
    """Empty unless each section numbers its teams anew, so that most names are two people's or more in several."""
    sections = {student.alias: student.sections[0] if student.sections else "" for student in students}
    sizes = [Counter(sections[alias] for alias in team) for team in teams.values()]
    repeated = sum(sum(size > 1 for size in each.values()) > 1 for each in sizes)
    parts: dict[str, list[str]] = defaultdict(list)
    for name, team in teams.items() if repeated > max(1, len(teams) / 2) else ():
        for alias in team:
            parts[_team_key(f"{sections[alias]} {name}")].append(alias)
    return dict(parts)


def _usual_start(names: Sequence[str]) -> str:
    """As in `cs101-2026-alee`, which is how a course's repositories are named."""
    starts = Counter(name[: dash.end()] for name in names for dash in re.finditer("[-_]", name))
    return max((start for start, count in starts.items() if count > max(1, len(names) / 2)), key=len, default="")


class _Finder:
    """Each table leads to aliases."""

    def __init__(self, students: Sequence[ListedStudent]) -> None:
        self.students = students
        self.by_file: dict[str, set[str]] = defaultdict(set)
        self.by_id: dict[str, set[str]] = defaultdict(set)
        self.by_mailbox: dict[str, set[str]] = defaultdict(set)
        self.by_name: dict[str, set[str]] = defaultdict(set)
        self.by_section: dict[str, list[str]] = defaultdict(list)
        for student in students:
            for section in student.sections:
                self.by_section[_team_key(section)].append(student.alias)
            for work in student.works:
                if work.file:
                    top = work.file.removeprefix("./").partition("/")[0]
                    for key in work.file, top:
                        self.by_file[key].add(student.alias)
            for id in student.ids:
                self.by_id[_plain_id(id)].add(student.alias)
                if "@" in id:
                    self.by_mailbox[_plain_id(id.partition("@")[0])].add(student.alias)
            for order in _orders(student.name):
                self.by_name[order].add(student.alias)

    def with_id(self, value: str) -> set[str]:
        key = _plain_id(value)
        return self.by_id.get(key) or self.by_mailbox.get(key) or set()

    def named(self, name: str) -> set[str]:
        return self.by_name.get(squashed(name), set())


@dataclass
class _Claim:
    """The students who may have handed in a submission, or who may be one of its owners."""

    aliases: set[str]
    is_sure: bool = False
    """By file or by a platform's id. Such a student may have several submissions."""
    ids: list[str] = field(default_factory=list)


class _ClassMatch:
    def __init__(self, finder: _Finder, collection: str, submissions: list[Submission], is_alone: bool) -> None:
        self._finder = finder
        self._works = _works_in(finder.students, collection, is_alone)
        self.by_assignment = any(work.assignment for works in self._works.values() for work in works)
        members: dict[str, list[str]] = defaultdict(list)
        for alias, works in self._works.items():
            for team in {_team_key(work.team) for work in works if work.team}:
                members[team].append(alias)
        by_section = _within_sections(members, finder.students)
        self.is_by_section = bool(by_section)
        members = by_section or members
        self.teams = [team for team in members.values() if 1 < len(team) <= _LARGEST_TEAM]
        self.too_large = [name for name, team in members.items() if len(team) > _LARGEST_TEAM]
        groups = finder.by_section | members  # A platform names a team's work after its group.
        self._members = {name: team for name, team in groups.items() if len(team) <= _LARGEST_TEAM}
        self._start = _usual_start([one.name.rpartition("/")[2] for one in submissions])
        self.entries: dict[str, list[str]] = defaultdict(list)
        """By alias, as in a roster."""
        self.unlisted: list[str] = []
        self.times: dict[str, str] = {}
        self.accounted_for: set[str] = set()
        self._settle({one: list(self._claims(one)) for one in submissions}, is_alone)
        self.accounted_for.update(*(team for team in self.teams if self.accounted_for.intersection(team)))

    def _claims(self, submission: Submission) -> Iterator[_Claim]:
        finder, last = self._finder, submission.name.rpartition("/")[2]
        stem = without_code_ending(without_archive_ending(last))
        owners = [owner for owner in submission.owners if owner.id]
        names = [stem, *(owner.name for owner in owners if len(owners) == 1)]
        if not any(finder.with_id(name) or finder.named(name) or _team_key(name) in self._members for name in names):
            names.append(stem.removeprefix(self._start))
        if len(filed := finder.by_file.get(submission.name, set())) == 1:
            yield _Claim(filed, is_sure=True)
            return
        is_found = False
        for owner in owners:
            with_id = finder.with_id(re.sub(r"^[^:]*:", "", owner.id)) if is_lasting(owner.id) else set()
            named = finder.named(owner.name)
            # One column's number may be another person's in a column that the list lacks.
            agreed = with_id & named or (with_id if not named or not owner.id[-1:].isdigit() else set())
            if len(agreed) == 1:
                yield _Claim(agreed, is_sure=True, ids=[owner.id])
                is_found = True
            elif len(owners) > 1:
                yield _Claim(with_id | named)
        team = next(
            (self._members[key] for key in map(_team_key, names) if key in self._members and not key.isdigit()), None
        )
        if team and not any((finder.with_id(name) | finder.named(name)).difference(team) for name in names):
            yield from (_Claim({alias}, is_sure=True) for alias in team)
        elif not is_found and len(owners) < 2:
            by_id, by_name = (set().union(*map(find, names)) for find in (finder.with_id, finder.named))
            yield _Claim(by_id or by_name)

    def _settle(self, claims: dict[Submission, list[_Claim]], is_alone: bool) -> None:
        parties: dict[str, set[str]] = defaultdict(set)
        for submission, own in claims.items():
            for claim in own:
                self.accounted_for |= claim.aliases
                for alias in claim.aliases if len(claim.aliases) == 1 else ():
                    parties[alias].add(party_of(submission))
        for submission, own in claims.items():
            single = ((min(claim.aliases), claim) for claim in own if len(claim.aliases) == 1)
            settled = [(alias, claim) for alias, claim in single if claim.is_sure or len(parties[alias]) == 1]
            for alias, claim in settled:
                self.entries[alias] += [submission.key, *claim.ids]
            works = [work for alias, _ in settled for work in self._works[alias] if work.time]
            filed = [work for work in works if f"{work.file}/".startswith(f"{submission.name}/")]
            if timed := filed or [work for work in works if is_alone or work.assignment]:
                self.times[submission.key] = max(work.time for work in timed)
            if not settled:
                self.unlisted.append(submission.key)


def _works_in(students: Sequence[ListedStudent], collection: str, is_alone: bool) -> dict[str, list[Work]]:
    """By alias, the rows that are about this assignment or about all."""
    assignments = {work.assignment for student in students for work in student.works} - {""}
    own = squashed(collection.rpartition("/")[2].removesuffix("-submissions"))
    meant = {name for name in assignments if squashed(name) == own or (is_alone and len(assignments) == 1)} | {""}
    return {student.alias: [work for work in student.works if work.assignment in meant] for student in students}
