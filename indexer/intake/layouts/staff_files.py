"""The scripts that an instructor keeps beside a class. They must not change how it is grouped."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from indexer.intake.files.conventions import conventions_of
from indexer.intake.files.names import FileType, language_of
from indexer.intake.sources.tree import Folder, Node, is_container, listed
from indexer.languages import lexed, web_files
from indexer.languages.registry import language_named

_TOOL = (
    r"(?i)((auto)?grade[rs]?|grading|marking|(run|check|test|compile|build|clone|pull)[-_]?(all|tests?)?"
    r"|tester|checker|runner|moss|mossnet|unzip|unpack|extract|rename|download|collect|report|results?|setup|conftest|gradlew|mvnw)"
    r"([-_](all|tests?|submissions?|script|hw\d*|lab\d*))*(\.\w+)?"
)
_SAMPLE = 20
_FILES_SAMPLED = 200
_DEEPEST = 8


def family_of(file: Node) -> str:
    """Empty unless its name tells."""
    language = language_of(file.name) if file.type is FileType.CODE else ""
    return language and language_named(language).family


def code_files(node: Node, depth: int = _DEEPEST) -> Iterator[Node]:
    if node.type is FileType.CODE:
        yield node
    elif isinstance(node, Folder) and depth >= 0:
        for child in listed(node):
            yield from code_files(child, depth - 1)


def families_among(nodes: list[Node]) -> Counter[str]:
    """In how many of the nodes each family is found, going by a sample."""
    sample = [node for node in nodes if node.type is FileType.CODE or isinstance(node, Folder)]
    sample = sample[:: len(sample) // _SAMPLE + 1]
    found = ({family_of(file) for file in islice(code_files(node), _FILES_SAMPLED)} for node in sample)
    return Counter(family for families in found for family in families - {""})


def staff_files(children: list[Node]) -> list[Node]:
    """Loose files that are named like a tool, or are scripts, pages or queries in a class that writes none."""
    suspects = [child for child in children if is_suspect(child)]
    if not suspects:
        return []
    doubted = set(suspects)
    others = [child for child in children if child not in doubted]
    work = [child for child in others if child.type is FileType.CODE or is_container(child)]
    accessories = Counter(family_of(file) for file in suspects if not re.fullmatch(_TOOL, file.name))
    if not work:
        return []
    families = families_among(work)
    are_folders = 2 * sum(map(is_container, work)) > len(work)

    def is_the_staffs(file: Node) -> bool:
        family = family_of(file)
        # Archives are not opened for this, so among them a bare file may be in the class's language.
        is_foreign = bool(families) and not families[family] and accessories[family] < max(len(work), 3)
        return is_foreign or (are_folders and bool(re.fullmatch(_TOOL, file.name)))

    return [file for file in suspects if is_the_staffs(file)]


def is_suspect(file: Node) -> bool:
    if file.type is not FileType.CODE:
        return False
    language = language_of(file.name)
    if conventions_of(language).declares_name:  # Named after its class, whoever wrote it.
        return False
    is_accessory = family_of(file) in lexed.ACCESSORY_FAMILIES or file.name.lower().endswith(web_files.PAGE_ENDINGS)
    return is_accessory or bool(re.fullmatch(_TOOL, file.name))
