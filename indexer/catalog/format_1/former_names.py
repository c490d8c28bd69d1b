"""What format 1 may have called a submission. Its marks of removals are hashes, which can only be tried."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from indexer.catalog.removed import Removed
from indexer.intake.files.names import composed, without_archive_ending
from indexer.intake.layouts.identities import local_id
from indexer.model import Person, Submission

_CODE_PAGES = ("cp850", "cp852", "cp866", "cp1250", "cp1251", "cp1252", "cp932", "cp949", "gb18030", "cp950")


def former_names(submission: Submission) -> set[str]:
    *_, folder, upload = re.split(r"[/\\]", composed(f"/{submission.origin}"))
    name = submission.name
    names = {name, folder, upload, without_archive_ending(upload), name.partition("/")[0]}  # The last is its section.
    if name.endswith(" (practice)"):
        names.add(f"practice-{name.removesuffix(' (practice)')}")
    for owner in submission.owners:
        if owner.id.startswith("brightspace:") and name != owner.name:
            names.update(f"{owner.name} ({part.strip()})" for part in upload.split("- "))
        if owner.id.startswith("canvas:") and (team := re.match(r"(.+?)_(\d+)", name)):
            names.add(f"{team[1]} ({team[2]})")
        names.update(_cut_short(owner, submission))
    return {spelled for name in names for spelled in _spellings(name)} - {""}


def former_ids(submission: Submission) -> set[str]:
    ids, scope = set(submission.people), local_id(submission.collection, "")
    for owner in submission.owners:
        if not owner.id:
            ids.update(f"{platform}:{owner.name.lower()}" for platform in ("github", "artemis"))
        elif owner.id.startswith(scope):
            key = owner.id.removeprefix(scope)
            ids.update(f"{platform}:{key}" for platform in ("blackboard", "brightspace", "gradescope", "artemis"))
            ids.update(scope + name for name in _cut_short(owner, submission))
            if numbered := re.fullmatch(r".+_(\d+)", key):
                ids.add(f"canvas:{numbered[1]}")
        elif owner.id.startswith("canvas:") and (team := re.match(r".+?_(\d+)", owner.name)):
            ids.add(f"canvas:{team[1]}")
    return ids | {scope + key for one in ids if one.startswith(scope) for key in _spellings(one.removeprefix(scope))}


def without_removed(found: Submission, removed: Removed) -> Submission | None:
    """None if format 1 removed it. Moodle 3 had a copy for each member of a team, so the others stay."""

    def was_removed(names: set[str], ids: set[str]) -> bool:
        keys = (("submission", f"{found.collection}/{name}") for name in names)
        return any(removed.has_from_format_1(*mark) for mark in (*keys, *(("person", one) for one in ids)))

    if not removed.any_from_format_1:
        return found
    if removed.has_from_format_1("submission", found.collection):  # An assignment's folder was taken for a person.
        return None
    member = re.compile(re.escape(local_id(found.collection, "")) + rf"\d+:({re.escape(found.name)}-.+)", re.DOTALL)
    copies = {owner: m[1] for owner in found.owners if (m := member.fullmatch(owner.id))}
    if not copies:
        return None if was_removed(former_names(found), former_ids(found)) else found
    gone = {owner: name for owner, name in copies.items() if was_removed({name}, {owner.id})}
    if len(gone) == len(found.owners):
        return None

    def unnamed(path: str) -> str:
        return re.sub("|".join(map(re.escape, gone.values())), lambda _: found.name, path) if gone else path

    return replace(
        found,
        owners=tuple(owner for owner in found.owners if owner not in gone),
        origin=unnamed(found.origin),
        skipped=tuple(replace(item, path=unnamed(item.path)) for item in found.skipped),
    )


def _cut_short(owner: Person, submission: Submission) -> list[str]:
    """A pattern ended a person's name at the first separator."""
    is_from_pattern = owner.id == local_id(submission.collection, owner.name)
    is_in_file_name = re.search(rf"[/\\]{re.escape(owner.name)}[-_ .][^/\\]*$", submission.origin)
    return re.split("[-_ .]", owner.name)[:1] if is_from_pattern and is_in_file_name else []


def _spellings(name: str) -> Iterator[str]:
    """Names in a zip were read as code page 437, and ended at a byte that is a backslash there."""
    yield name
    for code_page in () if name.isascii() else _CODE_PAGES:
        with suppress(UnicodeEncodeError):
            yield name.encode(code_page).decode("cp437").partition("\\")[0]
