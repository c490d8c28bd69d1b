"""From the paths that a user names to remembered sources, and to what they hold now."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from indexer.catalog.catalog import Catalog
from indexer.catalog.config import Request
from indexer.catalog.stored import RecordType, Source, collection_tag
from indexer.errors import InputError
from indexer.intake.class_as_template import refuse_class_as_template
from indexer.intake.discover import discover
from indexer.intake.files.names import composed, is_code
from indexer.intake.found import COURSE_LAYOUT, Discovery, Found, IntakeOptions
from indexer.intake.sources.mirrors import is_remote, without_credentials
from indexer.intake.starter import skeleton_for, template_at
from indexer.model import Role
from indexer.phrases import some_of

_LONGEST_NAME = 500


def stored_path(path: str) -> str:
    return without_credentials(path) if is_remote(path) else os.path.abspath(os.path.expanduser(path))


def checked_name(collection: str) -> str:
    name = collection.strip().strip("/")
    if not name or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise InputError(f"{collection[:60]!r} cannot name a collection. Use a name like cs101/2026/hw3.")
    return name


def with_classmates_joined(requests: list[Request], known: list[Source]) -> list[Request]:
    """Code files of one folder, as in `hw3/*`, are one class, named after that folder."""
    paths = {request.path: stored_path(request.path) for request in requests if _is_loose_file(request)}
    sizes = Counter(map(os.path.dirname, set(paths.values())))
    remembered = {source.path for source in known}
    folders = {
        given: folder
        for given, path in paths.items()
        if sizes[folder := os.path.dirname(path)] > 1 and path not in remembered
    }
    names = {folder: composed(os.path.basename(folder)) or "class" for folder in folders.values()}
    others = [
        *known,
        *(Source(paths[given], None, Role.CURRENT, collections=[names[f]]) for given, f in folders.items()),
    ]
    for folder, name in names.items():
        for other in others:
            if name in other.collections and not other.template and os.path.dirname(other.path) != folder:
                raise _name_taken(name, other, folder)
    return [replace(each, collection=names[folders[each.path]]) if each.path in folders else each for each in requests]


def _is_loose_file(request: Request) -> bool:
    if request.collection is not None or request.layout or request.role is Role.TEMPLATE:
        return False
    return is_code(request.path) and os.path.isfile(request.path)


def sources_for(request: Request, known: list[Source]) -> list[Source]:
    """The remembered sources that a request means, with its options; or else a new one."""
    if request.path == "-":
        raise InputError("Standard input cannot be read again, so it cannot be indexed. Save it to a file first.")
    path, template = stored_path(request.path), request.role is Role.TEMPLATE
    collection = None if request.collection is None else checked_name(request.collection)
    meant = [
        source
        for source in known
        if source.path == path
        and (source.template == template or (request.role is None and collection is None))
        and (collection in (None, source.collection) or source.collections == [collection])
    ]
    if not meant and template and collection is None and not request.layout:
        classes = {name for source in known if not source.template for name in source.courses or source.collections}
        if len(classes) != 1:
            raise InputError("Starter code belongs to a collection. Name that with --collection.")
        collection = classes.pop()
    options = "layout", "exclude", "include", "language", "prose", "history", "deadlines"
    given = {name: value for name in options if (value := getattr(request, name)) is not None}
    sources = meant or [Source(path, collection, Role.CURRENT)]
    return [replace(source, role=request.role or source.role, followed=True, **given) for source in sources]


def read(
    source: Source, address: str, mirrors: Path | None, known: list[Source], starter: tuple[str, ...] = ()
) -> Discovery:
    """`address` may hold credentials. `starter` are paths that are about to become its templates.

    Notes the source's courses. Raises `InputError` if nothing usable is there.
    """
    address = address if is_remote(address) else source.path
    if source.template and source.collection and not source.layout:
        _refuse_own_class(source, known)
        return _starter_code(source, source.collection, address, mirrors, known)
    templates = [other for other in known if other.template and not source.template]
    names = {source.collection or "", *source.courses}
    options = replace(
        _options(source),
        layout=source.layout or (COURSE_LAYOUT if source.courses else None),
        apart=(*(other.path for other in templates), *starter),
        skeletons=tuple(dict.fromkeys([*starter, *(other.path for other in templates if other.collection in names)])),
        assignments=tuple(f"{course}/{each}" for course, names in source.courses.items() for each in names),
        recognises_course=not (source.collections or source.template),
    )
    discovery = discover(address, options, source.collection, mirrors)
    if not (source.template or source.collections):  # A new class may lie in a template that was indexed before it.
        new = replace(source, collections=[*by_collection(discovery), *discovery.courses])
        for template in templates:
            if template.followed and template.collections and not template.layout:
                _refuse_own_class(template, [*known, new])
    source.handed_out = sorted({*source.handed_out, *discovery.handed_out})
    had = source.courses if discovery.courses else {}
    source.courses = had | {c: sorted({*names, *had.get(c, ())}) for c, names in discovery.courses.items()}
    if not any(item.load().contents for item in discovery.found):
        first = [item.load().submission.skipped for item in discovery.found[:1]]
        troubles = [*discovery.unreachable, *discovery.skipped, *(first[0] if first else ())]
        example = f" ({troubles[0].path}: {troubles[0].reason})" if troubles else ""
        raise InputError(f"{source.path} holds no readable code{example}. Check the path, --layout and --exclude.")
    return discovery


def _refuse_own_class(template: Source, known: list[Source]) -> None:
    classes = (each for each in known if not each.template and each.followed and os.path.exists(each.path))
    own = [each.path for each in classes if template.collection in (each.collection, *each.collections, *each.courses)]
    try:
        refuse_class_as_template(template.path, own, template.exclude)
    except InputError as error:
        if not template.collections:
            raise
        raise InputError(f"{error} docs/index.md says how to take this one out of the index.") from None


def _options(source: Source) -> IntakeOptions:
    return IntakeOptions(
        exclude=source.exclude,
        prose=source.prose,
        include=source.include,
        language=source.language,
        history=source.history,
        deadlines=source.deadlines,
    )


def _starter_code(source: Source, name: str, address: str, mirrors: Path | None, known: list[Source]) -> Discovery:
    """If `name` is a course's, the source is its skeleton."""
    courses: dict[str, list[str]] = {}
    for other in known:
        for course, assignments in other.courses.items():
            if name in (course, other.collection):
                courses[course] = sorted({*courses.get(course, ()), *assignments})
    if courses:
        handed_out = {commit for other in known if courses.keys() & other.courses.keys() for commit in other.handed_out}
        found = skeleton_for(address, _options(source), courses, handed_out, mirrors)
        return Discovery("Each folder is the starter code of the assignment of its name, in all its versions.", found)
    found = [template_at(address, _options(source), name, mirrors)]
    if found[0].load().contents:
        return Discovery("All of it is one version of the starter code.", found)
    return Discovery("This template holds no readable code, so it discounts nothing.", found)


