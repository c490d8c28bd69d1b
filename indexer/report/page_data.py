"""What a page knows: the JSON that its script draws from."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from functools import cache, cached_property
from typing import Any

from indexer import __version__
from indexer.catalog.stored import party_of, version_of
from indexer.languages.interface import Language
from indexer.model import digest_of
from indexer.phrases import percent
from indexer.report import appearance, first_page, people_wording, wording
from indexer.report.classmates import Classmates
from indexer.report.line_numbers import LineNumbers
from indexer.report.parallel import with_evidence
from indexer.report.privacy.third_parties import CasePrivacy
from indexer.report.syntax import colours_of
from indexer.results import Entry, Evidence, Opinion, Pair, Result, Side, Standing

Record = dict[str, Any]

UNFLAGGED_LISTED = 5_000
UNFLAGGED_WITH_EVIDENCE = 50
_RING_PAIRS_WITH_EVIDENCE = 100
_FIRST_PAGE = {
    "lines": first_page.MATCH_LINES,
    "quotes": first_page.QUOTES,
    "rest_title": first_page.REST_OF_CLASS,
    "appearance_title": appearance.TITLE,
}


class PageData:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._entries = {entry.name: entry for entry in result.submissions}
        self._created = datetime.now().astimezone().isoformat(timespec="milliseconds")
        self._classmates = Classmates(result)
        self._students = people_wording.students_by_submission(result)
        self._files: dict[tuple[str, str], Record] = {}

    @cached_property
    def _case_privacy(self) -> CasePrivacy:
        return CasePrivacy(self._result)

    def report(self) -> Record:
        """The lists, with the evidence of every case."""
        page, (cases, unflagged) = self.listing(), _cases_and_others(self._result)
        page["ordinary_names"] = self._case_privacy.ordinary_names()
        listed = {record["id"]: record for record in page["pairs"]}
        opened = _opened(cases, self._result) + unflagged[:UNFLAGGED_WITH_EVIDENCE]
        for pair, evidence in zip(opened, with_evidence(self._explained, self._result, opened), strict=True):
            listed[pair.id]["evidence"] = evidence
        return page | {"files": _files_taken_from(page["pairs"])}

    def case(self, pair: Pair) -> Record:
        """What a page that has the listing needs to open this pair."""
        record = _pair(pair) | {"evidence": self._explained(pair, self._result.evidence(pair))}
        page = self._about([record], [self._entries[pair.a], self._entries[pair.b]])
        return page | {"ordinary_names": self._case_privacy.ordinary_names()}

    def listing(self) -> Record:
        """The lists alone, for which nothing is aligned."""
        result, rings = people_wording.without_bystanders(self._result), wording.rings(self._result)
        (cases, unflagged), people = _cases_and_others(result), wording.head_count(self._result)
        listed = {pair.id: _pair(pair) for pair in cases + unflagged[:UNFLAGGED_LISTED]}
        for pair in wording.leads(result)[:UNFLAGGED_WITH_EVIDENCE]:
            if pair.id in listed:
                listed[pair.id]["lead"] = True
        return self._about(list(listed.values()), result.submissions) | {
            "kind": "report",
            "headline": wording.headline(result),
            "leads_title": wording.leads_title(result),
            "too_little": wording.too_little_in(wording.entries_with(result, Standing.TOO_LITTLE)),
            "options": dict(result.options),
            "notes": result.notes,
            "unflagged": {
                "scored": len(unflagged),
                "listed": min(len(unflagged), UNFLAGGED_LISTED),
                "explained": min(len(unflagged), UNFLAGGED_WITH_EVIDENCE),
            },
            "groups": [
                {
                    "kind": group.kind,
                    "title": wording.group_title(group),
                    "ring": group.holders if group in rings else None,
                    "members": group.members,
                    "people": people(group.members),
                    "excerpt": group.excerpt,
                }
                for group in result.groups
            ],
            **_people(result),
            "skipped": [{"path": item.path, "reason": item.reason, "owner": item.owner} for item in result.skipped],
        }

    def case_file(self, pair: Pair) -> Record:
        """Built from this pair alone. Notes and options can name others, so they stay out."""
        evidence = self._result.evidence(pair)
        private, note = self._case_privacy.of(pair, evidence)
        shown = self._evidence(pair, private) | self._background(pair, evidence)
        record = _pair(pair) | {"evidence": shown, "note": note, "opinions": []}
        page = self._about([record], [self._entries[pair.a], self._entries[pair.b]])
        for submission in page["submissions"]:
            submission["collection"] = self._case_privacy.collection(pair, submission["collection"])
        return page | {"kind": "case"}

    def _about(self, pairs: list[Record], entries: Sequence[Entry]) -> Record:
        submissions = [self._submission(entry) for entry in entries]
        return {
            "version": __version__,
            "created": self._created,
            "command": self._result.command,
            "caution": wording.CAUTION,
            "first_page": _FIRST_PAGE,
            "submissions": submissions,
            "pairs": pairs,
            "files": _files_taken_from(pairs),
        }

    def _submission(self, entry: Entry) -> Record:
        submission = entry.submission
        unchecked = entry.standing is Standing.NOT_CHECKED
        record = {
            "name": entry.name,
            "collection": submission.collection,
            "role": entry.role,
            "standing": entry.standing,
            "best": entry.best_score,
            "combined": _percent(entry.combined_coverage),
            "files": len(submission.files),
            "version": entry.version or f"{party_of(submission)}:{version_of(submission)}",
        }
        optional = {
            "owners": list(dict.fromkeys(owner.name for owner in submission.owners)),
            "people": sorted(digest_of(id) for id in submission.people),
            "submitted": submission.submitted,
            "commit": submission.commit,
            "absent": submission.absent,
            "full_name": ", ".join(one.full_name for one in self._students.get(entry.name, ()) if one.full_name),
            "other_version": bool(submission.version),
            "why": wording.why_unchecked(entry, self._result) if unchecked else "",
        }
        return record | {key: value for key, value in optional.items() if value}

    def _explained(self, pair: Pair, evidence: Evidence) -> Record:
        """With what the page needs to print the case, where that differs from what it shows."""
        private, note = self._case_privacy.of(pair, evidence)
        shown, paper = self._evidence(pair, evidence), self._evidence(pair, private)
        return (
            shown
            | self._background(pair, evidence)
            | {"commits": {"a": _commits(evidence.a), "b": _commits(evidence.b)}}
            | ({"paper": paper} if paper != shown else {})
            | ({"paper_note": {"written": pair.note, "printed": note}} if note != pair.note else {})
        )

    def _background(self, pair: Pair, evidence: Evidence) -> Record:
        """What names nobody, and so is the same on screen and on paper."""
        strongest = first_page.strongest(evidence)
        record: Record = {"strongest": strongest, "appearance": appearance.sentences(evidence)}
        fragment = evidence.fragments[strongest[0]] if strongest else None
        if fragment and (rest := self._classmates.at(pair, evidence, fragment)):
            language = wording.language_of(evidence.a, fragment.a.path)
            passages = Side(rest.passages, (), languages=dict.fromkeys(rest.passages, language.name))
            private, _ = self._case_privacy.of(pair, Evidence(passages, Side({}, ()), (), (), (), ()))
            shown = zip(rest.passages, private.a.texts.values(), strict=True)
            record["rest"] = {
                "explanation": rest.explanation,
                "passages": [{"title": title, **self._file(text, language)} for title, text in shown],
            }
        return record

    def _evidence(self, pair: Pair, evidence: Evidence) -> Record:
        a, b = self._entries[pair.a], self._entries[pair.b]
        places = cache(lambda letter, path: LineNumbers(getattr(evidence, letter), path))
        return {
            "finding": wording.finding(pair, a, b),
            "reasons": wording.reasons(evidence, a, b),
            "comments": evidence.shared_comments,
            "strings": evidence.shared_strings,
            "others": evidence.others,
            "a": self._side(evidence.a),
            "b": self._side(evidence.b),
            "fragments": [
                {
                    **{
                        letter: [span.path, span.start, span.end, places(letter, span.path).of_span(span)]
                        for letter, span in (("a", fragment.a), ("b", fragment.b))
                    },
                    "likeness": fragment.likeness,
                    "tokens": fragment.tokens,
                    "shared_by": fragment.shared_by,
                    "rarity": wording.rarity(fragment, evidence),
                    "renamed": fragment.renamed,
                }
                for fragment in evidence.fragments
            ],
        }

    def _side(self, side: Side) -> list[Record]:
        discounted: dict[str, list[tuple[int, int, str]]] = {}
        for span, why in side.discounted:
            discounted.setdefault(span.path, []).append((span.start, span.end, why))
        shares = {file.path: file.share for file in side.shares}
        return [
            {
                "path": path,
                "file": self._file(text, wording.language_of(side, path)),
                "greyed": discounted.get(path, []),
                "share": _percent(shares.get(path)),
                "cells": LineNumbers(side, path).cells,
            }
            for path, text in side.texts.items()
        ]

    def _file(self, text: str, language: Language) -> Record:
        if (key := (text, language.name)) not in self._files:
            self._files[key] = {"text": text, "prose": not language.is_code, "colours": colours_of(*key)}
        return self._files[key]


def _people(result: Result) -> Record:
    return {
        "students": [asdict(student) for student in result.people],
        "recurring_title": people_wording.RECURRING_TITLE,
        "recurring_caution": people_wording.RECURRING_CAUTION,
        "recurring": [
            {
                "a": pair.a,
                "b": pair.b,
                "sentences": people_wording.recurring_sentences(pair),
                "close": [
                    {"collection": c.collection, "id": c.id, "flagged": c.flagged, "place": people_wording.place(c)}
                    for c in pair.close
                ],
            }
            for pair in result.recurring
        ],
    }


def _cases_and_others(result: Result) -> tuple[list[Pair], list[Pair]]:
    cases = [pair for pair in result.pairs if pair.flagged or pair.verdict or pair.opinions]
    others = [pair for pair in result.pairs if not (pair.flagged or pair.verdict or pair.opinions)]
    return cases + wording.confirmed_before(result), others + wording.leads(result)


def _files_taken_from(pairs: list[Record]) -> list[Record]:
    """Leaves each file's place in the list behind, so that a text is stored once, however many pairs show it."""
    places: dict[tuple[str, bool], int] = {}
    files: list[Record] = []
    explained = [pair["evidence"] for pair in pairs if "evidence" in pair]
    for evidence in (*explained, *(each["paper"] for each in explained if "paper" in each)):
        for shown in (*evidence["a"], *evidence["b"]):
            file = shown["file"]
            shown["file"] = places.setdefault((file["text"], file["prose"]), len(places))
            if len(places) > len(files):
                files.append(file)
    return files


