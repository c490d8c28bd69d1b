"""A result that gives nobody away.

Every record is built field by field from what is known to be safe. A field that is added later is absent here until
someone decides how it can be shown.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from indexer.catalog.stored import joined, version_of
from indexer.model import File, Person, Skipped, Submission
from indexer.phrases import LEFT_OUT
from indexer.report import wording
from indexer.report.anonymous_people import anonymous_people
from indexer.report.privacy.endings import split_ending
from indexer.report.privacy.key import KeyRow, extend_key
from indexer.report.privacy.messages import REMOVED, Messages
from indexer.report.privacy.names import Names
from indexer.report.privacy.placeholders import HarmlessWords, Placeholders
from indexer.report.privacy.rewriting import moved_shares
from indexer.report.privacy.shown_text import Form
from indexer.report.privacy.usage import Circle, Usage
from indexer.results import Entry, Evidence, FileShare, Group, Opinion, Pair, Result, Side

_SAFE_OPTIONS = frozenset({"method", "λ", "k", "t", "term ranking", LEFT_OUT})
_SAFE_LABELS = frozenset({"same name", "own entry"})
_ONE_SIDE = re.compile(r"\bB\b|\bA(?:'s\b|(?= (?:is|was|has|had)\b))|(?<=[^.:] )A\b")
_LEGEND = "Words that could identify someone are shown as anon1, anon2 and so on, the same on both sides."


def anonymized(result: Result, key_file: Path) -> Result:
    """An existing key is extended, never replaced.

    The new result's `evidence` works from the real one, so a pickle of it is as private as the real result.
    """
    return _Anonymizer(result, extend_key(key_file, result.submissions)).result()


class _Anonymizer:
    def __init__(self, real: Result, key: dict[str, KeyRow]) -> None:
        self._real, self._key = real, key
        self._aliases = {name: row.alias for name, row in key.items()}
        in_alias_order = sorted(real.submissions, key=lambda entry: key[entry.name].alias)
        self._entries = {entry.name: entry for entry in in_alias_order}
        self._by_own_name = {entry.submission.label: entry.name for entry in real.submissions}
        self._collections = _numbered("C", (entry.submission.collection for entry in in_alias_order))
        self._people = _numbered("person:", (id for entry in in_alias_order for id in sorted(entry.submission.people)))
        opinions = (opinion for pair in (*real.pairs, *real.closest) for opinion in pair.opinions)
        self._reviewers = _numbered("Reviewer ", (each.reviewer for each in sorted(opinions, key=lambda o: o.id)))
        self._usage = Usage(real)
        names = Names(real, self._usage)
        self._harmless, self._messages = HarmlessWords(self._usage, names), Messages(self._usage, names)
        self._placeholders: dict[Circle, Placeholders] = {}
        self._real_pairs: dict[tuple[str, str], Pair] = {}

    def result(self) -> Result:
        real = self._real
        entries = [self._entry(entry) for entry in self._entries.values()]
        people, recurring = anonymous_people(real, self._key, self._collections)
        return Result(
            command=real.command,
            options={name: value if name in _SAFE_OPTIONS else REMOVED for name, value in real.options.items()},
            pairs=self._pairs(real.pairs),
            closest=self._pairs(real.closest),
            submissions=entries,
            groups=sorted(map(self._group, real.groups), key=lambda group: (-len(group.members), group.members)),
            skipped=self._skipped(real.skipped),
            evidence=self.evidence,
            notes=[self._messages.notice(self._without_collections(note)) for note in real.notes],
            people=people,
            recurring=recurring,
        )

    def evidence(self, pair: Pair) -> Evidence:
        real = self._real_pairs[pair.a, pair.b]
        found = self._real.evidence(real)
        a, b = self._entries[real.a], self._entries[real.b]
        if self._aliases[real.a] != pair.a:
            found, a, b = _mirrored(found), b, a
        reasons = [*self._reasons(found), *filter(None, [wording.first_submitted(a, b)]), _LEGEND]
        return _in_order_shown(self._for(real.a, real.b).evidence(found, reasons))

    def _for(self, *names: str) -> Placeholders:
        circles = {self._usage.circles[name] for name in names}
        circle = circles.pop() if len(circles) == 1 else frozenset().union(*circles)
        if circle not in self._placeholders:
            own_names = {self._entries[name].submission.name: self._aliases[name] for name in circle}
            self._placeholders[circle] = Placeholders(self._harmless, circle, self._aliases, own_names)
        return self._placeholders[circle]

    def _reasons(self, evidence: Evidence) -> Iterator[str]:
        """A sentence that tells A from B shows whose name sorts first, so it is left out."""
        work = [part for side in (evidence.a, evidence.b) for file in side.texts.items() for part in file]

        def is_quoted(token: str) -> bool:
            return bool(self._harmless.hidden_in(token)) and any(token in part for part in work)

        for reason in evidence.reasons:
            sentences = re.split(r"(?<=\.) (?=[A-Z\d])", reason)
            if kept := [one for one in sentences if not _ONE_SIDE.search(one.replace("A and B", ""))]:
                yield self._messages.reason(" ".join(kept), is_quoted)

    def _pairs(self, pairs: Iterable[Pair]) -> list[Pair]:
        return sorted(map(self._pair, pairs), key=lambda pair: (-pair.score, pair.a, pair.b))

    def _shares(self, name: str, shares: tuple[FileShare, ...]) -> tuple[FileShare, ...]:
        return shares and moved_shares(
            shares, self._for(name).paths(file.path for file in self._entries[name].submission.files)
        )

    def _pair(self, pair: Pair) -> Pair:
        """What is under check comes first, and otherwise the lower alias."""
        (_, a, coverage_a, files_a), (_, b, coverage_b, files_b) = sorted(
            (not self._entries[name].under_check, self._aliases[name], coverage, self._shares(name, files))
            for name, coverage, files in (
                (pair.a, pair.coverage_a, pair.files_a),
                (pair.b, pair.coverage_b, pair.files_b),
            )
        )
        self._real_pairs[a, b] = pair
        return Pair(
            a=a,
            b=b,
            score=pair.score,
            flagged=pair.flagged,
            coverage_a=coverage_a,
            coverage_b=coverage_b,
            id=joined(self._key[pair.a].anonymous_half, self._key[pair.b].anonymous_half),
            label=pair.label if pair.label in _SAFE_LABELS else "",
            verdict=pair.verdict,
            note=pair.note and self._for(pair.a, pair.b).text(pair.note),
            opinions=tuple(self._opinion(pair, opinion) for opinion in pair.opinions),
            reason=pair.reason,
            similarity=pair.similarity,
            files_a=files_a,
            files_b=files_b,
        )

    def _opinion(self, pair: Pair, opinion: Opinion) -> Opinion:
        """A reviewer's name would tell the section, or be that of a student who assists."""
        return Opinion(
            id=opinion.id,
            reviewer=opinion.reviewer and self._reviewers[opinion.reviewer],
            time=opinion.time[:10],
            verdict=opinion.verdict,
            note=opinion.note and self._for(pair.a, pair.b).text(opinion.note),
        )

    def _group(self, group: Group) -> Group:
        return Group(
            kind=group.kind,
            members=tuple(sorted(self._aliases[member] for member in group.members)),
            excerpt=group.excerpt and self._for(*group.members).text(group.excerpt, Form.CODE, self._language(group)),
            holders=tuple(sorted(self._aliases[holder] for holder in group.holders)),
        )

    def _language(self, group: Group) -> str:
        """Of the file that its excerpt is from."""
        line = max(map(str.strip, group.excerpt.split("\n")), key=len)
        files = (file for name in group.holders or group.members for file in self._entries[name].submission.files)
        texts = (self._real.texts.get(file.digest, "") for file in files)
        return self._usage.languages.of(next((text for text in texts if line in text), group.excerpt))

    def _entry(self, entry: Entry) -> Entry:
        alias, real, row = self._aliases[entry.name], entry.submission, self._key[entry.name]
        paths = self._for(entry.name).paths(file.path for file in real.files)
        submission = Submission(
            collection=self._collections[real.collection],
            name=alias,
            files=tuple(File(path=path, digest="") for path in paths.values()),
            owners=tuple(Person(id=id, name=alias) for id in sorted(self._people[id] for id in real.people)),
            skipped=tuple(self._skipped(real.skipped, entry.name)),
            absent=real.absent,
        )
        return Entry(
            name=alias,
            submission=submission,
            role=entry.role,
            standing=entry.standing,
            best_score=entry.best_score,
            combined_coverage=entry.combined_coverage,
            under_check=entry.under_check,
            version=f"{row.anonymous_half}:{version_of(real, row.secret)}",
        )

    def _without_collections(self, note: str) -> str:
        """A note can name the class's folder, which may be called after anyone."""
        for collection, shown in self._collections.items():
            if self._harmless.names.is_someones(collection):
                note = re.sub(rf"(?<!\w){re.escape(collection)}(?!\w)", shown, note)
        return note

    def _skipped(self, items: Iterable[Skipped], entry: str = "") -> list[Skipped]:
        """An unread file's path may name someone whom no entry names, so only its ending is kept."""
        hidden = []
        for item in items:
            owner = entry or (item.owner if item.owner in self._aliases else self._by_own_name.get(item.owner, ""))
            alias = self._aliases.get(owner, "")
            path = f"{alias}/" * bool(alias) + REMOVED + split_ending(item.path)[1].lower()
            reason = re.sub(rf"(?<!\w){re.escape(item.path)}(?!\w)", REMOVED, item.reason) if item.path else item.reason
            hidden.append(Skipped(path=path, reason=self._messages.notice(reason), owner=alias))
        return sorted(hidden, key=lambda item: (item.path, item.reason))


