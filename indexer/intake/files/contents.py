"""Reads the files of one submission that are its own work."""

from collections.abc import Iterator
from contextlib import suppress

from indexer.intake import limits
from indexer.intake.files.conventions import COMPILED_ENDINGS, PACKAGE_FILES, conventions_of, included_by, package_of
from indexer.intake.files.decoding import decode
from indexer.intake.files.documents import text_of
from indexer.intake.files.hand_placed import hand_placed, names_in
from indexer.intake.files.inventory import Inventory, ListedFile
from indexer.intake.files.names import FileType, code_ending, ending_of, language_of, most_bytes
from indexer.intake.files.pieces import pieces_of, unzipped
from indexer.intake.files.selection import TextFile, by_path, own_work, why_never_read
from indexer.intake.files.sniffing import language_in
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.tree import Node, Unreadable
from indexer.languages import embedded, lexed
from indexer.languages.registry import CODE, PROSE, language_named
from indexer.memo import remembered
from indexer.model import Content

_LFS_POINTER = "version https://git-lfs"


def contents_of(inventory: Inventory, context: SourceContext, root: Node) -> dict[str, Content]:
    """By path. The inventory takes note of all that is left out. Raises `Unreadable` if there is too much."""
    wanted = []
    for file in inventory.files:
        if reason := why_never_read(file):
            inventory.passed_over.append((file.leaf, reason))
        else:
            wanted.append(file)
    if len(wanted) > 1:
        _check_total(wanted)
    files = []
    for file in wanted:
        try:
            if found := _read(file, inventory, context):
                files += found
            else:
                inventory.other_types.append(ending_of(file.leaf.name) or "files without an extension")
        except Unreadable as error:
            inventory.refuse(file.leaf, error)
    if len(files) == 1 and len(files[0].listed.path) == 1 and files[0].listed.leaf is root:
        return {files[0].listed.path[0]: files[0].content}
    files += list(_included(files, inventory, context))
    if inventory.managed:
        files += _in_disguise(files, inventory, context)
        _list_tools_files(files, inventory, context)
    own, others = own_work(files)
    inventory.passed_over += [(file.listed.leaf, reason) for file, reason in others]
    return by_path(own)


def why_empty(inventory: Inventory, context: SourceContext) -> str:
    wanted = context.wanted_title
    if inventory.passed_over:
        return f"no readable {wanted} in it"
    if not COMPILED_ENDINGS.isdisjoint(inventory.other_types) and not context.languages.only:
        return "only compiled code, no source"
    if inventory.other_types:
        return f"no {wanted} in it, only {', '.join(sorted(set(inventory.other_types))[:8])}"
    return f"no {wanted} in it: it is empty"


def _in_disguise(files: list[TextFile], inventory: Inventory, context: SourceContext) -> list[TextFile]:
    """What the student's code takes from a tool's folder, however much it looks like the tool's own."""
    found = {file.listed.path: file for file in files}
    names, families = {path[-1] for path in found} - PACKAGE_FILES, {_family(file.content) for file in files}

    def read(candidates: Iterator[ListedFile]) -> Iterator[TextFile]:
        for file in candidates:
            if file.leaf.type is FileType.CODE and file.path not in found and not context.excludes(file.leaf):
                with suppress(Unreadable):
                    yield from _read(file, inventory, context)

    for path, folder, _ in inventory.managed:
        if folder.name.isidentifier() and any(_names_as_package(folder.name, file.content) for file in files):
            for file in read(inventory.files_inside(path, folder)):
                if folder.name in package_of(file.content.text, file.content.language):
                    found[file.listed.path] = file
    if searched := [managed for managed in inventory.managed if managed.tool.title]:
        words = set().union(*(names_in(file.content.text) for file in files))
        for managed in searched:
            for file in read(ListedFile(*one) for one in hand_placed(managed, words) if one[1].name not in names):
                if _family(file.content) in families:
                    found[file.listed.path] = file
    known = {file.listed.path for file in files}
    return [file for path, file in found.items() if path not in known]


def _included(files: list[TextFile], inventory: Inventory, context: SourceContext) -> Iterator[TextFile]:
    """What the compiler pastes into the code is code, whatever its ending."""
    unread, including = {file.path[-1]: file for file in inventory.not_code}, list(files)
    while unread and including:
        content = including.pop().content
        for name in included_by(content.text, content.language):
            if (file := unread.pop(name, None)) and not context.excludes(file.leaf):
                try:
                    found = _read(file._replace(is_asked_for=True, language=content.language), inventory, context)
                except Unreadable as error:
                    inventory.refuse(file.leaf, error)
                    continue
                if not any(other.listed.path == file.path for other in files):
                    including += found
                    yield from (one._replace(listed=file) for one in found)


