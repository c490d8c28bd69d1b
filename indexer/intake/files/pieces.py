"""The code in one file. Most files are one piece, but a notebook or a document may hold several languages."""

from collections.abc import Iterator
from typing import NamedTuple

from indexer.intake import limits
from indexer.intake.files.conventions import conventions_of
from indexer.intake.files.decoding import with_plain_line_ends
from indexer.intake.files.names import code_ending, language_of, storable
from indexer.intake.sources.tree import Unreadable, check_size
from indexer.languages import embedded, web_files
from indexer.languages.conventions import Embedded
from indexer.languages.interface import Language
from indexer.languages.lexed import LEXED
from indexer.languages.registry import CODE, language_called, language_named
from indexer.memo import remembered
from indexer.model import Content


class FilePiece(NamedTuple):
    name: str
    """The file's own for the first. A further one has more after it: `hw.ipynb#sum.c`, `report.Rmd#python`."""
    content: Content
    damage: str


def unzipped(name: str, data: bytes) -> bytes:
    """Of a document that is a zip, the member with its text. Raises `Unreadable`."""
    if not (member := embedded.ZIPPED.get(code_ending(name))):
        return data
    from io import BytesIO
    from zipfile import ZipFile

    try:
        with ZipFile(BytesIO(data)) as archive, archive.open(member) as opened:
            text = opened.read(limits.TEXT_BYTES + 1)
    except Exception as error:  # Each decompressor has its own.
        raise Unreadable("it is cut off or damaged") from error
    check_size(len(text), limits.TEXT_BYTES)
    return text


@remembered
def pieces_of(text: str, name: str, language: str) -> list[FilePiece]:
    """Raises `Unreadable`."""
    pieces: dict[str, FilePiece] = {}
    try:
        for found in _found(name, text, language):
            read_as = language_named(language) if found.language == language else _programming(found.language)
            if read_as and found.text.strip():
                check_size(len(found.text), limits.LEXED_BYTES if read_as.lexer else limits.TEXT_BYTES)
                label = f"{name}#{found.name or found.language}" if pieces else name
                pieces[label] = FilePiece(label, Content.of(found.text, read_as.name), found.damage)
    except ValueError as error:
        raise Unreadable(str(error)) from error
    return list(pieces.values())


def _programming(word: str) -> Language | None:
    language = language_called(word)
    return language if language in (*CODE, *LEXED) else None


def _found(name: str, text: str, language: str) -> Iterator[Embedded]:
    conventions, ending = conventions_of(language), code_ending(name)
    if conventions.embedded:
        yield from (_cleaned(found) for found in conventions.embedded(text))
    elif conventions.code_of:
        yield _cleaned(Embedded(language, conventions.code_of(text)))
    elif embedded.ENDINGS.get(ending) == language:
        yield from embedded.embedded_in(ending, text)
    else:
        yield Embedded(language, text)
    if ending in embedded.PAGE_ENDINGS:
        page = language_of(f"page{web_files.PAGE_ENDINGS[0]}")
        yield from (found._replace(name="script") for found in _found("", text, page))


def _cleaned(found: Embedded) -> Embedded:
    return found._replace(text=with_plain_line_ends(storable(found.text)))
