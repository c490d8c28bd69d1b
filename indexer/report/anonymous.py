"""A result with aliases in place of names, and the key that leads back."""

import csv
import io
import random
import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from indexer.errors import InputError
from indexer.model import File, Person, Skipped, Submission
from indexer.output_files import write_file
from indexer.report.escaping import for_spreadsheet
from indexer.report.names import Mention, Names
from indexer.report.redaction import REMOVED, Redactor, split_suffix
from indexer.results import Entry, Evidence, Pair, Result

_HEADER = ["alias", "collection", "name", "owners"]


def anonymized(result: Result, key_file: Path) -> Result:
    """An existing key is extended, never replaced, so that earlier reports can still be decoded."""
    aliases = _aliases(result.submissions, key_file)
    return _Anonymizer(result, aliases).result()


def _aliases(entries: list[Entry], key_file: Path) -> dict[str, str]:
    rows = _read_key(key_file)
    known = {(_as_saved(collection), _as_saved(name)): alias for alias, collection, name, _ in rows}
    number = max((int(alias[1:]) for alias in known.values()), default=0)
    aliases = {}
    # Numbers in the order of the class list would give the names away.
    for entry in random.SystemRandom().sample(entries, len(entries)):
        submission = entry.submission
        identity = (_as_saved(submission.collection), _as_saved(submission.name))
        if identity not in known or known[identity] in aliases:
            number += 1
            known[identity] = f"P{number:03}"
            owners = ", ".join(f"{owner.name} ({owner.id})" if owner.id else owner.name for owner in submission.owners)
            rows.append([known[identity], *identity, owners])
        aliases[known[identity]] = entry.name
    write_file(key_file, (",".join(map(for_spreadsheet, row)) + "\n" for row in (_HEADER, *rows)), private=True)
    return {name: alias for alias, name in aliases.items()}


def _as_saved(cell: str) -> str:
    saved = for_spreadsheet(unicodedata.normalize("NFC", cell))
    return "".join(next(csv.reader(io.StringIO(saved + ","))))


def _read_key(key_file: Path) -> list[list[str]]:
    advice = "Move it away to start a new key."
    try:
        with key_file.open(encoding="utf-8-sig", newline="") as file:
            rows = [row for row in csv.reader(file) if any(row)]
    except FileNotFoundError:
        return []
    except (OSError, UnicodeError, csv.Error) as error:
        raise InputError(f"Cannot read the key {key_file}: {error}. {advice}") from error
    if rows and (rows[0] != _HEADER or not all(len(row) == 4 and row[0][1:].isdecimal() for row in rows[1:])):
        raise InputError(f"{key_file} is not a key as plagindex wrote it. {advice}")
    return rows[1:]


class _Anonymizer:
    def __init__(self, result: Result, aliases: dict[str, str]) -> None:
        self._real = result
        self._aliases = aliases
        self._entries = {entry.name: entry for entry in result.submissions}
        self._by_alias = {alias: name for name, alias in aliases.items()}
        self._by_own_name = {entry.submission.name: entry.name for entry in result.submissions}
        self._redactor = Redactor(Names(result.submissions), self._stand_in, signatures=True)
        in_alias_order = sorted(result.submissions, key=lambda entry: aliases[entry.name])
        ids = dict.fromkeys(id for entry in in_alias_order for id in sorted(entry.submission.people))
        self._people = {id: f"person:{number}" for number, id in enumerate(ids, 1)}

    def _stand_in(self, mention: Mention, own: Collection[str]) -> str:
        bearers = [bearer for bearer in mention.bearers if bearer in own] or mention.bearers
        return self._aliases[bearers[0]] if len(bearers) == 1 else "Someone"

    def result(self) -> Result:
        real, redactor = self._real, self._redactor
        groups = [
            replace(
                group,
                members=tuple(sorted(self._aliases[member] for member in group.members)),
                excerpt=redactor.code(group.excerpt, frozenset(group.members)),
            )
            for group in real.groups
        ]
        return replace(
            real,
            options={name: self._option(value) for name, value in real.options.items()},
            pairs=[self._pair(pair) for pair in real.pairs],
            submissions=sorted(map(self._entry, real.submissions), key=lambda entry: entry.name),
            groups=groups,
            skipped=list(self._skipped(real.skipped)),
            notes=[self._redactor.sentence(note) for note in real.notes],
            evidence=self._evidence,
        )

    def _option(self, value: str) -> str:
        """A path may lead through the folder of someone whom no entry names."""
        return REMOVED if "/" in value or "\\" in value else self._redactor.sentence(value)

    def _pair(self, pair: Pair) -> Pair:
        note = self._redactor.words(pair.note, (pair.a, pair.b)) if pair.note else ""
        return replace(pair, a=self._aliases[pair.a], b=self._aliases[pair.b], note=note)

    def _evidence(self, pair: Pair) -> Evidence:
        own = (self._by_alias[pair.a], self._by_alias[pair.b])
        evidence = self._real.evidence(replace(pair, a=own[0], b=own[1]))
        return self._redactor.evidence(evidence, own, self._single_files(own))

    def _single_files(self, names: Iterable[str]) -> dict[str, str]:
        """A file that is a submission by itself bears its name, however short or ordinary."""
        own_names = {self._entries[name].submission.name: self._aliases[name] for name in names}
        return {name: alias + split_suffix(name)[1] for name, alias in own_names.items()}

    def _entry(self, entry: Entry) -> Entry:
        alias, real = self._aliases[entry.name], entry.submission
        paths = self._redactor.paths(
            [file.path for file in real.files], (entry.name,), self._single_files([entry.name])
        )
        submission = Submission(
            collection=self._redactor.sentence(real.collection),
            name=alias,
            files=tuple(File(paths[file.path], "") for file in real.files),
            owners=tuple(Person(self._people[id], alias) for id in sorted(real.people)),
            submitted=real.submitted,
            skipped=tuple(self._skipped(real.skipped, entry.name)),
            absent=real.absent,
        )
        return replace(entry, name=alias, submission=submission)

    def _skipped(self, items: Iterable[Skipped], entry: str = "") -> list[Skipped]:
        """An unread file's path may name someone whom no entry names, so only its ending is kept."""
        hidden = []
        for item in items:
            owner = entry or (item.owner if item.owner in self._aliases else self._by_own_name.get(item.owner, ""))
            alias = self._aliases.get(owner, "")
            path = f"{alias}/" * bool(alias) + REMOVED + split_suffix(item.path)[1]
            reason = re.sub(r"\S*/\S*", REMOVED, item.reason.replace(item.path, REMOVED))
            hidden.append(Skipped(path, self._redactor.sentence(reason), alias))
        return sorted(hidden, key=lambda item: item.path)
