"""Where this machine keeps the results of MOSS queries. They are no part of the index."""

import shutil
from pathlib import Path

from indexer.model import digest_of


def moss_folder(index_name: str) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("plagindex") / "moss" / digest_of(index_name.rstrip("/"))


def erase_moss_results(index_name: str) -> None:
    """All of them: a client names files as it likes, so nothing tells whose work a result shows."""
    if (folder := moss_folder(index_name)).exists():
        shutil.rmtree(folder)
