"""The paths of a run without an index."""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath

from indexer.errors import InputError
from indexer.frozen import frozen
from indexer.intake.class_as_template import refuse_class_as_template
from indexer.intake.discover import are_classes, discover, discover_each, one_submission, root_of
from indexer.intake.files.names import composed, unused, without_archive_ending
from indexer.intake.found import COURSE_LAYOUT, DOES_NOT_FIT, Discovery, Found, IntakeOptions, Loaded
from indexer.intake.sources.disk import git_folder_of
from indexer.intake.sources.mirrors import is_remote, without_credentials
from indexer.intake.sources.remotes import name_of
from indexer.languages.registry import CODE_TITLE
from indexer.model import Skipped, Submission

_COLLECTION = "scan"
_FEW_PATHS = 12
"""More are a shell's list of submissions, and are not searched for a class."""


@frozen
class ScanInputs:
    paths: list[str]
    """One holds the class. Of several, each is a submission, unless they plainly are sections."""
    templates: list[str]
    archives: list[str]
    options: IntakeOptions


def discoveries(inputs: ScanInputs) -> list[Discovery]:
    """The class, then each archive. No two of them have a collection's name in common."""
    if not inputs.paths:
        raise InputError("No path was given. Name the folder that holds the class.")
    found = [_class_in(inputs)]
    taken = {name for one in found[0].found for name in (one.collection, one.collection.partition("/")[0])}
    apart = (*inputs.templates, *inputs.paths, *inputs.archives)
    # Only the work under check has its other versions searched.
    is_course, skeletons = bool(found[0].courses), tuple(inputs.templates)
    options = replace(inputs.options, apart=apart, skeletons=skeletons, history=False, recognises_course=is_course)
    for path, name in zip(inputs.archives, _distinct_names(inputs.archives, taken), strict=True):
        found.append(_archive_in(path, options, name))
    return found


def _class_in(inputs: ScanInputs) -> Discovery:
    options = replace(inputs.options, apart=(*inputs.templates, *inputs.archives), skeletons=tuple(inputs.templates))
    for template in inputs.templates:
        refuse_class_as_template(template, inputs.paths, inputs.options.exclude)
    if len(inputs.paths) == 1:
        return discover(inputs.paths[0], options)
    apart = set(map(os.path.realpath, options.apart))  # `class/*` names the starter's folder too.
    paths = [path for path in inputs.paths if os.path.realpath(path) not in apart] or inputs.paths
    if are_classes(paths, options):
        return _sections(paths, options)
    grouping = f"Each of the {len(paths):,} paths is one submission. To scan a class, give just its folder."
    if not options.layout and 1 < len(paths) <= _FEW_PATHS and all(map(os.path.exists, paths)):
        from indexer.intake.layouts.several_paths import doubts_about, exports_among

        roots = [root_of(path, options, None) for path in paths if os.path.isfile(path) or os.path.isdir(path)]
        if len(roots) == len(paths) and len(exports := exports_among(roots)) == 1:
            return _export_and_more(
                paths[exports[0]], paths, options, doubts_about(roots[: exports[0]] + roots[exports[0] + 1 :])
            )
        grouping = " ".join([grouping, *doubts_about(roots)])
    if options.layout == COURSE_LAYOUT or all(map(git_folder_of, paths)) or options.history:
        return discover_each(paths, options, _COLLECTION, grouping)
    return Discovery(grouping, separate(paths, options))


def _export_and_more(export: str, paths: list[str], options: IntakeOptions, doubts: list[str]) -> Discovery:
    """A download, and work that came by other ways."""
    main = discover(export, options)
    taken, collection = (
        dict.fromkeys((one.name for one in main.found), 1),
        main.found[0].collection if main.found else _COLLECTION,
    )
    others = separate([path for path in paths if path != export], options)
    found = [*main.found, *(_renamed(one, unused(one.name, taken), collection) for one in others)]
    grouping = " ".join([main.grouping, "Each other path is one more submission.", *doubts])
    return replace(main, grouping=grouping, found=sorted(found, key=lambda one: (one.collection, one.name)))


