"""From a source to the submissions in it."""

import sys
from functools import partial
from pathlib import Path

from charset_normalizer import from_bytes

from indexer.errors import InputError
from indexer.intake.source import Discovery, Found, IntakeOptions, Loaded
from indexer.model import Content, File, Skipped, Submission, digest_of


def discover(
    source: str, options: IntakeOptions, collection: str | None = None, mirrors: Path | None = None
) -> Discovery:
    root = Path(source).absolute()
    children = sorted(root.iterdir()) if root.is_dir() else [root]
    found = [
        one_submission(str(c), options, collection or root.name) for c in children if c.is_dir() or _wanted(c, options)
    ]
    return Discovery("Each child of the folder is one submission.", found)


def _wanted(path: Path, options: IntakeOptions) -> bool:
    return path.suffix == ".java" or (options.prose and path.suffix in (".txt", ".md"))


def one_submission(path: str, options: IntakeOptions, collection: str) -> Found:
    if path == "-":
        content = _content(sys.stdin.buffer.read(), ".java")
        loaded = Loaded(Submission(collection, "stdin", (File("stdin", content.digest),)), (content,))
        return Found(collection, "stdin", content.digest, lambda: loaded)
    root = Path(path).absolute()
    if not root.exists():
        raise InputError(f"{path} does not exist. Check the path.")
    files = sorted(p for p in root.rglob("*") if p.is_file() and _wanted(p, options)) if root.is_dir() else [root]
    stamp = digest_of(*(f"{p} {p.stat().st_ctime_ns}" for p in files))
    return Found(collection, root.name, stamp, partial(_load, collection, root, files))


def _content(data: bytes, suffix: str) -> Content:
    from indexer.model import Language

    text = str(from_bytes(data).best() or "").replace("\r\n", "\n").replace("\r", "\n")
    return Content.of(text, Language.JAVA if suffix == ".java" else Language.PROSE)


def _load(collection: str, root: Path, paths: list[Path]) -> Loaded:
    contents = tuple(_content(p.read_bytes(), p.suffix) for p in paths)
    names = [p.name if p == root else p.relative_to(root).as_posix() for p in paths]
    files = tuple(File(name, content.digest) for name, content in zip(names, contents, strict=True))
    skipped = () if files else (Skipped(str(root), "no Java file in it", root.name),)
    return Loaded(Submission(collection, root.name, files, origin=str(root), skipped=skipped), contents)