def _opened(cases: list[Pair], result: Result) -> list[Pair]:
    """Of a large ring's pairs, only each member's best."""
    own_row = {pair.id for pair in wording.outside_rings(result)}
    seen: set[str] = set()
    opened = []
    for place, pair in enumerate(cases):
        if pair.id in own_row or place < _RING_PAIRS_WITH_EVIDENCE or not seen.issuperset((pair.a, pair.b)):
            opened.append(pair)
            seen.update((pair.a, pair.b))
    return opened


def _percent(share: float | None) -> int | None:
    """The page rounds nothing itself, so that it agrees with the sentences and the terminal."""
    return None if share is None else int(percent(share).removesuffix("%"))


def _commits(side: Side) -> list[Record]:
    return [
        {
            "id": each.commit.id[:8],
            "time": appearance.moment(each.commit.time),
            "lines": each.lines,
            "branch": each.commit.branch,
            "remarks": appearance.remarks(each.commit),
        }
        for each in (side.appearance.arrivals if side.appearance else ())
    ]


def _opinion(opinion: Opinion) -> Record:
    said = {"verdict": opinion.verdict, "note": opinion.note}
    return {"id": opinion.id, "reviewer": opinion.reviewer, "date": opinion.time[:10], **said}


def _pair(pair: Pair) -> Record:
    return {
        "id": pair.id,
        "a": pair.a,
        "b": pair.b,
        "score": pair.score,
        "flagged": pair.flagged or bool(pair.verdict and pair.reason and pair.reason.flags),  # Whatever the verdict.
        "coverage": {"a": _percent(pair.coverage_a), "b": _percent(pair.coverage_b)},
        "label": wording.label(pair),
        "verdict": pair.verdict,
        "note": pair.note,
        **({"disputed": pair.disputed, "opinions": list(map(_opinion, pair.opinions))} if pair.opinions else {}),
    }
