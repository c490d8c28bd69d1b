"""The platforms, and which of them an export comes from."""

from typing import NamedTuple

from indexer.intake.files.names import FileType
from indexer.intake.layouts.platforms import (
    artemis,
    autolab,
    blackboard,
    brightspace,
    canvas,
    dolos,
    github_classroom,
    gradescope,
    ilias,
    moodle,
    moodle_vpl,
    prairielearn,
    sakai,
)
from indexer.intake.layouts.platforms.export import Export, Platform
from indexer.intake.layouts.uploads import Upload
from indexer.intake.sources.tree import Node

PLATFORMS = {
    "gradescope": gradescope.PLATFORM,
    "moodle": moodle.PLATFORM,
    "moodle-vpl": moodle_vpl.PLATFORM,
    "sakai": sakai.PLATFORM,
    "blackboard": blackboard.PLATFORM,
    "brightspace": brightspace.PLATFORM,
    "prairielearn": prairielearn.PLATFORM,
    "autolab": autolab.PLATFORM,
    "canvas": canvas.PLATFORM,
    "ilias": ilias.PLATFORM,
    "artemis": artemis.PLATFORM,
    "github-classroom": github_classroom.PLATFORM,
    "dolos": dolos.PLATFORM,
}
"""The most distinctive first."""
_LONGEST_NAME = 400  # A zip allows 65,535 bytes, which would stall the patterns.


class RecognisedExport(NamedTuple):
    platform: Platform
    uploads: list[Upload]
    rest: list[Node]
    """The children that are neither uploads nor the platform's own."""
    children: list[Node]


def recognised(export: Export, layout: str = "auto") -> RecognisedExport | None:
    """The platform that explains most of it. One student's file that is named in another's style changes nothing."""
    sane = export._replace(children=[node for node in export.children if len(node.name) <= _LONGEST_NAME])
    best, fewest_left = None, len(export.children) + 1
    for platform in [PLATFORMS[layout]] if layout in PLATFORMS else PLATFORMS.values():
        if uploads := platform.uploads(sane):
            claimed = {upload.within or upload.node for upload in uploads}
            rest = [node for node in export.children if node not in claimed and node.name not in platform.own_files]
            left = sum(node.type is not FileType.DATA and node.name[0] != "." for node in rest)
            if left < fewest_left and (export.declared or platform.unmistakable or left <= len(claimed)):
                best, fewest_left = RecognisedExport(platform, uploads, rest, export.children), left
            if not fewest_left:
                break
    return best
