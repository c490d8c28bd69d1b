"""What a page knows: the JSON that its script draws from."""

from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

from indexer import __version__
from indexer.catalog.stored import party_of, version_of
from indexer.languages.interface import Language
from indexer.model import digest_of
from indexer.report import wording
from indexer.report.parallel import for_each_pair
from indexer.report.privacy.third_parties import CasePrivacy
from indexer.report.syntax import colours_of
from indexer.results import Entry, Evidence, Opinion, Pair, Result, Side, Standing

Record = dict[str, Any]

UNFLAGGED_LISTED = 5_000
UNFLAGGED_WITH_EVIDENCE = 50
_RING_PAIRS_WITH_EVIDENCE = 100


class PageData:
    def __init__(self, result: Result) -> None:
        self._result = result
        self._entries = {entry.name: entry for entry in result.submissions}
        self._created = datetime.now().astimezone().isoformat(timespec="seconds")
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
        for pair, evidence in zip(opened, for_each_pair(self._explained, opened), strict=True):
            listed[pair.id]["evidence"] = evidence
        return page | {"files": _files_taken_from(page["pairs"])}

    def case(self, pair: Pair) -> Record:
        """What a page that has the listing needs to open this pair."""
        record = _pair(pair) | {"evidence": self._explained(pair)}
        page = self._about([record], [self._entries[pair.a], self._entries[pair.b]])
        return page | {"ordinary_names": self._case_privacy.ordinary_names()}

    def listing(self) -> Record:
        """The lists alone, for which nothing is aligned."""
        result, rings = self._result, wording.rings(self._result)
        cases, unflagged = _cases_and_others(result)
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
                    "excerpt": group.excerpt,
                }
                for group in result.groups
            ],
            "skipped": [{"path": item.path, "reason": item.reason, "owner": item.owner} for item in result.skipped],
        }

    def case_file(self, pair: Pair) -> Record:
        """Built from this pair alone. Notes and options can name others, so they stay out."""
        evidence, note = self._case_privacy.of(pair, self._result.evidence(pair))
        record = _pair(pair) | {"evidence": self._evidence(pair, evidence), "note": note, "opinions": []}
        page = self._about([record], [self._entries[pair.a], self._entries[pair.b]])
        for submission in page["submissions"]:
            submission["collection"] = self._case_privacy.collection(pair, submission["collection"])
        return page | {"kind": "case"}

    def _about(self, pairs: list[Record], entries: Sequence[Entry]) -> Record:
        submissions = [self._submission(entry) for entry in entries]
        # The browser keeps marks under this id, and they must stay with the versions and verdicts that were shown.
        seen = [f"{pair['id']} {[each['id'] for each in pair.get('opinions', ())]}" for pair in pairs]
        return {
            "id": digest_of(self._created, *seen, *(submission["version"] for submission in submissions)),
            "version": __version__,
            "created": self._created,
            "command": self._result.command,
            "caution": wording.CAUTION,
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
            "combined": entry.combined_coverage,
            "files": len(submission.files),
            "version": entry.version or f"{party_of(submission)}:{version_of(submission)}",
        }
        optional = {
            "owners": list(dict.fromkeys(owner.name for owner in submission.owners)),
            "people": sorted(digest_of(id) for id in submission.people),
            "submitted": submission.submitted,
            "commit": submission.commit,
            "absent": submission.absent,
            "why": wording.why_unchecked(entry, self._result) if unchecked else "",
        }
        return record | {key: value for key, value in optional.items() if value}

    def _explained(self, pair: Pair) -> Record:
        """With what the page needs to print the case, where that differs from what it shows."""
        evidence = self._result.evidence(pair)
        private, note = self._case_privacy.of(pair, evidence)
        record = self._evidence(pair, evidence)
        if private != evidence:
            record["paper"] = self._evidence(pair, private)
        return record | ({"paper_note": note} if note != pair.note else {})

    def _evidence(self, pair: Pair, evidence: Evidence) -> Record:
        a, b = self._entries[pair.a], self._entries[pair.b]
        return {
            "finding": wording.finding(pair, a, b),
            "reasons": [*evidence.reasons, *filter(None, [wording.precedence(a, b)])],
            "comments": evidence.shared_comments,
            "strings": evidence.shared_strings,
            "a": self._side(evidence.a),
            "b": self._side(evidence.b),
            "fragments": [
                {
                    "a": [fragment.a.path, fragment.a.start, fragment.a.end],
                    "b": [fragment.b.path, fragment.b.start, fragment.b.end],
                    "likeness": fragment.likeness,
                    "tokens": fragment.tokens,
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
                "share": shares.get(path),
            }
            for path, text in side.texts.items()
        ]

    def _file(self, text: str, language: Language) -> Record:
        if (key := (text, language.name)) not in self._files:
            self._files[key] = {"text": text, "prose": not language.is_code, "colours": colours_of(*key)}
        return self._files[key]


def _cases_and_others(result: Result) -> tuple[list[Pair], list[Pair]]:
    cases = [pair for pair in result.pairs if pair.flagged or pair.verdict or pair.opinions]
    others = [pair for pair in result.pairs if not (pair.flagged or pair.verdict or pair.opinions)]
    return cases, others + wording.leads(result)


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


def _opinion(opinion: Opinion) -> Record:
    said = {"verdict": opinion.verdict, "note": opinion.note}
    return {"id": opinion.id, "reviewer": opinion.reviewer, "date": opinion.time[:10], **said}


def _pair(pair: Pair) -> Record:
    return {
        "id": pair.id,
        "a": pair.a,
        "b": pair.b,
        "score": pair.score,
        "flagged": pair.flagged,
        "coverage": {"a": pair.coverage_a, "b": pair.coverage_b},
        "label": wording.label(pair),
        "verdict": pair.verdict,
        "note": pair.note,
        **({"disputed": pair.disputed, "opinions": list(map(_opinion, pair.opinions))} if pair.opinions else {}),
    }
