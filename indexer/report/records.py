"""CSV and JSON. Pairs are formatted directly, a line each, because there can be millions."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import cache
from itertools import islice
from typing import Any

from indexer.report.escaping import for_spreadsheet
from indexer.results import Entry, FileShare, Pair, Result

COLUMNS = ("a", "b", "score", "flagged", "coverage_a", "coverage_b", "id", "verdict", "label")


def as_csv(result: Result) -> Iterator[str]:
    cell = cache(for_spreadsheet)
    yield ",".join(COLUMNS) + "\n"
    yield from _batched(
        f"{cell(pair.a)},{cell(pair.b)},{pair.score:.6f},{'true' if pair.flagged else 'false'},"
        f"{_share(pair.coverage_a, '')},{_share(pair.coverage_b, '')},"
        f"{pair.id},{pair.verdict or ''},{cell(pair.label)}\n"
        for pair in result.pairs
    )


def as_json(result: Result) -> Iterator[str]:
    text = cache(json.dumps)

    def pair_record(pair: Pair) -> str:
        evidence = _evidence_members(result, pair) if result.command == "compare" else ""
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
        "absent": submission.absent,
    }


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