def require_own_names(source: Source, discovery: Discovery, others: list[Source]) -> Source:
    """Two folders called hw3 may be two terms, or one that has moved, and a guess would mix up students.

    Returns a copy that has these collections, as one of the `others` for the next source.
    """
    names = set(by_collection(discovery))
    for other in [] if source.collection or source.template or source.collections else others:
        if not other.template and (shared := names.intersection(other.collections)) and other.key != source.key:
            raise _name_taken(min(shared), other, source.path)
    return replace(source, collections=sorted(names))


def _name_taken(collection: str, other: Source, path: str) -> InputError:
    return InputError(
        f"The collection {collection} already comes from {other.path}. For {path}, give "
        "--collection: that name to add to it, or a new one."
    )


def stop_following(catalog: Catalog, path: str) -> None:
    wanted = stored_path(path)
    if not (sources := [source for source in catalog.sources() if source.path == wanted]):
        raise InputError(f"{wanted} is not a source of this index. `plagindex status` lists them.")
    for source in sources:
        source.followed, source.problem = False, ""
    catalog.save_sources(sources)


def stop_following_reused(catalog: Catalog, new: Iterable[Source], is_gone: Callable[[Source], bool]) -> list[str]:
    """A folder that now holds next term's class must not be read into last term's collection too. Returns notes."""
    named = {source.key: source.path for source in new if not source.template}
    paths = set(named.values())
    others = (each for each in catalog.sources() if each.followed and not each.template and each.key not in named)
    former = [replace(each, followed=False, problem="") for each in others if each.path in paths and is_gone(each)]
    catalog.save_sources(former)
    return [
        f"{each.path} now holds another collection, so it is no longer read for {some_of(each.collections)}."
        for each in former
    ]


def is_other_class(catalog: Catalog, source: Source, found: Iterable[Found]) -> bool:
    """Whether the source's term is over, or most of its people are gone from its path."""
    collections = catalog.collections()
    if all(collections[name].role is not Role.CURRENT for name in source.collections if name in collections):
        return True
    held = catalog.manifests(map(collection_tag, source.collections))
    names = {manifest.own_name for manifest in held if manifest.source == source.key}
    return 2 * len(names.intersection(item.name for item in found)) < len(names)


def leave(catalog: Catalog, source: Source, collection: str) -> None:
    """The source no longer feeds the collection. One that feeds none is forgotten."""
    source.collections.remove(collection)
    if source.collections:
        catalog.save(source)
    else:
        catalog.records.delete(RecordType.SOURCES, [source.key])


def by_collection(discovery: Discovery) -> dict[str, list[Found]]:
    groups: dict[str, list[Found]] = defaultdict(list)
    for item in discovery.found:
        groups[item.collection].append(item)
    # A folder's name may hold bytes that are not text, and the search engines take only text.
    return {name.encode("utf-8", "backslashreplace").decode(): found for name, found in groups.items()}
