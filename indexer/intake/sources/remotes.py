"""A text file that lists git remotes, one submission to a line."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from indexer.intake.files.names import composed, unused
from indexer.intake.sources.git import TimedOut
from indexer.intake.sources.mirrors import fetch, is_remote, without_credentials
from indexer.intake.sources.tree import Folder, Unavailable
from indexer.model import Skipped

_PARALLEL_FETCHES = 8
_SEPARATORS = " \t,;\"'"


class Remote(NamedTuple):
    name: str
    address: str


def name_of(remote: str, parts: int = 1) -> str:
    path = re.sub(r"/?\.git$", "", without_credentials(remote).partition("#")[0].rstrip("/"))
    return "-".join(re.split("[/:]", path)[-parts:])


def parse_list(text: str, place: str) -> tuple[list[Remote], list[Skipped]]:
    """The remotes, and the lines that name none or several. Those are not quoted, as they may hold a password."""
    by_repository: dict[str, list[Remote]] = defaultdict(list)
    unclear = []
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        line = re.sub(r"(^|\s)#.*", "", line).strip(_SEPARATORS)
        found = _parse_line(line, os.path.dirname(place))
        if len(found) == 1:
            by_repository[_repository(found[0].address)] += found
        elif line:
            reason = "several git remotes; give each its own line" if found else "not a git remote"
            unclear.append(Skipped(f"{os.path.basename(place)}, line {number}", reason))
    named = {
        same[0].address: " & ".join(dict.fromkeys(composed(remote.name) for remote in same if remote.name))
        for same in by_repository.values()
    }
    # Forks all have one name, and differ in the account before it.
    repeats = Counter(map(name_of, named))
    taken: dict[str, int] = {}
    return [
        Remote(unused(name or name_of(address, 1 if repeats[name_of(address)] == 1 else 2), taken), address)
        for address, name in named.items()
    ], unclear


def _repository(address: str) -> str:
    """A server takes an address with or without `.git`."""
    return re.sub(r"(/?\.git)?/?(?=#|$)", "", address) if is_remote(address) else address


def _parse_line(line: str, beside: str) -> list[Remote]:
    words = re.findall(f"[^{_SEPARATORS}]+", line)
    if addresses := list(dict.fromkeys(filter(is_remote, words))):
        return [Remote(" ".join(line.replace(word, " ").strip(_SEPARATORS).split()), word) for word in addresses]
    for path in [line, *words[-1:]] if line else []:
        place = os.path.normpath(os.path.join(beside, os.path.expanduser(path)))
        repository = os.path.exists(f"{place}/.git") or os.path.exists(f"{place}/HEAD")
        if repository or (" " not in path and re.match(r"(\.{0,2}|~)/\w|.+\.git$", path)):
            return [Remote(line.removesuffix(path).strip(_SEPARATORS), place)]
    return []


def fetch_all(remotes: list[Remote], mirrors: Path | None, with_branches: bool) -> tuple[list[Folder], list[Skipped]]:
    """The remotes that answered, and those that did not."""
    timeouts_in_a_row: Counter[str] = Counter()

    def one(remote: Remote) -> Folder | Skipped:
        shown = without_credentials(remote.address)
        host = re.split("[/:]", shown.split("://")[-1])[0]
        if timeouts_in_a_row[host] >= _PARALLEL_FETCHES:
            return Skipped(shown, "not fetched: its server stopped answering", remote.name)
        try:
            folder = fetch(mirrors, remote.address, with_branches).folder(remote.name, shown)
        except Unavailable as error:
            timeouts_in_a_row[host] += isinstance(error, TimedOut)
            return Skipped(shown, f"not fetched: {error}", remote.name)
        timeouts_in_a_row[host] = 0
        return folder

    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_PARALLEL_FETCHES) as pool:
        outcomes = list(pool.map(one, remotes))
    return [o for o in outcomes if isinstance(o, Folder)], [o for o in outcomes if isinstance(o, Skipped)]
