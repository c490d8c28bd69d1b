"""Mends the owners that index format 1 stored, without their source.

Format 1 gave lasting ids to teams, took ids from the part of a name that a student chooses, and did not know every
platform. What it kept of a name, the last part of `origin`, is enough to read most of them again.
"""

import os
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from indexer.intake.files.names import composed
from indexer.intake.layouts.identities import is_lasting, local_id, personal_logins, says_team
from indexer.intake.layouts.platforms import blackboard, gradescope, moodle
from indexer.intake.layouts.platforms.export import Export
from indexer.intake.layouts.platforms.registry import recognised
from indexer.intake.sources.tree import Listing, Node
from indexer.model import Person, Submission


def with_mended_owners(submissions: Sequence[Submission]) -> list[Submission]:
    """Takes what one source gave one collection, and returns it in the same order. Only `owners` change."""
    if not submissions:
        return []
    owners = _read_again(submissions) | _moodle_teams(submissions)
    logins = {platform: _personal(submissions, platform) for platform in ("blackboard", "github", "artemis")}
    return [
        replace(one, owners=owners.get(one.name) or tuple(_scoped(owner, one, logins) for owner in one.owners))
        for one in submissions
    ]


def _read_again(submissions: Sequence[Submission]) -> dict[str, tuple[Person, ...]]:
    """By name, for the platforms whose names alone say everything, and for those that were taken for Canvas."""
    found: dict[str, tuple[Person, ...]] = {}
    by_folder: dict[str, list[Submission]] = defaultdict(list)
    for one in submissions:
        if one.origin and all(person.startswith(("canvas:", "artemis:", "brightspace:")) for person in one.people):
            by_folder[os.path.dirname(one.origin)].append(one)
    for folder, some in by_folder.items():
        nodes: dict[Node, Submission] = {Listing(os.path.basename(one.origin), one.origin): one for one in some}
        export = recognised(Export(some[0].collection, Listing(os.path.basename(folder), folder), list(nodes)))
        if export and export.platform.title != "GitHub Classroom":  # Its ids rest on more than names.
            found |= {nodes[upload.within or upload.node].name: upload.owners for upload in export.uploads}
    return found


def _moodle_teams(submissions: Sequence[Submission]) -> dict[str, tuple[Person, ...]]:
    """Each member's copy gets the whole team as its owners."""
    participants = {
        (m[2], m[1]): one
        for one in submissions
        if "_assignsubmission_" in one.origin
        for person in one.people
        if (m := re.fullmatch(re.escape(local_id(one.collection, "")) + r"(\d+):(.+)", person, re.DOTALL))
    }
    teams = moodle.teams_among(list(participants), lambda participant: participants[participant].files)
    return {
        participants[member].name: tuple(moodle.owner_of(participants[member].collection, m, team) for m in members)
        for team, members in teams.items()
        for member in members
    }


def _personal(submissions: Sequence[Submission], platform: str) -> set[str]:
    prefix = f"{platform}:"
    return personal_logins(p.removeprefix(prefix) for one in submissions for p in one.people if p.startswith(prefix))


def _scoped(owner: Person, submission: Submission, logins: dict[str, set[str]]) -> Person:
    if not is_lasting(owner.id):
        return owner
    platform, _, key = owner.id.partition(":")
    if platform in ("github", "artemis"):
        return owner if key in logins[platform] else Person("", owner.name)
    if platform == "blackboard":
        named = re.fullmatch(blackboard.NAME, composed(os.path.basename(submission.origin)), re.DOTALL)
        if named and not named["head"].endswith(f"_{key}"):  # The id came from the student's part of the name.
            user = named["head"].rpartition("_")[2]
            return Person(
                f"blackboard:{user}" if user in logins[platform] else local_id(submission.collection, user), user
            )
        lasts = key in logins[platform] or (owner.name != key and " " not in key)  # A receipt gave the name.
    elif platform == "brightspace":
        lasts = not says_team(owner.name)
    else:
        lasts = platform != "gradescope" or gradescope.lasts(key)
    return owner if lasts else Person(local_id(submission.collection, key), owner.name)
