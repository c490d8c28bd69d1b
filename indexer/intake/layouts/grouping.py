"""Decides what counts as one submission."""

import re
from itertools import pairwise

from indexer.errors import InputError
from indexer.intake import limits
from indexer.intake.files.conventions import PROJECT_FILES
from indexer.intake.files.exclusion import EXCLUDED
from indexer.intake.files.names import GRADESCOPE_METADATA, FileType, without_archive_ending
from indexer.intake.files.sniffing import sniffed
from indexer.intake.layouts import doubts, shapes
from indexer.intake.layouts.levels import Level, opened, peek, possible_code, unwrapped
from indexer.intake.layouts.platforms.export import Export
from indexer.intake.layouts.platforms.registry import PLATFORMS, RecognisedExport, recognised
from indexer.intake.layouts.sections import Arrangement, survey
from indexer.intake.layouts.staff_files import is_suspect, staff_files
from indexer.intake.layouts.unpacked import unpacked_among, with_unpacked_joined
from indexer.intake.layouts.uploads import submissions_of
from indexer.intake.source_context import SourceContext
from indexer.intake.sources.archives import Unpacker
from indexer.intake.sources.disk import followed
from indexer.intake.sources.tree import Folder, Leaf, Node, Refused, is_archive, is_container
from indexer.intake.unread import UnreadSubmission
from indexer.model import Skipped
from indexer.phrases import counted, some_of

LAYOUTS = ("auto", "plain", "project", "remotes", *PLATFORMS)

_ABOUT_THE_CLASS = re.compile(
    r"\..*|(readme|licen[cs]e|copying|notice)(\.md|\.txt)?|help\.md|requirements\.txt|plagindex\.toml",
    re.IGNORECASE,
)
_OF_THE_INSTRUCTOR = re.compile(
    r"(notes|assignment|instructions|handout|spec(ification)?|rubric|grades|marks|roster|readme|makefile)(\.\w+)?",
    re.IGNORECASE,
)
_FRONT_PAGES = ("index.html", "index.htm")
_MOST_EXPORTS = 100
_TRIED_AS_EXPORTS = 3
_MOST_BESIDE_THE_CLASS = 8


