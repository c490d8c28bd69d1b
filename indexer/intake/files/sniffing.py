"""What a file is, going by its content, where its name does not say."""

import re
from contextlib import suppress

from indexer.intake.files.conventions import BY_LANGUAGE
from indexer.intake.files.names import FileType, code_ending, ending_of, language_of
from indexer.intake.sources.archives import starts_an_archive
from indexer.intake.sources.tree import Leaf, Node, Unavailable, Unreadable
from indexer.languages import lexed
from indexer.memo import remembered

_HEAD_BYTES = 1 << 15
_UNDECIDED = (FileType.UNKNOWN, FileType.TEXT)
_INTERPRETERS = lexed.INTERPRETERS | {word: name for name, each in BY_LANGUAGE.items() for word in each.interpreters}
_BEYOND_DOUBT = [(name, each.passes_for) for name, each in BY_LANGUAGE.items() if each.passes_for]
_BORROWED_ENDINGS = frozenset(ending for each in BY_LANGUAGE.values() for ending in each.shared_endings)


def sniff(node: Node) -> None:
    """Corrects the type of code or an archive that has no ending, or a wrong one. Raises `Unavailable`."""
    if node.type in _UNDECIDED and isinstance(node, Leaf):
        try:
            head = node.head(_HEAD_BYTES)
        except Unavailable:
            raise
        except Unreadable:
            return
        if starts_an_archive(head):
            node.type = FileType.ARCHIVE
        elif _language_shown(head, _own_ending(node.name)):
            node.type = FileType.CODE


def sniffed(nodes: list[Node]) -> list[Node]:
    """A file that cannot be read is reported when its submission is loaded."""
    for node in nodes:
        if node.type in _UNDECIDED:
            with suppress(Unavailable):
                sniff(node)
    return nodes


@remembered
def language_in(text: str, name: str) -> str:
    """Empty if neither the name nor the text tells."""
    if not (by_name := language_of(name)):
        return _language_shown(text[:_HEAD_BYTES].encode(errors="ignore"), _own_ending(name))
    if language := next((language for language, passes_for in _BEYOND_DOUBT if passes_for(text)), ""):
        return language
    ending = code_ending(name)
    if by_signs := lexed.language_by_signs(ending, text[:_HEAD_BYTES]):
        return by_signs
    if ending in _BORROWED_ENDINGS:
        for language, conventions in BY_LANGUAGE.items():
            if ending in conventions.shared_endings and conventions.claims(name, text):
                return language
    return by_name


def _own_ending(name: str) -> str:
    return ending_of(name.lower().removesuffix(".txt"))


@remembered
def _language_shown(start: bytes, own_ending: str) -> str:
    head = _roughly_decoded(start)
    if head.startswith("#!"):
        words = re.findall(r"[A-Za-z]+", head[:200].partition("\n")[0])
        if language := next((_INTERPRETERS[word] for word in reversed(words) if word in _INTERPRETERS), ""):
            return language
    resembled = (language for language, conventions in BY_LANGUAGE.items() if conventions.resembles(head))
    return lexed.language_by_signs(own_ending, head) or next(resembled, "")


def _roughly_decoded(head: bytes) -> str:
    """Keywords and brackets are ASCII in every encoding, and UTF-16 only puts zeros between them."""
    return head.replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
