"""Which ids last. Submissions that share an id are never compared, so one that is given twice hides a copy."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from indexer.model import Person

_LOCAL = "local:"
_TEAM_WORDS = (
    "teams?|groupe?|grupp?[eoa]|grupp|grup|grp|groep|[eé]quip[eoa]|squadra|ryhm[aä]|skupina|csoport|zesp[oó][lł]"
    "|kelompok|nh[oó]m|tak[iı]m|ekip|pair|группа|група|команда|ομάδα|קבוצה|مجموعة|فريق|گروه"
)
_TEAM = rf"(?i)(?<![^\W\d_])({_TEAM_WORDS})(?![^\W\d_])|[组組队隊팀]|\d ?[班조]|グループ|チーム|그룹|กลุ่ม"
_TEAM_IN_CAMEL_CASE = rf"(?i:{_TEAM_WORDS})[A-Z]"
_IN_A_SERIES = rf"({_TEAM_WORDS}).+|(.*\D|)\d{{1,2}}|(.+[-_ ])[a-z]"
"""Its one group that matches is what the series has in common: `teamrocket`, `hold1`, `7`, `lab-a`."""


def local_id(collection: str, key: str) -> str:
    """Joins attempts where the key means nothing outside one assignment. No path is in it, so the source may move."""
    return f"{_LOCAL}{collection}:{key}"


def is_lasting(person_id: str) -> bool:
    return bool(person_id) and not person_id.startswith(_LOCAL)


def account(platform: str, key: str, name: str, collection: str, lasts: bool) -> Person:
    return Person(f"{platform}:{key}" if lasts else local_id(collection, key), name)


def given_twice(people: Iterable[tuple[str, str]]) -> set[str]:
    """Of numbers with their names, those that stand for several names, and so cannot be accounts."""
    return {number for number, names in Counter(number for number, _ in set(people)).items() if names > 1}


def says_team(name: str) -> bool:
    """As `Group 1` and `équipe-b` do."""
    return bool(re.search(_TEAM, name) or re.match(_TEAM_IN_CAMEL_CASE, name))


def personal_logins(names: Iterable[str]) -> set[str]:
    """Of the names that stand where an export has logins, those that are one person's.

    An assignment is for teams or for individuals, so a few plain teams give away those that named themselves.
    """
    names = set(names)
    series: dict[str, list[str]] = defaultdict(list)
    for name in names:
        if m := re.fullmatch(_IN_A_SERIES, name.lower()):
            series["".join(m.groups(""))].append(name)
    counted_off = {name for some in series.values() if len(some) > 1 and 3 * len(some) >= len(names) for name in some}
    teams = counted_off | {name for name in names if says_team(name) or not re.fullmatch(r"[!-~]+", name)}
    if teams and 4 * len(teams) >= len(names) and (len(teams) > 1 or len(names) <= 2):
        return set()
    return {name for name in names - teams if not re.match("student([^a-z]|$)", name.lower())}