class Grouper:
    """Collects the submissions of one source, and what belongs to none of them."""

    def __init__(self, context: SourceContext, follow_links: bool) -> None:
        self.submissions: list[UnreadSubmission] = []
        self.skipped: list[Skipped] = []
        self.unreadable: list[Skipped] = []
        """Folders and archives of whole collections."""
        self.other_readings: list[str] = []
        """Sentences that each name another way to read the source."""
        self._of_several_people: list[str] = []
        self._plain_names: list[str] = []
        self._joined_by_name: list[str] = []
        self.context = context
        self._follow_links = follow_links
        self._asked_for: set[str] = set()
        self._of_the_staff: set[str] = set()
        self._unpacker = Unpacker(limits.SOURCE_UNPACKED_BYTES, limits.SOURCE_MEMBERS)

    @property
    def doubts(self) -> list[str]:
        """One text, or none. It has each kind of doubt once, so that a slight one hides no graver one."""
        several = [doubts.several_programs(self._of_several_people)] if self._of_several_people else []
        joined = [doubts.joined_by_name(self._joined_by_name)] if self._joined_by_name else []
        sentences = [*self.other_readings[:1], *several, *joined, *doubts.of_the_staff(self._plain_names)]
        return [" ".join(sentences)] if sentences else []

    def children(self, node: Node) -> list[Node]:
        """Of a folder or archive that the instructor laid out, whose links are therefore the instructor's own."""
        children = opened(node, self._unpacker).children()
        if self._follow_links and not (isinstance(node, Folder) and node.is_repository()):
            children = [followed(child) if isinstance(child, Refused) else child for child in children]
        return self._prepared(children)

    def _prepared(self, children: list[Node]) -> list[Node]:
        if self.context.options.apart:
            children = [child for child in children if child.place not in self.context.apart]
        sniffed([child for child in children if child.type not in self.context.wanted])
        for child in children if self.context.asks_for_files else ():
            if isinstance(child, Leaf) and child.type is not FileType.CODE and self.context.is_asked_for(child):
                self._asked_for.add(child.place)
        pages = [child for child in children if child.name.lower() in _FRONT_PAGES]
        of_the_staff = (file for file in (*staff_files(children), *pages) if isinstance(file, Leaf))
        self._of_the_staff.update(file.place for file in of_the_staff if not self.context.is_asked_for(file))
        return children

    def skip(self, node: Node, reason: str) -> None:
        self.skipped.append(Skipped(self.context.trail(node), reason))

    def take(self, submissions: list[UnreadSubmission]) -> None:
        """`--exclude` knows a submission by its folder's name and by the person's."""
        excludes = self.context.excludes
        for one in submissions:
            if self.context.exclusion.covers([one.name + "/"]) or all(excludes(node) for _, node in one.parts):
                self.skip(one.parts[0].node, EXCLUDED)
            else:
                self.submissions.append(one)

    def group(self, collection: str, node: Node, layout: str) -> str:
        """Takes the submissions in a folder or archive, and says how. Raises `Unreadable` if it cannot be listed.

        Besides those in `LAYOUTS`, the layout may be `class`: a platform's export, or else plain.
        """
        if layout == "project":
            return self._one(collection, node, "--layout says")
        taken = len(self.submissions)
        how = self._group(collection, node, self.children(node), layout)
        self.submissions[taken:], self._joined_by_name = with_unpacked_joined(self.submissions[taken:])
        return how

    def _without_downloads(self, nodes: list[Node], beside: list[Node] | None = None) -> list[Node]:
        """One that was unpacked where it lay would be one more student, who has everybody's work."""
        downloads = [archive for archive in unpacked_among(nodes, beside or nodes) if _holds_people(archive)]
        for download in downloads:
            self.skip(download, "unpacked here, so its files are read where they lie")
        return [node for node in nodes if node not in downloads]

    def _group(self, collection: str, source: Node, children: list[Node], layout: str) -> str:
        levels = unwrapped(source, children)
        if layout != "plain" and (found := export_in(collection, levels, layout)):
            depth, export = found
            self._take_export(collection, export)
            self._take_beside_wrappers(collection, levels[: depth + 1])
            return f"{export.platform.title} export: one submission per person and attempt"
        if layout in PLATFORMS:
            title = PLATFORMS[layout].title
            raise InputError(
                f"Nothing in {source.name} is named as {title} names it. Leave out --layout, or give a pattern."
            )
        depth = 0
        while depth + 1 < len(levels) and self._is_wrapper(levels[: depth + 2], layout):
            depth += 1
        folder, children = levels[depth].node, self._prepared(levels[depth].children)
        inner = self._class_among(children) if layout == "auto" else None
        if layout == "auto" and not inner:
            if shapes.is_project_root(children):
                return self._one(collection, source, "it has a build file or a source folder")
            if isinstance(folder, Folder) and folder.is_repository() and shapes.is_one_program(children):
                return self._one(collection, source, "it is a repository of one program")
        self._take_beside_wrappers(collection, levels[: depth + 1])
        if inner:
            return self._group(collection, inner, self._prepared(inner.children()), layout)
        if len(rest := self._without_downloads(children)) < len(children):
            return self._group(collection, folder, rest, layout)
        if layout == "auto" and (
            how := self._take_exports(collection, children) or self._take_nested(collection, children)
        ):
            return how
        taken = len(self.submissions)
        self._take_each(collection, children)
        self._plain_names += [one.name for one in self.submissions[taken:]]
        return f"Each file, folder or archive in {self.context.trail(folder)} is one submission"

    def _is_wrapper(self, levels: list[Level], layout: str) -> bool:
        """On disk a lone child is most likely the first student to hand in; in an archive, what was packed."""
        (outer, beside), (folder, children) = levels[-2:]
        essays = [c for c in beside if c.type in self.context.wanted and not _ABOUT_THE_CLASS.fullmatch(c.name)]
        essays = [essay for essay in essays if essay.type is not FileType.CODE]
        if shapes.is_project_root(beside) or len(essays) > 1:
            return False
        if any(map(_is_a_persons_document, beside)) and shapes.is_one_program(children):
            return False
        if is_archive(outer):
            return True
        content = possible_code(children)
        if is_archive(levels[0].node) and len(content) > 1 and all(map(is_container, content)):
            return layout == "auto"
        same_name = without_archive_ending(folder.name) == outer.name
        return layout == "auto" and (
            same_name or shapes.is_named_like_a_class(folder) or shapes.looks_like_a_class(children)
        )

    def _one(self, collection: str, node: Node, why: str) -> str:
        self.submissions.append(UnreadSubmission.of(collection, node))
        return f"{node.name} is one submission, as {why}"

    def _take_beside_wrappers(self, collection: str, levels: list[Level]) -> None:
        for (_, beside), (wrapper, _) in pairwise(levels):
            others = [child for child in self._prepared(beside) if child is not wrapper]
            self._take_each(collection, others, are_people=False)

    def _take_each(self, collection: str, children: list[Node], are_people: bool = True, section: str = "") -> None:
        """Among people, a file that cannot be read is someone's work too, and they must show as not checked."""
        readable = (*self.context.wanted, FileType.ARCHIVE, FileType.CODE_LOOKALIKE)
        for child in children:
            if child.place in self._of_the_staff and not _ABOUT_THE_CLASS.fullmatch(child.name):
                self.skip(child, "taken for the instructor's; to check it, name it with --include")
            elif _is_about_the_class(child):
                if shapes.holds_code(child):
                    self.skip(child, "hidden, so not taken as a submission")
            elif self.context.excludes(child):
                self.skip(child, EXCLUDED)
            elif child.name == GRADESCOPE_METADATA:
                self.skip(child, "not understood, so submissions keep their folders' names")
            elif isinstance(child, Leaf) and child.name in PROJECT_FILES:
                continue
            elif (
                child.type in readable
                or child.place in self._asked_for
                or not isinstance(child, Leaf)
                or (are_people and _may_be_work(child))
            ):
                one = UnreadSubmission.of(collection, child)
                self.submissions.append(one._replace(name=f"{section}/{one.name}") if section else one)
            else:
                self.skip(child, f"not {self.context.wanted_title}")

    def _take_strays(self, collection: str, children: list[Node]) -> None:
        """Beside a platform's uploads or the sections. A document there may have been handed in by mail."""
        for child in children:
            self._take_each(collection, [child], are_people=_is_a_persons_document(child))
        self._note_classes_among(children)

    def _note_classes_among(self, children: list[Node]) -> None:
        """Each was taken as one submission, as `late/` is, which hides any copy inside it."""
        classes = survey([child for child in children if not self.context.excludes(child)]).classes
        self._of_several_people += map(self.context.trail, classes)

    def _take_export(self, collection: str, export: RecognisedExport) -> None:
        self._of_the_staff.update(file.place for file in export.rest if is_suspect(file))
        self._take_strays(collection, self._without_downloads(self._prepared(export.rest), export.children))
        self.take(submissions_of(collection, export.uploads))

    def _take_exports(self, collection: str, children: list[Node]) -> str:
        """A folder of several downloads. An ordinary class is told apart by its first few children."""
        content = possible_code(children) if len(children) <= _MOST_EXPORTS else []
        exports: dict[Node, tuple[str, RecognisedExport]] = {}
        for tried, child in enumerate(content):
            if tried == _TRIED_AS_EXPORTS and not exports:
                break
            name = f"{collection}/{without_archive_ending(child.name)}"
            if found := export_in(name, unwrapped(child, peek(child)), "auto"):
                exports[child] = name, found[1]
        if not exports or 2 * len(exports) < len(content):
            return ""
        for child in children:
            if child not in exports and is_archive(child) and not peek(child):
                self.unreadable.append(Skipped(self.context.trail(child), "the archive is empty or cannot be read"))
            elif child in exports and not self.context.excludes(child):
                self._take_export(*exports[child])
            else:
                self._take_each(collection, [child], are_people=False)
        return f"{len(exports)} platform exports: one collection each, with one submission per person and attempt"

    def _take_nested(self, collection: str, children: list[Node]) -> str:
        """A folder of sections, or of assignments. Empty if the children are people after all."""
        arrangement, classes = survey([child for child in children if not self.context.excludes(child)])
        names = some_of([child.name for child in classes])
        if arrangement is Arrangement.PEOPLE:
            self._of_several_people += map(self.context.trail, classes)
            return ""
        for child in children:
            name = without_archive_ending(child.name)
            if child not in classes:
                self._take_strays(collection, [child])
            elif found := export_in(f"{collection}/{name}", unwrapped(child, peek(child)), "auto"):
                self._take_export(f"{collection}/{name}", found[1])
            else:
                people = self._without_downloads(self._prepared(classes[child].children))
                if arrangement is Arrangement.SECTIONS:
                    self._take_each(collection, people, section=name)
                else:
                    self._take_each(f"{collection}/{name}", people)
                self._note_classes_among(people)
        each = "each of " * (len(classes) > 1)
        self.other_readings.append(f"If {each}{names} is one person's work, pass --layout plain.")
        noun = "section" if arrangement is Arrangement.SECTIONS else "assignment"
        return f"{counted(len(classes), noun)} ({names}): each file, folder or archive in there is one submission"

    def _class_among(self, children: list[Node]) -> Folder | None:
        """A course's `submissions/` folder, beside its starter code and solution."""
        content = possible_code(children) if len(children) <= 4 * _MOST_BESIDE_THE_CLASS else []
        classes = [child for child in content if shapes.is_named_like_the_whole_class(child)]
        if len(classes) != 1 or len(content) > _MOST_BESIDE_THE_CLASS or not isinstance(inner := classes[0], Folder):
            return None
        inside = peek(inner)
        # `students` is also a common name for a package.
        unmistakable = "submissions" in inner.name.lower() and not shapes.is_project_root(children)
        if not (unmistakable or shapes.looks_like_a_class(inside, 2) or recognised(Export("", inner, inside))):
            return None
        if shapes.looks_like_a_class([child for child in content if child is not inner]) and len(content) > len(inside):
            return None
        for child in content:
            if child is not inner and shapes.holds_code(child):
                self.skip(child, f"outside {inner.name}/, which holds the class")
        return inner