def _names_as_package(folder: str, content: Content) -> bool:
    return bool(conventions_of(content.language).declares_name) and f"{folder}." in content.text


def _list_tools_files(files: list[TextFile], inventory: Inventory, context: SourceContext) -> None:
    """Each folder once. One that only has a tool's name has been read, and so has one that the user named."""
    with_work = {file.listed.path[:depth] for file in files for depth in range(len(file.listed.path))}
    titled = {
        managed.path: (managed.folder, managed.tool.title + " in it" * (managed.path in with_work))
        for managed in reversed(inventory.managed)
        if managed.tool.title and not context.names_folder(managed.folder.name) and managed.holds_the_tools_own()
    }
    inventory.passed_over += reversed(titled.values())


def _family(content: Content) -> str:
    return language_named(content.language).family


def _check_total(files: list[ListedFile]) -> None:
    if len(files) > limits.SUBMISSION_FILES:
        raise Unreadable(f"too many files for one submission: the limit is {limits.SUBMISSION_FILES:,}")
    if len(files) * limits.TEXT_BYTES <= limits.SUBMISSION_TEXT_BYTES:
        return  # So few cannot be too much, and need not be measured.
    total = 0
    for leaf in (file.leaf for file in files):
        with suppress(Unreadable):
            if (size := leaf.size()) <= most_bytes(leaf.name, leaf.type) == limits.TEXT_BYTES:
                total += size
    if total > limits.SUBMISSION_TEXT_BYTES:
        raise Unreadable(
            f"too much text for one submission: the limit is {limits.spelled(limits.SUBMISSION_TEXT_BYTES)}"
        )


def _read(file: ListedFile, inventory: Inventory, context: SourceContext) -> list[TextFile]:
    """Nothing for a file that turns out to hold no code, or none in a language that is wanted."""
    leaf = file.leaf
    is_code = leaf.type is FileType.CODE or file.is_asked_for
    data = leaf.read(most_bytes(leaf.name, FileType.CODE if is_code else leaf.type))
    if leaf.type is FileType.DOCUMENT:
        text, lacking = text_of(data)
        if lacking:
            inventory.passed_over.append((leaf, lacking))
    else:
        text = decode(unzipped(leaf.name, data))
    language = _language_of(file, text, context) if is_code else PROSE.name
    if not language:
        return []
    if not text or text.isspace():
        if leaf.name in PACKAGE_FILES:
            return []
        raise Unreadable("empty")
    if text.startswith(_LFS_POINTER):
        raise Unreadable("a Git LFS pointer, not the file itself")
    if not is_code:
        return [TextFile(file, Content.of(text, language))]
    pieces = pieces_of(text, file.path[-1], language)
    if pieces and pieces[0].damage:
        inventory.passed_over.append((leaf, f"partly read: {pieces[0].damage}"))
    return [
        TextFile(file.called(name), _without_library(file, content, inventory))
        for name, content, _ in pieces
        if file.is_asked_for or context.languages.allows(content.language)
    ]


def _without_library(file: ListedFile, content: Content, inventory: Inventory) -> Content:
    if file.is_asked_for or not conventions_of(content.language).without_library:
        return content
    if not (added := _around_library(content.text, content.language)):
        return content
    inventory.passed_over.append((file.leaf, "a library in it; the code around that is read"))
    return added


@remembered
def _around_library(text: str, language: str) -> Content | None:
    without_library = conventions_of(language).without_library
    added = without_library(text) if without_library else ""
    return Content.of(added, language) if added else None


def _language_of(file: ListedFile, text: str, context: SourceContext) -> str:
    """Empty if the file is not to be read."""
    name, choice = file.leaf.name, context.languages
    if file.language:
        by_name = language_of(name)
        holds_it = conventions_of(by_name).code_of and _are_related(by_name, file.language)
        return by_name if holds_it else file.language
    found = language_in(text, name)
    if found and text.startswith("<?xml") and not conventions_of(found).code_of and not file.is_asked_for:
        return ""
    if found and (choice.allows(found) or _may_hold_others(name, found)):
        return found
    is_nameless = file.leaf.type is FileType.CODE and not code_ending(name)
    if named := choice.with_ending(ending_of(name)):
        return named
    if is_nameless and choice.only and (not found or file.leaf.place == context.root):
        return choice.only[0].name
    if file.is_asked_for:
        return found or lexed.by_pygments_for(name).name
    return "" if found else CODE[0].name


def _may_hold_others(name: str, language: str) -> bool:
    return bool(conventions_of(language).embedded) or code_ending(name) in (*embedded.ENDINGS, *embedded.PAGE_ENDINGS)


def _are_related(one: str, other: str) -> bool:
    return language_named(one).family == language_named(other).family