def _numbered(prefix: str, values: Iterable[str]) -> dict[str, str]:
    return {value: f"{prefix}{number}" for number, value in enumerate(dict.fromkeys(values), 1)}


def _mirrored(evidence: Evidence) -> Evidence:
    fragments = tuple(
        replace(fragment, a=fragment.b, b=fragment.a, renamed=tuple((new, old) for old, new in fragment.renamed))
        for fragment in evidence.fragments
    )
    return replace(evidence, a=evidence.b, b=evidence.a, fragments=fragments)


def _in_order_shown(evidence: Evidence) -> Evidence:
    """The real order follows the real paths, and the real lengths of the quotes."""

    def side(shown: Side) -> Side:
        return replace(
            shown, discounted=tuple(sorted(shown.discounted, key=lambda grey: (grey[0].path, grey[0].start)))
        )

    def longest_first(quotes: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(quotes, key=lambda quote: (-len(quote), quote)))

    return replace(
        evidence,
        a=side(evidence.a),
        b=side(evidence.b),
        fragments=tuple(sorted(evidence.fragments, key=lambda one: (one.a.path, one.a.start, one.b.path, one.b.start))),
        shared_comments=longest_first(evidence.shared_comments),
        shared_strings=longest_first(evidence.shared_strings),
    )