def are_sections_or_exports(nodes: list[Node]) -> bool:
    are_exports = all(export_in("", unwrapped(node, peek(node)), "auto") for node in nodes)
    return are_exports or survey(nodes).arrangement is Arrangement.SECTIONS


def export_in(collection: str, levels: list[Level], layout: str) -> tuple[int, RecognisedExport] | None:
    """The outermost, with its depth."""
    for depth, level in enumerate(levels):
        if export := recognised(Export(collection, *level, layout in PLATFORMS, depth > 0), layout):
            return depth, export
    return None


def _is_about_the_class(node: Node) -> bool:
    if node.type is FileType.CODE or not _ABOUT_THE_CLASS.fullmatch(node.name):
        return False
    return node.name[0] == "." or not shapes.holds_code(node)


def _holds_people(archive: Node) -> bool:
    found = export_in("", unwrapped(archive, peek(archive)), "auto")
    return len(submissions_of("", found[1].uploads)) > 1 if found else bool(survey([archive]).classes)


def _is_a_persons_document(file: Node) -> bool:
    return file.type in (FileType.DOCUMENT, FileType.FOREIGN_DOCUMENT) and _may_be_work(file)


def _may_be_work(file: Node) -> bool:
    return file.type is not FileType.DATA and not _OF_THE_INSTRUCTOR.fullmatch(file.name)
