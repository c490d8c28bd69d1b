"""CSV and JSON. Pairs are formatted directly, a line each, because there can be millions."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from itertools import islice
from typing import Any

from indexer.report.escaping import for_spreadsheet
from indexer.report.people_wording import recurring_sentences, students_by_submission
from indexer.results import Entry, FileShare, Pair, Result

COLUMNS = ("a", "b", "score", "flagged", "coverage_a", "coverage_b", "id", "verdict", "label")
LISTED_COLUMNS = ("name_a", "name_b", "section_a", "section_b")
"""Added where there is a class list."""


def as_csv(result: Result) -> Iterator[str]:
    cell = cache(for_spreadsheet)
    listed = _listed_cells(result)
    yield ",".join(COLUMNS + LISTED_COLUMNS * bool(listed)) + "\n"

    def people(pair: Pair) -> str:
        (name_a, section_a), (name_b, section_b) = (listed.get(side, ("", "")) for side in (pair.a, pair.b))
        return f",{name_a},{name_b},{section_a},{section_b}"

    yield from _batched(
        f"{cell(pair.a)},{cell(pair.b)},{pair.score:.6f},{'true' if pair.flagged else 'false'},"
        f"{_share(pair.coverage_a, '')},{_share(pair.coverage_b, '')},"
        f"{pair.id},{pair.verdict or ''},{cell(pair.label)}{people(pair) if listed else ''}\n"
        for pair in result.pairs
    )


def _listed_cells(result: Result) -> dict[str, tuple[str, str]]:
    """By submission. A team has all its members' names."""
    if not any(student.full_name or (student.sections and student.ids) for student in result.people):
        return {}
    return {
        name: (
            for_spreadsheet(" & ".join(one.full_name for one in students if one.full_name)),
            for_spreadsheet(", ".join(dict.fromkeys(section for one in students for section in one.sections))),
        )
        for name, students in students_by_submission(result).items()
    }


def as_json(result: Result) -> Iterator[str]:
    text = cache(json.dumps)
    in_git = {entry.name for entry in result.submissions if entry.submission.commit}

    def pair_record(pair: Pair) -> str:
        evidence = _evidence_members(result, pair) if result.command == "compare" else ""
        if in_git and (evidence or pair.flagged) and not in_git.isdisjoint((pair.a, pair.b)):
            evidence += _appearance_members(result, pair)
        return (
            f'{{"a": {text(pair.a)}, "b": {text(pair.b)}, "score": {pair.score:.6f}, '
            f'"flagged": {"true" if pair.flagged else "false"}, '
            f'"coverage_a": {_share(pair.coverage_a, "null")}, "coverage_b": {_share(pair.coverage_b, "null")}, '
            f'"id": "{pair.id}", "verdict": {text(pair.verdict)}, "label": {text(pair.label)}, '
            f'"note": {text(pair.note)}{_dispute(pair)}, "reason": {text(pair.reason)}, '
            f'"similarity": {_share(pair.similarity, "null")}, '
            f'"files_a": {_files(pair.files_a)}, "files_b": {_files(pair.files_b)}{evidence}}}'
        )

    lists = {
        "pairs": map(pair_record, result.pairs),
        "closest": map(pair_record, result.closest),
        "groups": (json.dumps(asdict(group)) for group in result.groups),
        "submissions": (json.dumps(_submission_record(entry)) for entry in result.submissions),
        "people": (json.dumps(asdict(student)) for student in result.people),
        "recurring": (json.dumps(asdict(one) | {"reasons": recurring_sentences(one)}) for one in result.recurring),
        "skipped": (json.dumps(asdict(skipped)) for skipped in result.skipped),
        "notes": map(json.dumps, result.notes),
    }
    yield f'{{\n  "command": {json.dumps(result.command)},\n  "options": {json.dumps(dict(result.options))}'
    for key, records in lists.items():
        yield f',\n  "{key}": ['
        yield from _batched((",\n    " if number else "\n    ") + record for number, record in enumerate(records))
        yield "\n  ]"
    yield "\n}\n"


def _dispute(pair: Pair) -> str:
    if not pair.opinions:
        return ', "disputed": false, "opinions": []'
    return f', "disputed": {json.dumps(pair.disputed)}, "opinions": {json.dumps(list(map(asdict, pair.opinions)))}'


def _share(share: float | None, missing: str) -> str:
    return missing if share is None else f"{share:.4f}"


def _files(shares: tuple[FileShare, ...]) -> str:
    return json.dumps([asdict(share) for share in shares]) if shares else "[]"


def _batched(lines: Iterable[str]) -> Iterator[str]:
    remaining = iter(lines)
    while batch := "".join(islice(remaining, 2000)):
        yield batch


def _submission_record(entry: Entry) -> dict[str, Any]:
    submission = entry.submission
    return {
        "name": entry.name,
        "collection": submission.collection,
        "role": entry.role,
        "standing": entry.standing,
        "best_score": round(entry.best_score, 6),
        "combined_coverage": round(entry.combined_coverage, 4),
        "owners": [{"id": owner.id, "name": owner.name} for owner in submission.owners],
        "files": [file.path for file in submission.files],
        "submitted": submission.submitted or None,
        "commit": submission.commit or None,
        "version": submission.version and asdict(submission.version),
        "absent": submission.absent,
    }


def _appearance_members(result: Result, pair: Pair) -> str:
    evidence = result.evidence(pair)
    sides = {"appearance_a": evidence.a.appearance, "appearance_b": evidence.b.appearance}
    return ", " + json.dumps({key: value and asdict(value) for key, value in sides.items()})[1:-1]


def _evidence_members(result: Result, pair: Pair) -> str:
    evidence = result.evidence(pair)
    members = {
        "reasons": evidence.reasons,
        "others": evidence.others,
        "fragments": [asdict(fragment) for fragment in evidence.fragments],
        "shared_comments": evidence.shared_comments,
        "shared_strings": evidence.shared_strings,
    }
    return ", " + json.dumps(members)[1:-1]