def _sections(paths: list[str], options: IntakeOptions) -> Discovery:
    names, options = _distinct_names(paths, set()), replace(options, recognises_course=False)
    sections = [discover(path, options, name) for path, name in zip(paths, names, strict=True)]
    found = [_renamed(one, f"{one.collection}/{one.name}") for section in sections for one in section.found]
    how = f"Each of the {len(paths):,} paths is a section of one class; to take each as one submission, pass"
    doubts = [f"In {name}: {doubt}" for name, section in zip(names, sections, strict=True) for doubt in section.doubts]
    return Discovery(
        " ".join([f"{how} --layout project.", *doubts]),
        sorted(found, key=lambda one: one.name),
        [item for section in sections for item in section.skipped],
        [item for section in sections for item in section.unreachable],
        notes=[note for section in sections for note in section.notes],
    )


def _archive_in(path: str, options: IntakeOptions, name: str) -> Discovery:
    """`--layout` describes the class. An archive that does not fit it is grouped as if there were none."""
    if options.layout:
        try:
            discovery = discover(path, options, name)
        except InputError:
            pass
        else:
            if sum(item.reason.startswith(DOES_NOT_FIT) for item in discovery.skipped) < len(discovery.found):
                return discovery
    return discover(path, replace(options, layout=None), name)


def _distinct_names(paths: list[str], taken: set[str]) -> list[str]:
    """Each path's last part, with as many of its folders as tell it from the others: `2025/hw1` and `2024/hw1`."""
    parts = [_name_parts(path) for path in paths]
    used = dict.fromkeys(taken, 1)
    names = []
    for own in parts:
        length = 1
        while length < len(own) and (
            "/".join(own[-length:]) in taken
            or any(own != other and own[-length:] == other[-length:] for other in parts)
        ):
            length += 1
        names.append(unused("/".join(own[-length:]), used))
    return names


def _name_parts(path: str) -> tuple[str, ...]:
    if is_remote(path):
        return name_of(path, 2).removesuffix(f"-{name_of(path)}"), name_of(path)
    place = PurePath(composed(os.path.abspath(os.path.expanduser(path))))
    name = without_archive_ending(place.name) if os.path.isfile(place) else place.name.removesuffix(".git")
    return (*place.parent.parts[1:], name or place.name or "archive")


def separate(paths: list[str], intake: IntakeOptions) -> list[Found]:
    """Each path as a submission: by its own name, or by the path if another has that name too."""
    found = [one_submission(path, intake, _COLLECTION) for path in paths]
    uses = Counter(one.name for one in found)
    repeats: Counter[str] = Counter()
    for place, (path, one) in enumerate(zip(paths, found, strict=True)):
        if uses[one.name] > 1:
            repeats[path] += 1
            shown = without_credentials(path)
            found[place] = _renamed(one, shown if repeats[path] == 1 else f"{shown} (again)")
    return found


def _renamed(found: Found, name: str, collection: str = _COLLECTION) -> Found:
    def load() -> Loaded:
        loaded = found.load()
        return replace(loaded, submission=replace(loaded.submission.renamed(name), collection=collection))

    return replace(found, collection=collection, name=name, load=load)


def why_no_code(submissions: list[Submission], where: str, skipped: Iterable[Skipped] = ()) -> str:
    """Empty if any of them has a file."""
    if any(submission.files for submission in submissions):
        return ""
    causes = [*(item for submission in submissions for item in submission.skipped), *skipped]
    causes = [item for item in causes if not item.reason.startswith("no readable")] or causes  # Those say why.
    shown = [f"{item.path}: {item.reason}" for item in causes[:3]] + ["..."] * (len(causes) > 3)
    where = " ".join(map(without_credentials, where.split(" ")))
    return f"There is no readable {CODE_TITLE} in {where}" + (f" ({'; '.join(shown)})" if shown else "")


def usable(submissions: list[Submission], where: str, skipped: Iterable[Skipped] = ()) -> list[Submission]:
    if cause := why_no_code(submissions, where, skipped):
        raise InputError(f"{cause}. Check the path; for essays, add --prose.")
    return submissions
