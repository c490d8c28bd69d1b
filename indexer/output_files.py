"""Output files appear whole or not at all."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from indexer.errors import InputError, PlagindexError
from indexer.languages import web_files
from indexer.languages.lexed import LEXED
from indexer.languages.registry import CODE

# Easily named by mistake, as in `--report class/*`.
_INPUT_SUFFIXES = {".zip", ".7z", ".jar", ".tar", ".gz", ".tgz", ".pdf", ".docx"}.union(
    *(one.endings for one in (*CODE, *LEXED))
) - set(web_files.PAGE_ENDINGS)


def require_writable(path: Path, *, folder: bool = False) -> None:
    """Finds a bad destination before the work starts, and touches nothing."""
    if problem := _problem(path, folder):
        raise InputError(f"Cannot write {path}: {problem}. Choose another path.")


def _problem(path: Path, folder: bool) -> str:
    try:
        is_folder = stat.S_ISDIR(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        parent = path.resolve().parent
        if not parent.is_dir():
            return f"there is no folder {parent}"
        return "" if os.access(parent, os.W_OK | os.X_OK) else f"the folder {parent} is not writable"
    except OSError as error:
        return str(error.strerror).lower()
    if is_folder != folder:
        return "it is a folder" if is_folder else "it is not a folder"
    if not folder and path.suffix.lower() in _INPUT_SUFFIXES:
        return "it looks like someone's work, which would be overwritten"
    if not os.access(path, os.W_OK):
        return "it is not writable"
    if not folder and not is_stream(path) and not os.access(path.resolve().parent, os.W_OK):
        return "its folder is not writable"
    return ""


def is_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor such as /dev/stdout: written to, never replaced."""
    return path.is_char_device() or path.is_fifo() or (path.parent.as_posix() in ("/dev", "/dev/fd") and path.exists())


def write_file(path: Path, chunks: Iterable[str] | bytes, *, private: bool = False) -> None:
    """An existing file keeps its content until the new one is complete, and its permissions after."""
    try:
        if is_stream(path):
            _fill(os.open(path, os.O_WRONLY | os.O_APPEND), chunks)
            return
        target = path.resolve()
        draft = target.with_name(f".plagindex-{os.urandom(6).hex()}.tmp")
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else 0o600 if private else 0o666
        try:
            _fill(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), chunks)
            if target.exists():
                draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PlagindexError(f"Cannot write {path}: {error.strerror}. Fix that, or choose another path.") from error


def _fill(descriptor: int, chunks: Iterable[str] | bytes) -> None:
    with open(descriptor, "wb") as file:
        if isinstance(chunks, bytes):
            file.write(chunks)
        else:
            file.writelines(chunk.encode("utf-8", "backslashreplace") for chunk in chunks)
