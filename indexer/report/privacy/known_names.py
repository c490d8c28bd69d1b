"""What each of a result's people may be called: their names, logins and ids, and the name that they sign."""

import re
import unicodedata
from collections.abc import Iterator

from indexer.model import Role
from indexer.report.privacy.endings import split_ending
from indexer.report.privacy.usage import Usage
from indexer.results import Entry, Result

_ATTEMPT = re.compile(r" \([\d :-]+\)$")
_OTHER_SPELLINGS = (
    str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"}),
    str.maketrans(
        dict(zip("абвгдеёзийклмнопрстуфыэі", "abvgdeeziyklmnoprstufyei", strict=True))
        | {"ж": "zh", "х": "kh", "ц": "ts", "ч": "ch", "ш": "sh", "щ": "shch", "ю": "yu", "я": "ya", "ь": "", "ъ": ""}
    ),
)
_AUTHOR = re.compile(
    r"(?:(?:@author:?|Author:|Name:)[ \t]+|__author__ *= *[\"'])([^\W\d][\w'’-]+(?: [^\W\d][\w'’-]*\w){1,2})"
    r"[ \t]*(?:\*[/)]|-}|[\"']+)?$",
    re.MULTILINE,
)


def known_names(result: Result, usage: Usage) -> dict[str, set[str]]:
    """By entry, and by the owner of anything that was skipped."""
    people = [entry for entry in usage.entries if entry.role is not Role.TEMPLATE]
    names = {entry.name: set(_given(entry)) for entry in people}
    for item in result.skipped:
        if item.owner and item.owner not in names:
            names[item.owner] = {split_ending(item.owner.rpartition("/")[2])[0]}
    for student in result.people:
        listed = {student.full_name, *(id.rpartition(":")[2].partition("@")[0] for id in student.ids)} - {""}
        for name in student.submissions or [student.name]:
            names.setdefault(name, set()).update(listed)
    for name, signers in _signed(people, result, usage).items():
        for signer in signers:
            names[signer].add(name)
    for own in names.values():
        accented = [unicodedata.normalize("NFC", name).lower() for name in own if not name.isascii()]
        own.update(name.translate(letters) for name in accented for letters in _OTHER_SPELLINGS)
    return names


def _given(entry: Entry) -> Iterator[str]:
    submission = entry.submission
    yield split_ending(_ATTEMPT.sub("", submission.name))[0]
    for owner in submission.owners:
        yield owner.name
        own_part = owner.id.replace(f":{submission.collection}:", ":").replace(f":{submission.course}/", ":")
        id = own_part.partition(":")[2]
        yield from (piece.partition("@")[0] for piece in (id or owner.id).split(":"))


def _signed(people: list[Entry], result: Result, usage: Usage) -> dict[str, set[str]]:
    """Where only a login is known, a name on an author line is taken for that of everyone whose work has the line."""
    by_login = [entry for entry in people if all(" " not in name for name in _given(entry))]
    signers: dict[str, set[str]] = {}
    authors: dict[str, list[str]] = {}
    for entry in by_login and people:
        for file in entry.submission.files:
            if file.digest not in authors:
                authors[file.digest] = _authors(result.texts.get(file.digest, ""))
            for name in authors[file.digest]:
                signers.setdefault(name, set()).add(entry.name)
    teachers = {name for text in result.starter_texts for name in _authors(text)}
    unnamed = {entry.name for entry in by_login}
    return {
        name: entries
        for name, entries in signers.items()
        if name not in teachers
        and not entries.isdisjoint(unnamed)
        and len({usage.circles[entry] for entry in entries}) == 1  # Not a library's author.
        and not all(map(usage.is_built_in, name.split()))  # Not "Your Name".
    }


def _authors(text: str) -> list[str]:
    return _AUTHOR.findall(text) if "uthor" in text or "Name:" in text else []
