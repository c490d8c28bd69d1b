"""The text of PDF and Word files."""

import io
import logging
import time
from functools import cache
from importlib.util import find_spec

from indexer.intake import limits
from indexer.intake.files.decoding import with_plain_line_ends
from indexer.intake.files.names import storable
from indexer.intake.sources.tree import Unreadable, check_size
from indexer.memo import remembered

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_BREAKS = {f"{_WORD}p": "\n\n", f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}tab": " "}
_SECOND_COPY_OF_A_TEXT_BOX = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"


@cache
def readers_installed() -> bool:
    return bool(find_spec("pypdf") and find_spec("docx"))


@remembered
def text_of(data: bytes) -> tuple[str, str]:
    """The text, and what part of the document it lacks. Raises `Unreadable`."""
    if not readers_installed():
        raise Unreadable("PDF and Word files need the text extra: pip install 'plagindex[text]'")
    try:
        text, lacking = (_word_text(data), "") if data.startswith(b"PK") else _pdf_text(data)
    except Unreadable:
        raise
    except Exception as error:  # Given damaged input, both libraries raise errors of every type.
        raise Unreadable("damaged or encrypted, or not a PDF or Word file") from error
    if not text.strip():
        raise Unreadable("has no text; a scan needs OCR first")
    check_size(len(text), limits.TEXT_BYTES)
    return with_plain_line_ends(storable(text)).strip() + "\n", lacking


def _pdf_text(data: bytes) -> tuple[str, str]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It reports each flaw that it repairs.
    reader = pypdf.PdfReader(io.BytesIO(data))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Unreadable("encrypted; ask for a copy without a password")
    if len(reader.pages) > limits.DOCUMENT_PAGES:
        raise Unreadable(f"too many pages: the limit is {limits.DOCUMENT_PAGES:,}")
    deadline = time.process_time() + limits.DOCUMENT_SECONDS

    def check_time(*_: object) -> None:
        if time.process_time() > deadline:
            raise Unreadable(f"too slow to read: the limit is {limits.DOCUMENT_SECONDS:g} seconds")

    pages = [page.extract_text(visitor_operand_before=check_time).strip() for page in reader.pages]
    blank = pages.count("")
    return "\n".join(filter(None, pages)), f"partly read: no text on {blank} of {len(pages)} pages" if blank else ""


def _word_text(data: bytes) -> str:
    import zipfile

    import docx

    with zipfile.ZipFile(io.BytesIO(data)) as package:
        check_size(sum(part.file_size for part in package.infolist()), limits.DOCUMENT_BYTES)
    body = docx.Document(io.BytesIO(data)).element.body
    for duplicate in list(body.iter(_SECOND_COPY_OF_A_TEXT_BOX)):
        duplicate.clear()
    # The document's `paragraphs` would miss tables, text boxes and tracked insertions.
    return "".join(_WORD_BREAKS.get(part.tag) or part.text or "" for part in body.iter(f"{_WORD}t", *_WORD_BREAKS))
