"""Texts and folders of `text pan` and `text train`, with failures that name the file."""

from pathlib import Path

from indexer.errors import InputError


def read_text(path: Path) -> str:
    """The text as PAN's offsets count it: UTF-8, without a byte-order mark, and with its line ends as they are."""
    try:
        return path.read_bytes().decode("utf-8-sig")
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 (see byte {error.start}). Save it as UTF-8.") from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}. Choose another path.") from error
