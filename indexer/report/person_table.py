"""One person's work and cases as text for a terminal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from indexer.model import Role
from indexer.people import Student
from indexer.phrases import counted
from indexer.report import wording
from indexer.report.escaping import for_one_line
from indexer.report.table import column, laid_out, pair_rows, recurring, styled
from indexer.results import Entry, Result, Standing

_NAMESAKE = "Only the name joins the following to the work above, so it may be someone else's."


def as_person_table(result: Result, console: Console) -> Iterator[str]:
    if not (asked := [one for one in result.people if one.asked]):  # Anonymous output has no alias for them.
        yield "No submission.\n"
    for number, student in enumerate(asked):
        if number:
            yield f"\n{_NAMESAKE}\n\n"
        yield from _about(student, result, console)


def _about(student: Student, result: Result, console: Console) -> Iterator[str]:
    own = set(student.submissions)
    pairs = [pair for pair in result.pairs if pair.a in own or pair.b in own]
    works = {entry.name: _work_of(entry, own) for entry in result.submissions}
    entries = [entry for entry in result.submissions if entry.name in own and works[entry.name] == entry.submission.key]
    name = student.name + f" ({student.full_name})" * (student.full_name not in ("", student.name))
    amounts = f"{counted(len(pairs), 'case') if pairs else 'no case'} in {counted(len(entries), 'submission')}"
    yield styled(console, Text(for_one_line(f"{name}: {amounts if entries else 'no submission'}."), "bold"))
    facts = {"Ids": student.ids, "Section": student.sections, "Handed in nothing for": student.missing}
    yield from (for_one_line(f"{title}: {', '.join(values)}") + "\n" for title, values in facts.items() if values)
    if entries:
        entries.sort(key=lambda entry: entry.name)
        cases = Counter(works[side] for pair in pairs for side in (pair.a, pair.b))
        columns = [
            column("Submission", [for_one_line(entry.name) for entry in entries]),
            column("Cases", [str(cases[works[entry.name]]) for entry in entries], right=True),
            column("Submitted", [entry.submission.submitted.replace("T", " ") for entry in entries]),
            column("State", list(map(_state, entries))),
        ]
        yield "\n"
        yield from laid_out(columns, console)
    if pairs:
        yield f"\n{wording.CAUTION}\n"
        yield from pair_rows(pairs, result, console)
    if leads := [pair for pair in wording.leads(result) if pair.a in own or pair.b in own]:
        yield styled(console, Text("\nNot flagged, but worth a look", "bold"))
        yield from pair_rows(leads, result, console)
    theirs = [pair for pair in result.recurring if student.name in (pair.a, pair.b)]
    for line in recurring(replace(result, recurring=theirs)):
        yield styled(console, line)


def _work_of(entry: Entry, names: set[str]) -> str:
    """In anonymous output, only its alias tells that `P017@1` is a version of `P017`."""
    name, _, number = entry.name.rpartition("@")
    is_version = number.isdigit() and name in names and entry.submission.name == entry.name
    return f"{entry.submission.collection}/{name}" if is_version else entry.submission.work_key


def _state(entry: Entry) -> str:
    if entry.role is not Role.CURRENT:
        return entry.role
    return "NOT CHECKED" if entry.standing is Standing.NOT_CHECKED else entry.standing
