"""What a file is, going by its content, where its name does not say."""

from contextlib import suppress

from indexer.intake.files.conventions import language_resembled
from indexer.intake.files.names import FileType, language_of
from indexer.intake.sources.archives import starts_an_archive
from indexer.intake.sources.tree import Leaf, Node, Unavailable, Unreadable
from indexer.languages.registry import CODE

_HEAD_BYTES = 1 << 15
_UNDECIDED = (FileType.UNKNOWN, FileType.TEXT)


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
        elif language_resembled(_roughly_decoded(head)):
            node.type = FileType.CODE


def sniffed(nodes: list[Node]) -> list[Node]:
    """A file that cannot be read is reported when its submission is loaded."""
    for node in nodes:
        if node.type in _UNDECIDED:
            with suppress(Unavailable):
                sniff(node)
    return nodes


def language_in(leaf: Leaf, data: bytes) -> str:
    """Of a file that is taken for code. A few piped lines may resemble nothing, and count as the first language."""
    return language_of(leaf.name) or language_resembled(_roughly_decoded(data[:_HEAD_BYTES])) or CODE[0].name


def _roughly_decoded(head: bytes) -> str:
    """Keywords and brackets are ASCII in every encoding, and UTF-16 only puts zeros between them."""
    return head.replace(b"\0", b"").decode("ascii", "ignore").replace("\r", "\n")
