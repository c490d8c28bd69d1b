"""Keeps an index usable by its owner after root has written to it, as under `sudo`."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def return_to_owner(records: Path) -> None:
    """Root's files beside `records` go to whoever owns that. SQLite does the same for its own logs."""
    if os.name != "posix" or os.geteuid() != 0:
        return
    with suppress(OSError):
        if (owner := records.stat()).st_uid == 0:
            return
        for _, folders, files, parent in os.fwalk(records.parent.resolve()):
            for name in (*folders, *files):
                with suppress(FileNotFoundError):
                    found = os.stat(name, dir_fd=parent, follow_symlinks=False)
                    # A link may lead to a file that is no part of the index.
                    if found.st_uid == 0 and (stat.S_ISDIR(found.st_mode) or found.st_nlink == 1):
                        os.chown(name, owner.st_uid, owner.st_gid, dir_fd=parent, follow_symlinks=False)
